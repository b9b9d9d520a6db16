"""Cutting a name into the hashed pieces whose vectors the encoder adds up."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

from clal.language.spelling import as_pinyin, pinyin, plain_words
from indexer.text import fold

_HAN_RUN = re.compile("([\u3400-\u9fff]+)")
_LONGEST_COUNTED = 12


def name_pieces(name: str) -> list[int]:
    """A name in either language, or in a mix of both such as 日产Civilian."""
    parts = _HAN_RUN.split(fold(name))
    runs, words = parts[1::2], plain_words(" ".join(parts[::2]))
    pieces = [piece for word in words for piece in word_pieces(word)]
    if runs:
        size = min(sum(map(len, runs)), _LONGEST_COUNTED)
        shape = [f"zh{size}", f"runs{len(runs)}", "^^" + runs[0][0], runs[-1][-1] + "$$"]
        return pieces + _hashed(shape + [piece for run in runs for piece in _run_pieces(run)])
    if not words:
        return []
    size = min(sum(map(len, words)) // 3, _LONGEST_COUNTED)
    shape = [f"en{size}", f"words{len(words)}", "^^" + words[0][:2], words[-1][-2:] + "$$"]
    return pieces + _hashed(shape + [f"{first} {second}" for first, second in pairwise(words)])


def text_pieces(chinese: str) -> set[int]:
    """The characters and bigrams of running text, already folded. Each character is 3 bytes."""
    runs = [run.encode() for run in _HAN_RUN.findall(chinese)]
    return {
        crc32(run[at : at + size])
        for run in runs
        for at in range(0, len(run), 3)
        for size in (3, 6)
    }


@lru_cache(maxsize=65536)
def word_pieces(word: str) -> list[int]:
    marked = f"<{word}>"
    grams = [marked[at : at + size] for size in (2, 3, 4) for at in range(len(marked) - size + 1)]
    return _hashed([f"={word}", *grams, *(f"+{syllable}" for syllable in as_pinyin(word))])


def pieces_by_place(run: str) -> list[list[int]]:
    """Each character's own pieces and, between every two, those that they share."""
    sounds = ["".join(pinyin(character)) for character in run]
    bags = []
    for at, (character, sound) in enumerate(zip(run, sounds, strict=True)):
        if at:
            bags.append(_hashed([run[at - 1 : at + 1], f"~{sounds[at - 1]}~{sound}"]))
        bags.append(_hashed([character, f"~{sound}"]))
    return bags


def _run_pieces(run: str) -> list[str]:
    syllables = pinyin(run)
    return [
        *run,
        *(first + second for first, second in pairwise(f"^{run}$")),
        *(run[at : at + 3] for at in range(len(run) - 2)),
        *(f"~{syllable}" for syllable in syllables),
        *(f"~{first}~{second}" for first, second in pairwise(["^", *syllables, "$"])),
    ]


def _hashed(pieces: Iterable[str]) -> list[int]:
    return [crc32(piece.encode()) for piece in pieces]
