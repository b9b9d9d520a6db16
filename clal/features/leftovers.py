"""What is left unexplained when each English word is set beside its part of the Chinese name.

The encoder adds up a name's pieces, so any run of its characters has a vector too.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance.Indel import normalized_similarity as similarity

from clal.encoder.model import shipped_encoder
from clal.encoder.pieces import pieces_by_place
from clal.features.pairs import Pairs, costly
from clal.language.spelling import english_sounds, pinyin, pinyin_sounds
from clal.query.describe import NAME, WORDS, Query
from indexer.embeddings.vectors import unit

_LONGEST_NAME = 16
_LONGEST_PART = 6
_EXPLAINED = 0.3


class _Left(NamedTuple):
    least: float
    mean: float
    last: float
    words: float
    characters: float
    first_character: float
    last_character: float
    shorter_name: float
    shorter_title: float
    last_sound: float
    extra_parts: float


def _leftovers(pairs: Pairs) -> list[_Left]:
    both = list(zip(pairs.queries, pairs.entries, strict=True))
    written = [e.written[(e.name_vectors() @ q.vectors[NAME]).argmax()] for q, e in both]
    runs = [name.replace("·", "")[:_LONGEST_NAME] or name for name in written]
    bags = [bag for run in runs for bag in pieces_by_place(run)]
    sums, start, found = shipped_encoder().sums(bags), 0, []
    for query, name, run in zip(pairs.queries, written, runs, strict=True):
        places = sums[start : (start := start + 2 * len(run) - 1)]
        found.append(_compare(query, name, run, places, pairs))
    return found


def _compare(query: Query, name: str, run: str, places: np.ndarray, pairs: Pairs) -> _Left:
    spans, adding = _spans(len(run))
    cosines = query.vectors @ unit(adding @ places).T
    fits, covered = [], [False] * len(run)
    best = zip(
        cosines[WORDS:].max(axis=1).tolist(), cosines[WORDS:].argmax(axis=1).tolist(), strict=True
    )
    for word, (fit, at) in zip(query.words or [""], best, strict=True):
        start, end = spans[at]
        # A dictionary's word, or the word itself, is a sure fit.
        renderings = [r for r in [word, *pairs.indexes.dictionary.look_up(word)] if r and r in run]
        if renderings:
            start = run.find(rendering := max(renderings, key=len))
            fit, end = 1.0, start + len(rendering)
        if fit >= _EXPLAINED:
            covered[start:end] = [True] * (end - start)
        fits.append(fit)
    words = query.vectors[WORDS:]
    whole = unit(adding[-1:] @ places)[0]
    all_words = words.sum(axis=0, keepdims=True)
    fewer = unit(np.concatenate([all_words, all_words - words])) @ whole
    parts = name.split("·")
    ending = pinyin_sounds("".join(pinyin(parts[-1])))
    return _Left(
        least=min(fits),
        mean=sum(fits) / len(fits),
        last=fits[-1],
        words=sum(fit < _EXPLAINED for fit in fits),
        characters=min(covered.count(False), 6),
        first_character=not covered[0],
        last_character=not covered[-1],
        shorter_name=cosines[NAME].max() - cosines[NAME, -1],
        shorter_title=fewer.max() - fewer[0] if len(words) > 1 else 0,
        last_sound=2 * similarity(ending, english_sounds("".join(query.words[-1:]))) - 1
        if len(parts) > 1
        else 0,
        extra_parts=len(parts) - len(query.words) if len(parts) > 1 else 0,
    )


@cache
def _spans(length: int) -> tuple[list[tuple[int, int]], np.ndarray]:
    """The short runs and the whole, which is last, with a matrix that adds up each one's places."""
    spans = [
        (a, b) for a in range(length) for b in range(a + 1, min(a + _LONGEST_PART, length) + 1)
    ]
    spans.append((0, length))
    adding = np.zeros((len(spans), 2 * length - 1), np.float32)
    for line, (start, end) in zip(adding, spans, strict=True):
        line[2 * start : 2 * end - 1] = 1
    return spans, adding


def _left(pairs: Pairs, field: str) -> np.ndarray:
    return pairs.of(_leftovers)[:, _Left._fields.index(field)]


@costly
def least_word_fit(pairs: Pairs) -> np.ndarray:
    """The word that fits its part of the name least"""
    return _left(pairs, "least")


@costly
def mean_word_fit(pairs: Pairs) -> np.ndarray:
    """How well the words fit their parts"""
    return _left(pairs, "mean")


@costly
def last_word_fit(pairs: Pairs) -> np.ndarray:
    """How well the last word does"""
    return _left(pairs, "last")


@costly
def words_left(pairs: Pairs) -> np.ndarray:
    """Words with no part in the name"""
    return _left(pairs, "words")


@costly
def characters_left(pairs: Pairs) -> np.ndarray:
    """Characters that no word explains"""
    return _left(pairs, "characters")


@costly
def first_character_left(pairs: Pairs) -> np.ndarray:
    """The name's start is unexplained"""
    return _left(pairs, "first_character")


@costly
def last_character_left(pairs: Pairs) -> np.ndarray:
    """The name's end is unexplained"""
    return _left(pairs, "last_character")


@costly
def part_fits_better(pairs: Pairs) -> np.ndarray:
    """A part of the name fits the title better"""
    return _left(pairs, "shorter_name")


@costly
def fewer_words_fit_better(pairs: Pairs) -> np.ndarray:
    """The title fits better without a word"""
    return _left(pairs, "shorter_title")


@costly
def surname_sound(pairs: Pairs) -> np.ndarray:
    """The surnames sound alike"""
    return _left(pairs, "last_sound")


@costly
def extra_name_parts(pairs: Pairs) -> np.ndarray:
    """Parts of the name beyond the title's words"""
    return _left(pairs, "extra_parts")
