"""Features that compare the English title with an entry's names."""

from itertools import repeat
from math import log

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from clal.indexes.profile import Profile
from clal.query.describe import Query


def translation_features(query: Query, entry: Profile) -> dict[str, float]:
    title, translations = entry.names[0], query.translations
    found = explained = 0
    for renderings in query.name_phrases:
        if held := [len(rendering) for rendering in renderings if rendering in title]:
            found, explained = found + 1, explained + max(held)
    places = [translations.index(name) for name in entry.names if name in translations]
    return {
        "translation_is_title": title in translations,
        "translation_rank": 1 / (1 + min(places)) if places else 0.0,
        "translation_similarity": _closest(title, translations),
        "words_in_title": found / (len(query.name_phrases) or 1),
        "title_explained": min(1.0, explained / len(title)),
        "chinese_name": not query.chinese_names.isdisjoint(entry.names),
        "same_numbers": bool(query.numbers) and query.numbers == entry.title_numbers,
        "other_numbers": query.numbers != entry.title_numbers,
    }


def sound_features(query: Query, entry: Profile) -> dict[str, float]:
    spelled, opening = entry.pinyin, entry.pinyin_opening
    return {
        "pinyin": bool(spelled) and spelled in query.reorderings,
        "other_pinyin": query.is_pinyin and spelled not in query.reorderings,
        "pinyin_opening": len(opening) > 3 and query.reorderings[0].startswith(opening),
        "pinyin_similarity": _closest(spelled, query.reorderings),
        "sound_similarity": similarity(entry.sounds, query.sounds) if spelled else 0.0,
        "length_ratio": log((len(entry.names[0]) + 1) / (len(query.reorderings[0]) / 3 + 1)),
    }


def quotation_features(query: Query, entry: Profile) -> dict[str, float]:
    """Whether the entry quotes the English name, or quotes a different one as its own."""
    name = query.reorderings[0]
    own = max(map(_closest, query.spellings, repeat(entry.own_names)), default=0.0)
    quoted_words = [word for word in query.words if f" {word} " in entry.latin_words]
    return {
        "eto": len(name) > 2 and name in entry.first_sentence_letters,
        "same_spelling": not query.spellings.isdisjoint(entry.spellings),
        "quoted_name": own == 1,
        "quoted_first": not query.spellings.isdisjoint(entry.own_names[:1]),
        "quoted_later": not query.spellings.isdisjoint(entry.other_quotes),
        "quoted_similarity": max(0.0, 2 * own - 1),
        "quoted_differently": 1 - own if entry.own_names else 0.0,
        "words_quoted": len(quoted_words) / (len(query.words) or 1),
    }


def _closest(text: str, others: list[str]) -> float:
    return max(map(similarity, repeat(text), others)) if text and others else 0.0
