"""Features that compare the English title with an entry's names."""

from math import log

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from clal.entry import Profile
from clal.query import Query
from clal.spelling import pinyin_sounds


def translation_features(query: Query, entry: Profile) -> dict[str, float]:
    title = entry.names[0]
    found = [
        max((word for word in words if word in title), key=len, default="")
        for words in query.name_phrases
    ]
    explained = sum(map(len, found))
    places = [query.translations.index(name) for name in entry.names if name in query.translations]
    return {
        "translation_is_title": title in query.translations,
        "translation_rank": 1 / (1 + min(places)) if places else 0.0,
        "translation_similarity": _closest(title, query.translations),
        "words_in_title": sum(map(bool, found)) / (len(found) or 1),
        "title_explained": min(1.0, explained / len(title)),
        "chinese_name": any(name in query.chinese_names for name in entry.names),
        "same_numbers": bool(query.numbers) and query.numbers == entry.title_numbers,
        "other_numbers": query.numbers != entry.title_numbers,
    }


def sound_features(query: Query, entry: Profile) -> dict[str, float]:
    spelled = "".join(entry.pinyin)
    opening = "".join(entry.pinyin[:2])
    return {
        "pinyin": bool(spelled) and spelled in query.reorderings,
        "pinyin_opening": len(opening) > 3 and query.reorderings[0].startswith(opening),
        "pinyin_similarity": _closest(spelled, query.reorderings),
        "sound_similarity": similarity(pinyin_sounds(spelled), query.sounds) if spelled else 0.0,
        "length_ratio": log((len(entry.names[0]) + 1) / (len(query.reorderings[0]) / 3 + 1)),
    }


def quotation_features(query: Query, entry: Profile) -> dict[str, float]:
    """Whether the entry quotes the English name, or quotes a different one as its own."""
    name = query.reorderings[0]
    own = max((_closest(spelling, entry.own_names) for spelling in query.spellings), default=0.0)
    quoted_words = set(entry.latin_words.split()).intersection(query.words)
    return {
        "eto": len(name) > 2 and name in entry.first_sentence_letters,
        "same_spelling": any(spelling in entry.spellings for spelling in query.spellings),
        "quoted_name": own == 1,
        "quoted_first": any(spelling in entry.own_names[:1] for spelling in query.spellings),
        "quoted_later": any(spelling in entry.other_quotes for spelling in query.spellings),
        "quoted_similarity": max(0.0, 2 * own - 1),
        "quoted_differently": 1 - own if entry.own_names else 0.0,
        "words_quoted": len(quoted_words) / (len(query.words) or 1),
    }


def _closest(text: str, others: list[str]) -> float:
    return max([similarity(text, other) for other in others], default=0.0) if text else 0.0
