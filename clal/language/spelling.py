"""Names in Latin letters: plain words, pinyin, and the sounds that a transliteration keeps."""

import json
import re
from functools import cache, lru_cache
from pathlib import Path

from anyascii import anyascii

WEIGHTS = Path(__file__).parents[1] / "weights"
READINGS_FILE = "readings.json"

_LONGEST_PINYIN_WORD = 19
_WORD = re.compile(r"[a-z0-9]+[+#]*")
_APOSTROPHE = re.compile(r"'(?:s\b)?")
# Chinese renders a foreign name consonant by consonant, and blurs those within a group.
_SOUND_GROUPS = {"ph": "f", "th": "s", "ck": "k", "ce": "s", "ci": "s", "gh": "", "ng": "n"}
_SOUNDS = str.maketrans("bdgcqvwrzxjm", "ptkkkfflsssn", "aeiouyh")
_PINYIN_SOUNDS = str.maketrans("bdgcqvwrzxjm", "ptkssfflsssn", "aeiouyh")
_SOUND_GROUP = re.compile("|".join(_SOUND_GROUPS))
_DOUBLED = re.compile(r"(.)\1+")


def plain_words(text: str) -> list[str]:
    """Lower-case words without accents or punctuation."""
    plain = (text if text.isascii() else anyascii(text)).lower()
    return _WORD.findall(_APOSTROPHE.sub("", plain) if "'" in plain else plain)


def letters(text: str) -> str:
    """Equal for spellings that differ only in case, accents, spacing or punctuation."""
    return "".join(plain_words(text))


@cache
def readings() -> dict[str, str]:
    """Each character's usual pinyin. It ships with the encoder, which was trained on it."""
    by_syllable = json.loads((WEIGHTS / READINGS_FILE).read_bytes())
    return {character: syllable for syllable, group in by_syllable.items() for character in group}


def pinyin(chinese: str) -> list[str]:
    known = readings()
    return [known[character] for character in chinese if character in known]


@cache
def _syllables() -> frozenset[str]:
    return frozenset(syllable for syllable in readings().values() if set(syllable) & set("aeiou"))


@lru_cache(maxsize=65536)
def as_pinyin(word: str) -> tuple[str, ...]:
    """The syllables of a word that could be pinyin, such as `xiaogang`; else nothing."""
    if word in _syllables():
        return (word,)
    if len(word) > _LONGEST_PINYIN_WORD:
        return ()
    for cut in range(min(6, len(word) - 1), 0, -1):
        # A syllable that starts with a vowel would have been written after an apostrophe.
        unmarked = word[cut] in "aeiou" and word[cut - 1] in "ngr"
        if not unmarked and word[:cut] in _syllables() and (rest := as_pinyin(word[cut:])):
            return (word[:cut], *rest)
    return ()


def english_sounds(word: str) -> str:
    simplified = _SOUND_GROUP.sub(lambda group: _SOUND_GROUPS[group[0]], word)
    return _DOUBLED.sub(r"\1", simplified).translate(_SOUNDS)


def pinyin_sounds(spelling: str) -> str:
    return spelling.replace("ng", "n").translate(_PINYIN_SOUNDS)


def content_words(text: str) -> list[str]:
    return [word for word in plain_words(text) if word not in _FUNCTION_WORDS]


_FUNCTION_WORDS = frozenset(
    plain_words("""
        a an the of in on at to for by with from as and or is was are were be been has have had it
        its he she his her they their that which who also known one most not but this than
    """)
)
