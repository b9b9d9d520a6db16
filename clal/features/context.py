"""Features that tell namesakes apart, from what each side says about its subject."""

from math import log1p

from clal.indexes.profile import Profile
from clal.query.describe import Phrases, Query
from indexer.kinds import WORKS, are_different


def wording_features(query: Query, entry: Profile) -> dict[str, float]:
    text = entry.text
    lead = _rendered(query.lead_phrases, text)
    qualifier = _rendered(query.qualifier_phrases, entry.opening)
    return {
        "ht": log1p(max(map(text.count, query.hypernyms), default=0)),
        "words_in_opening": _rendered(query.name_phrases, entry.opening)
        / (len(query.name_phrases) or 1),
        "lead_words": log1p(lead),
        "lead_share": lead / (len(query.lead_phrases) + 3),
        "qualifier_found": qualifier / (len(query.qualifier_phrases) or 1),
        "linked_words": log1p(_rendered(query.link_phrases, text)),
    }


def year_features(query: Query, entry: Profile) -> dict[str, float]:
    shared = len(set(query.years).intersection(entry.years))
    qualified = not set(query.qualifier_years).isdisjoint(entry.years[:3])
    return {
        "same_date": bool(_rendered([query.dates], entry.text)),
        "same_first_year": bool(query.years) and query.years[:1] == entry.years[:1],
        "shared_years": log1p(shared),
        "other_years": bool(query.years and entry.years) and not shared,
        "qualifier_year": qualified - (bool(query.qualifier_years and entry.years) > qualified),
    }


def kind_features(query: Query, entry: Profile) -> dict[str, float]:
    # Baike has a song, a novel or a film named after almost any plain word.
    return {
        "same_kind": bool(query.kind) and query.kind == entry.kind,
        "other_kind": are_different(query.kind, entry.kind),
        "unasked_work": query.kind not in WORKS and (entry.is_work or entry.kind in WORKS),
        "unasked_title_marks": query.kind not in WORKS and entry.is_work,
        "unasked_person": not query.kind and entry.kind in ("person", "character"),
        "unasked_word": entry.kind == "word" != query.kind,
    }


def _rendered(phrases: Phrases, text: str) -> int:
    """How many of the phrases the text holds in some rendering. This loop is the hottest."""
    count = 0
    for renderings in phrases:
        for rendering in renderings:
            if rendering in text:
                count += 1
                break
    return count
