"""Features that compare the title with an entry's names."""

from collections import Counter
from collections.abc import Iterable
from math import log

import numpy as np
from rapidfuzz.distance.Indel import normalized_similarity as similarity

from clal.features.pairs import Pairs, costly, each_pair, feature
from clal.indexes.profile import Entry
from clal.language.readings import JAPANESE
from clal.query.describe import Query


@feature
def bm25(pairs: Pairs) -> list[float]:
    """Text search on the translation"""
    return _found(pairs, "translation")


@feature
def english_bm25(pairs: Pairs) -> list[float]:
    """Text search on the English name"""
    return _found(pairs, "english_name")


@feature
def namesakes(pairs: Pairs) -> np.ndarray:
    """Candidates with this title"""
    titles = [
        (owner, entry.names[0])
        for owner, entry in zip(pairs.owners.tolist(), pairs.entries, strict=True)
    ]
    counts = Counter(titles)
    return np.log([counts[title] for title in titles])


@feature
@each_pair
def translation_is_title(query: Query, entry: Entry) -> float:
    """The title is a translation"""
    return entry.names[0] in query.translations


@feature
@each_pair
def translation_rank(query: Query, entry: Entry) -> float:
    """A name is one of the first translations"""
    if not query.translations:
        return 0
    places = [query.translations.index(n) for n in entry.names if n in query.translations]
    return 1 / (1 + min(places)) if places else 0


@feature
@each_pair
def translation_similarity(query: Query, entry: Entry) -> float:
    """The title resembles a translation"""
    return closest(entry.names[0], query.translations)


@costly
@each_pair
def translation_is_part(query: Query, entry: Entry) -> float:
    """A translation is a part of the entry's title, or holds it"""
    title = entry.names[0]
    parts = (sorted([len(title), len(t)]) for t in query.translations if t in title or title in t)
    return max((shorter / longer for shorter, longer in parts), default=0)


@each_pair
def _words_rendered(query: Query, entry: Entry) -> tuple[float, float]:
    title, found, explained = entry.names[0], 0, 0
    for renderings in query.name_phrases:
        if held := [len(rendering) for rendering in renderings if rendering in title]:
            found, explained = found + 1, explained + max(held)
    return found / (len(query.name_phrases) or 1), min(1.0, explained / len(title))


@feature
def words_in_title(pairs: Pairs) -> np.ndarray:
    """English words translated in the entry's title"""
    return pairs.of(_words_rendered)[:, 0]


@feature
def title_explained(pairs: Pairs) -> np.ndarray:
    """Share of the entry's title that they cover"""
    return pairs.of(_words_rendered)[:, 1]


@feature
@each_pair
def chinese_name(query: Query, entry: Entry) -> float:
    """The English article quotes the Chinese name"""
    return not query.chinese_names.isdisjoint(entry.names)


@feature
@each_pair
def same_numbers(query: Query, entry: Entry) -> float:
    """The same numbers in both titles"""
    return bool(query.numbers) and query.numbers == entry.title_numbers


@feature
@each_pair
def pinyin(query: Query, entry: Entry) -> float:
    """The title is the name in pinyin"""
    return bool(entry.pinyin) and entry.pinyin in query.reorderings


@feature
@each_pair
def pinyin_opening(query: Query, entry: Entry) -> float:
    """The title starts as the pinyin does"""
    return len(entry.pinyin_opening) > 3 and query.reorderings[0].startswith(entry.pinyin_opening)


@feature
@each_pair
def pinyin_stem(query: Query, entry: Entry) -> float:
    """The first word is the name in pinyin, less its sort of place"""
    return entry.pinyin_stem in query.words[:1]


@feature
@each_pair
def pinyin_similarity(query: Query, entry: Entry) -> float:
    """The title resembles the pinyin"""
    return closest(entry.pinyin, query.reorderings)


@feature
@each_pair
def sound_similarity(query: Query, entry: Entry) -> float:
    """The titles sound alike"""
    return similarity(entry.sounds, query.sounds) if entry.pinyin else 0


@feature
@each_pair
def same_reading(query: Query, entry: Entry) -> float:
    """The title is the name as read in Korean, Cantonese or Taiwan"""
    return (
        any(not key.startswith(JAPANESE) for key in query.readings.intersection(entry.readings))
        if entry.readings
        else 0
    )


@feature
@each_pair
def japanese_surname(query: Query, entry: Entry) -> float:
    """The title has the surname as read in Japanese"""
    return not query.readings.isdisjoint(entry.readings) and entry.readings[0].startswith(JAPANESE)


@feature
@each_pair
def length_ratio(query: Query, entry: Entry) -> float:
    """The titles' lengths"""
    return log((len(entry.names[0]) + 1) / (len(query.reorderings[0]) / 3 + 1))


@feature
@each_pair
def eto(query: Query, entry: Entry) -> float:
    """The first sentence holds the English title"""
    return len(name := query.reorderings[0]) > 2 and name in entry.first_sentence_letters


@feature
@each_pair
def same_spelling(query: Query, entry: Entry) -> float:
    """The entry's title is the English one"""
    return not query.spellings.isdisjoint(entry.spellings)


@each_pair
def own_similarity(query: Query, entry: Entry) -> float:
    return (
        max([closest(name, entry.own_names) for name in query.spellings], default=0)
        if entry.own_names
        else 0
    )


@feature
def quoted_name(pairs: Pairs) -> np.ndarray:
    """The entry gives this English name as its own"""
    return pairs.of(own_similarity) == 1


@feature
@each_pair
def quoted_first(query: Query, entry: Entry) -> float:
    """It gives this name first"""
    return not query.spellings.isdisjoint(entry.own_names[:1])


@feature
@each_pair
def same_term(query: Query, entry: Entry) -> float:
    """It gives this name, in any spelling or number"""
    return query.term in entry.own_terms


@feature
@each_pair
def own_initials(query: Query, entry: Entry) -> float:
    """The title is the initials of its English name"""
    return query.abbreviation in entry.own_initials


@feature
def quoted_similarity(pairs: Pairs) -> np.ndarray:
    """Its English name resembles the title"""
    return (2 * pairs.of(own_similarity) - 1).clip(min=0)


@feature
@each_pair
def quoted_later(query: Query, entry: Entry) -> float:
    """The entry quotes the name in passing"""
    return not query.spellings.isdisjoint(entry.other_quotes)


@feature
@each_pair
def words_quoted(query: Query, entry: Entry) -> float:
    """Words of the title that the entry quotes"""
    text = entry.latin_words
    return len(text) > 2 and sum([f" {word} " in text for word in query.words]) / (
        len(query.words) or 1
    )


def closest(text: str, others: Iterable[str]) -> float:
    return max([similarity(text, other) for other in others]) if text and others else 0.0


def _found(pairs: Pairs, source: str) -> list[float]:
    scores = ((each.found.get(source, {}), each.entries) for each in pairs.lists)
    return [found.get(entry.row, 0) for found, entries in scores for entry in entries]
