"""Features that count against a match: what one side says and the other contradicts."""

from math import log1p

import numpy as np
from rapidfuzz.distance.Indel import normalized_similarity as similarity

from clal.features import names
from clal.features.pairs import Pairs, costly, each_pair, feature
from clal.indexes.profile import Entry
from clal.language.readings import spells
from clal.language.terms import stem, term_key
from clal.query.describe import Query
from indexer.kinds import KNOWN, WORKS, Kind, are_different

_SAME_WORD = 0.8
_NAMED = frozenset(KNOWN) - {Kind.SPECIES, Kind.WORD, Kind.CONCEPT}


@feature
@each_pair
def other_numbers(query: Query, entry: Entry) -> float:
    """The titles have different numbers"""
    return query.numbers != entry.title_numbers


@feature
@each_pair
def other_pinyin(query: Query, entry: Entry) -> float:
    """The title is another name in pinyin"""
    return query.is_pinyin and entry.pinyin not in query.reorderings


def _is_adopted(query: Query, entry: Entry) -> bool:
    """An English name that a person has taken is no evidence against their name in pinyin."""
    is_read_so = entry.kind == Kind.PERSON and entry.pinyin in query.reorderings
    return is_read_so and query.spellings.isdisjoint(entry.own_names)


@each_pair
def _has_own_name(query: Query, entry: Entry) -> float:
    return bool(entry.own_names) and not _is_adopted(query, entry)


@feature
def quoted_differently(pairs: Pairs) -> np.ndarray:
    """The entry gives a different English name"""
    return (1 - pairs.of(names.own_similarity)) * pairs.of(_has_own_name)


@feature
@each_pair
def other_years(query: Query, entry: Entry) -> float:
    """They share no year"""
    return bool(query.years and entry.years) and set(query.years).isdisjoint(entry.years)


@feature
@each_pair
def other_date(query: Query, entry: Entry) -> float:
    """They open with different dates"""
    return bool(query.dates and entry.date) and entry.date not in query.dates


@feature
@each_pair
def other_kind(query: Query, entry: Entry) -> float:
    """They are different kinds of thing"""
    return bool(query.kind) and are_different(query.kind, entry.kind)


@feature
@each_pair
def unasked_work(query: Query, entry: Entry) -> float:
    """The entry is a work, which nothing asked for"""
    # Baike has a song, a novel or a film named after almost any plain word.
    return query.kind not in WORKS and (entry.is_work or entry.kind in WORKS)


@feature
@each_pair
def unasked_title_marks(query: Query, entry: Entry) -> float:
    """Its title is in title marks"""
    return entry.is_work and query.kind not in WORKS


@feature
@each_pair
def unasked_person(query: Query, entry: Entry) -> float:
    """The entry is a person, which nothing asked for"""
    return not query.kind and entry.kind in ("person", "character")


@feature
@each_pair
def unasked_word(query: Query, entry: Entry) -> float:
    """The entry is about a word"""
    return entry.kind == "word" != query.kind


@feature
@each_pair
def unasked_name(query: Query, entry: Entry) -> float:
    """The title is a concept's, and the entry is about something with a name"""
    return query.is_general and entry.kind in _NAMED


@feature
@each_pair
def unfound_work(query: Query, entry: Entry) -> float:
    """The title is a work's, and the entry does not seem to be"""
    return query.kind in WORKS and not (entry.is_work or entry.kind in WORKS)


@costly
@each_pair
def other_surname(query: Query, entry: Entry) -> float:
    """No word of the title is the person's surname"""
    is_short = entry.kind == Kind.PERSON and len(entry.names[0]) <= 3 and bool(entry.readings)
    return is_short and not any(spells(word, entry.names[0][0]) for word in query.words)


@costly
@each_pair
def narrower_subject(query: Query, entry: Entry) -> float:
    """The entry opens with a longer name, which ends in its title"""
    before, found, _ = entry.opening.partition(" ")[2][:24].partition(entry.names[0])
    return bool(found) and 1 < len(before) < 6 and before.isalpha()


@each_pair
def _against_own_name(query: Query, entry: Entry) -> tuple[float, float, float]:
    """A name in pinyin is only the title's sound, and an abbreviation has no words to compare."""
    own = [name.split() for name in entry.own_words if name.replace(" ", "") != entry.pinyin]
    # Other names say nothing against the one that the entry gives and the title is.
    is_given = entry.pinyin in query.spellings and entry.pinyin in entry.own_names
    is_moot = query.abbreviation or is_given or _is_adopted(query, entry)
    return _differences(query, [] if is_moot else own)


def _against_glosses(pairs: Pairs) -> list[tuple[float, float, float]]:
    glosses = pairs.indexes.dictionary.glosses
    return [
        _differences(
            query, [gloss.removeprefix("to ").split() for gloss in glosses(entry.names[0])]
        )
        for query, entry in zip(pairs.queries, pairs.entries, strict=True)
    ]


@costly
def own_name_lacks(pairs: Pairs) -> np.ndarray:
    """Share of the title's words that its English name lacks"""
    return pairs.of(_against_own_name)[:, 0]


@costly
def own_name_adds(pairs: Pairs) -> np.ndarray:
    """Words that its English name has besides"""
    return pairs.of(_against_own_name)[:, 1]


@costly
def own_name_ending(pairs: Pairs) -> np.ndarray:
    """Its English name ends as the title does"""
    return pairs.of(_against_own_name)[:, 2]


@costly
def gloss_lacks(pairs: Pairs) -> np.ndarray:
    """Share of the title's words that the dictionary's gloss lacks"""
    return pairs.of(_against_glosses)[:, 0]


@costly
def gloss_adds(pairs: Pairs) -> np.ndarray:
    """Words that the gloss has besides"""
    return pairs.of(_against_glosses)[:, 1]


@costly
def gloss_ending(pairs: Pairs) -> np.ndarray:
    """The gloss ends as the title does"""
    return pairs.of(_against_glosses)[:, 2]


def _among_glosses(pairs: Pairs) -> list[tuple[float, float, float]]:
    lines: list[tuple[float, float, float]] = []
    for query, entry in zip(pairs.queries, pairs.entries, strict=True):
        glosses = pairs.indexes.dictionary.glosses(entry.names[0])
        keys = [term_key(gloss.split()) for gloss in glosses]
        place = 1 / (1 + keys.index(query.term)) if query.term in keys else 0
        lines.append((place, not place and "to" + query.term in keys, log1p(len(keys))))
    return lines


@costly
def gloss_place(pairs: Pairs) -> np.ndarray:
    """The title is among the dictionary's first glosses of the entry's"""
    return pairs.of(_among_glosses)[:, 0]


@costly
def gloss_is_verb(pairs: Pairs) -> np.ndarray:
    """It is there only as a verb"""
    return pairs.of(_among_glosses)[:, 1]


@costly
def gloss_count(pairs: Pairs) -> np.ndarray:
    """Meanings that the dictionary gives the entry's title"""
    return pairs.of(_among_glosses)[:, 2]


def _differences(query: Query, names: list[list[str]]) -> tuple[float, float, float]:
    """Between the title and the closest of these names, word by word. Zeros if there is none."""
    ours, found = list(map(stem, query.words)), []
    for name in names if ours else ():
        theirs = [stem(word) for word in name if len(word) > 2 or word in query.words] or name
        alike = [[similarity(a, b) for b in theirs] for a in ours]
        if "".join(theirs) == "".join(ours):
            return 0, 0, 1
        lacks = sum(max(line) < _SAME_WORD for line in alike) / len(ours)
        adds = sum(max(column) < _SAME_WORD for column in zip(*alike, strict=True))
        found.append((lacks, min(adds, 3), 2 * max(alike[-1]) - 1))
    return min(found, default=(0, 0, 0))
