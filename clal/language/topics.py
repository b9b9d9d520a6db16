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
    """A text is the sum of its words' vectors, of which the commonest are the shortest."""

    def __init__(self, folder: Path) -> None:
        arrays = load_file(folder / _FILE)
        self._keys, self._scales, self._table = arrays["keys"], arrays["scales"], arrays["table"]

    def of(self, texts: Iterable[Iterable[str]]) -> np.ndarray:
        """Takes each text's words. Zeros where none is known."""
        sums = []
        for its_words in texts:
            keys = np.array(sorted(set(map(_key, its_words))), np.uint32)
            rows = self._keys[:-1].searchsorted(keys)
            sums.append((self._scales[rows] * (self._keys[rows] == keys)) @ self._table[rows])
        return unit(np.array(sums, np.float32))

    @staticmethod
    def save(folder: Path, vocabulary: list[str], vectors: np.ndarray) -> None:
        keys, order = np.unique(np.array(list(map(_key, vocabulary)), np.uint32), return_index=True)
        scales = np.abs(vectors[order]).max(axis=1) / 127
        table = np.rint(vectors[order] / scales[:, None]).astype(np.int8)
        save_file(
            {"keys": keys, "scales": scales.astype(np.float32), "table": table}, folder / _FILE
        )


@cache
def shipped_topics() -> Topics:
    return Topics(WEIGHTS)


def _key(word: str) -> int:
    return crc32(stem(word).encode())
