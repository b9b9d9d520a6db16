"""Names in characters as Korean, Cantonese, Japanese and older Mandarin spellings give them.

A key is a language and a reading. An entry's name has a few, a title has those that it may spell,
and the two meet in the index.
"""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice, product
from typing import Any

from clal.language.spelling import WEIGHTS, readings

ABROAD_FILE = "readings-abroad.json"
JAPANESE = "japanese"
_MOST_KEYS = 36
_LONG_VOWEL = re.compile(r"(?<=o)(?:[ou]|h(?![aiueo]))|(?<=u)u")
# A sound may be voiced inside a word: kawa, -gawa.
_UNVOICED = str.maketrans("gzjdbpf", "kssthhh")


@cache
def _tables() -> dict[str, Any]:
    """By language, the `readings` of each character, and the readings that each spelling has."""
    tables: dict[str, Any] = json.loads((WEIGHTS / ABROAD_FILE).read_bytes())
    for table in tables.values():
        by_character: dict[str, list[str]] = {}
        for reading, characters in table["characters"].items():
            for character in characters:
                by_character.setdefault(character, []).append(reading)
        table["readings"] = by_character
    tables["mandarin"]["readings"] = {character: [one] for character, one in readings().items()}
    return tables


def japanese_sounds(spelling: str) -> str:
    return _LONG_VOWEL.sub("", spelling).replace("sh", "s").translate(_UNVOICED)


def name_keys(name: str, is_japanese: bool) -> list[str]:
    """For a person. Japanese given names are read too freely, so there only the surname counts."""
    if is_japanese:
        surnames = _combined(_readings(JAPANESE, character) for character in name[:2])
        return [f"{JAPANESE} {japanese_sounds(''.join(parts))}" for parts in surnames]
    return [
        " ".join([language, *parts])
        for language in _tables()
        if language != JAPANESE and 2 <= len(name) <= 4
        for parts in _combined(_readings(language, character) for character in name)
    ]


def title_keys(words: Sequence[str]) -> set[str]:
    """The surname may stand first or last."""
    if not 2 <= len(words) <= 4:
        return set()
    keys = {f"{JAPANESE} {japanese_sounds(word)}" for word in words if len(words) == 2}
    for language in _tables():
        parts = [_syllables(language, word) for word in words]
        for order in (parts, parts[-1:] + parts[:-1]) if all(parts) else ():
            choices = (syllable for word in order for syllable in word)
            keys.update(" ".join([language, *each]) for each in _combined(choices))
    return keys


def spells(word: str, character: str) -> bool:
    return any(
        not set(table["spellings"].get(word, ())).isdisjoint(_readings(language, character))
        for language, table in _tables().items()
    )


def _readings(language: str, character: str) -> list[str]:
    return _tables()[language]["readings"].get(character, [])


@lru_cache(maxsize=65536)
def _syllables(language: str, word: str) -> list[list[str]]:
    """The readings of each of the word's one or two syllables."""
    spellings = _tables()[language]["spellings"]
    if word in spellings:
        return [spellings[word]]
    halves = ((word[:cut], word[cut:]) for cut in range(min(len(word) - 1, 6), 1, -1))
    return next(
        ([spellings[a], spellings[b]] for a, b in halves if a in spellings and b in spellings), []
    )


def _combined(choices: Iterable[Sequence[str]]) -> Iterable[tuple[str, ...]]:
    return islice(product(*choices), _MOST_KEYS)
