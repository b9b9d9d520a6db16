"""Learning how names are spelled from their Korean, Cantonese and Mandarin readings."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import prod
from typing import Any

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from clal.language.readings import JAPANESE
from clal.language.spelling import letters, plain_words, readings
from indexer.text import fold, split_qualifier

_FIELDS = {
    "kHangul": "korean",
    "kCantonese": "cantonese",
    "kJapaneseKun": JAPANESE,
    "kJapaneseOn": JAPANESE,
}
_ROUNDS = 6
_LONGEST_JAPANESE = 5
# The chance of a word under no language: the title is a translation, or a foreign name.
_UNREAD = 0.006
_MOST_READINGS = 3

Readings = dict[str, dict[str, list[str]]]


def learn_readings(unihan: Iterable[str], links: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """From the lines of Unihan_Readings.txt, and language links."""
    known = _by_character(unihan)
    pairs = (
        (plain_words(split_qualifier(en)[0]), fold(split_qualifier(zh)[0])) for en, zh in links
    )
    names = [(words, name) for words, name in pairs if 2 <= len(name) == len(words) <= 4]
    counts = _counted(
        names, {language: known[language] for language in known if language != JAPANESE}
    )
    tables = {}
    for language, table in known.items():
        characters: dict[str, str] = defaultdict(str)
        for character, its in table.items():
            for reading in its:
                characters[reading] += character
        tables[language] = {
            "characters": {} if language == "mandarin" else dict(sorted(characters.items())),
            "spellings": {} if language == JAPANESE else _spellings(counts[language], characters),
        }
    return tables


def _by_character(unihan: Iterable[str]) -> Readings:
    """Under the simplified form, which is how names are compared."""
    known: Readings = {language: {} for language in _FIELDS.values()}
    for code, field, value in (line.split("\t") for line in unihan if line.startswith("U+")):
        character = fold(chr(int(code[2:], 16)))
        if field in _FIELDS and character in readings():
            found = [letters(each.partition(":")[0]).rstrip("123456") for each in value.split()]
            its = known[_FIELDS[field]].setdefault(character, [])
            its += [r for r in found if r not in its and len(r) <= _LONGEST_JAPANESE + 1]
    return known | {"mandarin": {character: [one] for character, one in readings().items()}}


def _counted(
    names: list[tuple[list[str], str]], known: Readings
) -> dict[str, Counter[tuple[str, str]]]:
    """Expectation maximisation over which language each name is in, starting from likeness."""
    counts: dict[str, Counter[tuple[str, str]]] = {language: Counter() for language in known}
    for _ in range(_ROUNDS):
        totals: Counter[tuple[str, str]] = Counter()
        for language, counted in counts.items():
            for (_, reading), count in counted.items():
                totals[language, reading] += count
        fresh: dict[str, Any] = {language: Counter() for language in known}
        for words, name in names:
            best = {
                language: [
                    max(
                        (
                            (_chance(w, r, counts[language], totals[language, r]), r)
                            for r in table.get(c, ())
                        ),
                        default=(0.0, ""),
                    )
                    for w, c in zip(words, name, strict=True)
                ]
                for language, table in known.items()
            }
            chances = {
                language: prod(chance for chance, _ in each) for language, each in best.items()
            }
            whole = sum(chances.values()) + _UNREAD ** len(words)
            for language, each in best.items():
                for word, (_, reading) in zip(words, each, strict=True):
                    fresh[language][word, reading] += chances[language] / whole
        counts = fresh
    return counts


def _chance(word: str, reading: str, counts: Counter[tuple[str, str]], total: float) -> float:
    # Less one, so that a name does not vouch for itself.
    seen = max(counts[word, reading] - 1, 0)
    return (seen + 0.0005 + 0.5 * similarity(word, reading) ** 4) / (total + 1)


def _spellings(counts: Counter[tuple[str, str]], known: Iterable[str]) -> dict[str, list[str]]:
    """The likeliest readings of each spelling. One use is enough only if the two are alike."""
    spellings: dict[str, list[str]] = defaultdict(list)
    for (word, reading), count in counts.most_common():
        if count > (0.7 if similarity(word, reading) >= 0.4 else 1.7):
            spellings[word].append(reading)
    for reading in known:
        spellings[reading].append(reading)
    return {
        word: list(dict.fromkeys(spellings[word]))[:_MOST_READINGS] for word in sorted(spellings)
    }
