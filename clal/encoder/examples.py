"""The pairs of English and Chinese names that the encoder learns from."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from clal.language.cedict import glosses
from clal.language.spelling import letters, pinyin
from indexer.text import fold, has_chinese, split_qualifier

Pair = tuple[str, str]

_MADE_UP_NAMES = 50_000
_BASIC_HAN = range(0x3400, 0xA000)


def usual_readings() -> dict[str, str]:
    """Every character under its usual syllable, with ü written u as English titles do."""
    from pypinyin import lazy_pinyin

    groups: dict[str, str] = defaultdict(str)
    for character in map(chr, _BASIC_HAN):
        for syllable in lazy_pinyin(character, errors="ignore"):
            groups[letters(syllable).replace("v", "u")] += character
    return dict(sorted(groups.items()))


def training_pairs(language_links: Iterable[Pair], seed: int) -> list[Pair]:
    linked = sorted({pair for link in language_links for pair in _link_pairs(*link)})
    defined = sorted({(gloss.english, gloss.chinese) for gloss in glosses()})
    return [*linked, *defined, *_made_up_names(linked + defined, random.Random(seed))]


def _link_pairs(english: str, chinese: str) -> Iterator[Pair]:
    """Baike titles have no qualifiers, so names and qualifiers are learned apart."""
    english, english_qualifier = split_qualifier(english)
    chinese, chinese_qualifier = split_qualifier(fold(chinese))
    if not english_qualifier and re.fullmatch(r"[^,]+, [A-Z][^,]+", english):
        name, region = english.split(", ")
        if chinese_qualifier or len(chinese) <= len(name):
            english, english_qualifier = name, region
    if has_chinese(chinese):
        yield english, chinese
    if english_qualifier and has_chinese(chinese_qualifier):
        yield english_qualifier, chinese_qualifier


def _made_up_names(pairs: list[Pair], chance: random.Random) -> Iterator[Pair]:
    """Shuffles the characters of real pinyin names, which are too few to cover every syllable."""
    names = [zh for en, zh in pairs if 2 <= len(zh) <= 3 and letters(en) == "".join(pinyin(zh))]
    others = [character for name in names for character in name[1:]]
    for _ in range(_MADE_UP_NAMES if names else 0):
        surname = chance.choice(names)[0]
        given = "".join(chance.choices(others, k=chance.choice((1, 2, 2))))
        words = ["".join(pinyin(surname)), "".join(pinyin(given))]
        order = chance.choices([" ".join(words), " ".join(words[::-1]), "".join(words)], (6, 2, 2))
        yield order[0], surname + given
