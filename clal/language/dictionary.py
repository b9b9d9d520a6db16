"""CC-CEDICT in both directions, memory-mapped."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

import marisa_trie

from clal.language.cedict import abbreviations, glosses
from clal.language.spelling import plain_words
from clal.language.terms import american
from indexer.text import fold, has_chinese
from indexer.text.tries import MappedBytesTrie

_FILE = "dictionary.marisa"
_MOST_ALTERNATIVES = 12
_LONGEST_PHRASE = 4
_ENDINGS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ing", ""), ("al", ""))
# Keys that start so are other lists: abbreviations, ordinary words, and ordinary phrases.
_ABBREVIATION, _WORD, _TERM = "^", "=", "~"


def write_dictionary(folder: Path) -> None:
    (folder / _FILE).write_bytes(_packed())


@cache
def _packed() -> bytes:
    ranked = defaultdict(list)
    for gloss in glosses():
        words = plain_words(gloss.english)
        english = " ".join(words)
        # Without frequencies, a two-character word that is glossed so first is the best guess.
        ranked[english].append(((gloss.position, abs(len(gloss.chinese) - 2.4)), gloss.chinese))
        if has_chinese(gloss.chinese):
            ranked[fold(gloss.chinese)].append(
                ((gloss.position, 0), "to " * gloss.is_verb + english)
            )
        if gloss.english.islower():
            for key in (_TERM + english, *(_WORD + word for word in words)):
                ranked[key] = [((0, 0), "1")]
    for gloss in abbreviations():
        ranked[_ABBREVIATION + gloss.english].append(((gloss.position, 0), gloss.chinese))
    best = (
        (key, list(dict.fromkeys(word for _, word in sorted(words))))
        for key, words in ranked.items()
    )
    return marisa_trie.BytesTrie(
        (key, "|".join(words).encode()) for key, words in best if key
    ).tobytes()


class Dictionary:
    """Takes phrases as `plain_words` gives them, joined by spaces."""

    def __init__(self, folder: Path) -> None:
        self._trie = MappedBytesTrie.open(folder / _FILE)
        self.look_up = lru_cache(maxsize=65536)(self._look_up)
        self.glosses = lru_cache(maxsize=16384)(self._found)

    def abbreviated(self, letters: str) -> list[str]:
        return self._found(_ABBREVIATION + letters)

    def is_word(self, word: str) -> bool:
        """Whether it is an ordinary word, as against a name."""
        return bool(self.glosses(_WORD + word))

    def is_term(self, phrase: str) -> bool:
        return bool(self.glosses(_TERM + phrase))

    def _look_up(self, phrase: str) -> list[str]:
        """The phrase's translations, or else those of its stem or its American spelling."""
        phrase = phrase.removeprefix("the ")
        for ending, replacement in _ENDINGS:
            fits = phrase.endswith(ending) and len(phrase) > 2 * len(ending)
            if fits and (found := self._found(phrase.removesuffix(ending) + replacement)):
                return found
        usual = " ".join(map(american, phrase.split()))
        return self._found(usual) if usual != phrase else []

    def every_translation(self, phrase: str) -> list[str]:
        """Also the rare ones, for a caller that can choose among them."""
        packed = self._trie.get(phrase) or ()
        return [word for each in packed for word in each.decode().split("|")]

    def _found(self, phrase: str) -> list[str]:
        return self.every_translation(phrase)[:_MOST_ALTERNATIVES]

    def phrases(self, words: Sequence[str]) -> Iterator[list[str]]:
        """The translations of each longest known phrase. An unknown word stands for itself."""
        start = 0
        while start < len(words):
            for end in range(min(len(words), start + _LONGEST_PHRASE), start, -1):
                if found := self.look_up(" ".join(words[start:end])):
                    break
            yield found or [words[start]]
            start = end
