"""What a text is about, as one vector that is much the same in English and in Chinese."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np
from safetensors.numpy import load_file, save_file

from clal.language.spelling import WEIGHTS, content_words
from clal.language.terms import stem
from indexer.embeddings.vectors import unit
from indexer.text import has_chinese, words

_FILE = "topics.safetensors"


def topic_words(text: str) -> list[str]:
    """Of the language that most of the text is in."""
    chinese = list(filter(has_chinese, words(text))) if has_chinese(text) else []
    latin = "".join(" " if has_chinese(letter) else letter for letter in text) if chinese else text
    english = list(filter(str.isalpha, content_words(latin)))
    return chinese if len(chinese) >= len(english) else english


class Topics:
    """A text is the sum of its words' vectors, of which the commonest are the shortest.

    To keep the file small, a word's direction is the sum of one row from each of a few codebooks.
    """

    def __init__(self, folder: Path) -> None:
        arrays = load_file(folder / _FILE)
        self._keys, self._lengths, self._codes = arrays["keys"], arrays["lengths"], arrays["codes"]
        self._books = arrays["books"] * arrays["scales"]

    def of(self, texts: Iterable[Iterable[str]]) -> np.ndarray:
        """Takes each text's words. Zeros where none is known."""
        sums, books = [], np.arange(len(self._books))
        for its_words in texts:
            keys = np.array(sorted(set(map(_key, its_words))), np.uint32)
            rows = self._keys[:-1].searchsorted(keys)
            rows = rows[self._keys[rows] == keys]
            directions = unit(self._books[books, self._codes[rows]].sum(axis=1))
            sums.append(self._lengths[rows] @ directions)
        return unit(np.array(sums, np.float32))

    @staticmethod
    def save(
        folder: Path, words: list[str], lengths: np.ndarray, codes: np.ndarray, books: np.ndarray
    ) -> None:
        """Each word has a length of at most 1, and a row of `codes` with a column for each book."""
        keys, order = np.unique(np.array(list(map(_key, words)), np.uint32), return_index=True)
        scales = np.abs(books).max(axis=(1, 2), keepdims=True) / 127
        arrays = {
            "keys": keys,
            "lengths": np.rint(255 * lengths[order]).astype(np.uint8),
            "codes": codes[order].astype(np.uint8),
            "books": np.rint(books / scales).astype(np.int8),
            "scales": scales.astype(np.float32),
        }
        save_file(arrays, folder / _FILE)


@cache
def shipped_topics() -> Topics:
    return Topics(WEIGHTS)


def _key(word: str) -> int:
    return crc32(stem(word).encode())
