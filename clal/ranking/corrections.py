"""The user's corrections, which answer before the ranker does."""

from collections.abc import Sequence

from clal.query.resolve import Resolver, Subject
from clal.results import Candidate, LinkResult, candidate_for
from indexer.article import Article
from indexer.kinds import infer_kind
from indexer.messages import Message
from indexer.store import Store
from indexer.store.correction import Correction
from indexer.text import name_key


def title_correction(store: Store, resolver: Resolver, subject: Subject) -> Correction | None:
    # What was confirmed for a whole article says nothing about one of its sections.
    titles = [subject.asked, *([] if subject.section else [subject.headword or subject.title])]
    for title in dict.fromkeys(titles):
        for found in sorted(store.links.like(title), key=lambda each: each.text != title):
            stored = None if found.text == title else resolver.stored(found.text)
            if stored is None or stored[1].title == title:
                return found
    return None


def entry_corrections(
    store: Store, resolver: Resolver, row: int, entry: Article
) -> list[Correction]:
    """Those that give an entry its English articles, or none. `row` is 0 for a mere name."""
    found = store.corrections.naming(row, entry.id) if row else []
    # An entry is about one sense, and never about the page that lists them.
    titles = [c for c in found if c.kind == "title" and not resolver.resolve(c.text).ambiguous]
    if own := titles or [each for each in found if each.kind == "entry"]:
        return own
    # What was said of a name before its entry came holds for that entry, if it has no namesake.
    named = [c for c in store.corrections.under("entry", name_key(entry.title)) if not c.targets]
    return named if named and len(store.baike.titled(entry.title)) < 2 else []


def apply_title(result: LinkResult, store: Store, correction: Correction, limit: int) -> None:
    entries = store.corrections.entries(correction).values()
    if correction.targets and not entries:
        missing = ", ".join(target.title or target.id for target in correction.targets)
        result["notices"].append(Message("confirmed_not_imported", missing=missing))
        # The user chose another entry than any that the ranker can offer.
        if result["status"] == "matched":
            result["status"] = "review"
        return
    confirmed = [candidate_for(entry, "baike") for entry in entries]
    for candidate, entry in zip(confirmed, entries, strict=True):
        candidate["kind"] = infer_kind(entry).value
    put_first(result, store, correction, confirmed, limit)


def doubt_if_taken(result: LinkResult, store: Store, resolver: Resolver, subject: Subject) -> None:
    """A match is no longer sure once the user gave its entry another article, or none."""
    best = result["candidates"][0]
    for found in store.corrections.naming(store.baike.row_of(best["id"]) or 0, best["id"]):
        other = resolver.resolve(found.text) if found.kind == "title" and subject.row else None
        is_rival = other and other.row not in (0, subject.row) and not other.ambiguous
        if is_rival or found.kind == "entry":
            result["status"] = "review"
            best["against"] = ["corrected_otherwise", *best["against"]]
            return


def put_first(
    result: LinkResult,
    store: Store,
    correction: Correction,
    confirmed: Sequence[Candidate],
    limit: int,
) -> None:
    """The ranker's other candidates stay, with no chance, so that a correction can be revised.

    The limit cuts none that was confirmed, as each is a final answer.
    """
    if not confirmed and result["status"] in ("matched", "review"):
        best = result["candidates"][0]
        side = store.wikipedia if correction.from_chinese else store.baike
        if store.corrections.is_newer(side.row_of(best["id"]) or 0, correction):
            result["notices"].append(Message("new_entry_fits", title=best["title"]))
    others = {candidate["id"]: candidate for candidate in result["candidates"]}
    for candidate in confirmed:
        ranked = others.pop(candidate["id"], candidate)
        candidate["score"] = 1.0
        candidate["features"] = ranked["features"]
        candidate["reasons"] = ["known", *ranked["reasons"]]
    for candidate in others.values():
        candidate["score"] = 0.0
    result["candidates"] = [*confirmed, *others.values()][: max(limit, len(confirmed))]
    result["status"] = "matched" if confirmed else "no_match"
    result["source"] = "known"
    result["senses"], result["suggestions"] = [], []
