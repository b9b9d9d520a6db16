"""CC-CEDICT turned around, from English to Chinese, and memory-mapped."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

import marisa_trie

from clal.language.cedict import glosses
from clal.language.spelling import plain_words
from indexer.text.tries import MappedBytesTrie

_FILE = "dictionary.marisa"
_MOST_ALTERNATIVES = 12
_LONGEST_PHRASE = 4
_ENDINGS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ing", ""), ("al", ""))


def write_dictionary(folder: Path) -> None:
    (folder / _FILE).write_bytes(_packed())


@cache
def _packed() -> bytes:
    ranked = defaultdict(list)
    for gloss in glosses():
        # Without frequencies, a two-character word that is glossed so first is the best guess.
        rank = (gloss.position, abs(len(gloss.chinese) - 2.4))
        ranked[" ".join(plain_words(gloss.english))].append((rank, gloss.chinese))
    best = (
        (english, list(dict.fromkeys(word for _, word in sorted(words)))[:_MOST_ALTERNATIVES])
        for english, words in ranked.items()
    )
    return marisa_trie.BytesTrie(
        (english, " ".join(words).encode()) for english, words in best if english
    ).tobytes()


class Dictionary:
    """Takes phrases as `plain_words` gives them, joined by spaces."""

    def __init__(self, folder: Path) -> None:
        self._trie = MappedBytesTrie.open(folder / _FILE)
        self.look_up = lru_cache(maxsize=65536)(self._look_up)

    def _look_up(self, phrase: str) -> list[str]:
        """The phrase's translations, likeliest first, or else those of its stem."""
        phrase = phrase.removeprefix("the ")
        for ending, replacement in _ENDINGS:
            fits = phrase.endswith(ending) and len(phrase) > 2 * len(ending)
            if fits and (found := self._found(phrase.removesuffix(ending) + replacement)):
                return found
        return []

    def _found(self, phrase: str) -> list[str]:
        return [word for packed in self._trie.get(phrase) or () for word in packed.decode().split()]

    def phrases(self, words: Sequence[str]) -> Iterator[list[str]]:
        """The translations of each longest known phrase. An unknown word stands for itself."""
        start = 0
        while start < len(words):
            for end in range(min(len(words), start + _LONGEST_PHRASE), start, -1):
                if found := self.look_up(" ".join(words[start:end])):
                    break
            yield found or [words[start]]
            start = end
