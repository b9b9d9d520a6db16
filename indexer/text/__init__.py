"""Search keys and tokens. Folded text is only ever compared, never shown."""

import re
import sys
import unicodedata
from functools import cache
from itertools import pairwise
from typing import Any

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f]")
# C++ and C# differ from C, so + and # count as letters.
_PUNCTUATION = re.compile(r"[^\w+#]|_")
_HAS_LETTER = re.compile(r"[^\W_]")
_RUNS = re.compile(r"[a-z0-9+#]+|[^\W_]")
_QUALIFIED = re.compile(r"(.+?)(?: \(| ?（)([^()（）]+)[)）]")
_WITH_READING = re.compile(r"\[([a-zɑɡ\xe0-\u01f9 ,，'·/-]+)\] ?(.+)", re.IGNORECASE)
_SURROGATE = re.compile("[\ud800-\udfff]")
_LONG_TEXT = 48
_LOOKALIKES = {"‘": "'", "’": "'", "–": "-", "—": "-", "•": "·", "・": "·", "‧": "·"}


@cache
def _converter(way: str) -> Any:
    import opencc

    return opencc.OpenCC(way)


class _FoldingTable(dict[int, str]):
    """Maps each character to exactly one, filled in as characters are first met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        folded = unicodedata.normalize("NFKC", character).lower()
        if _HAN.match(folded):
            folded = _converter("t2s").convert(folded)
        if _SURROGATE.match(character):
            folded = "\ufffd"
        self[code] = _LOOKALIKES.get(character, folded if len(folded) == 1 else character)
        return self[code]


_FOLDING = _FoldingTable()


def fold(text: str) -> str:
    """Lower case, half width and simplified script, with every offset unchanged."""
    return text.translate(_FOLDING) if len(text) < _LONG_TEXT else _fold_long(text)


@cache
def _folded_codes() -> Any:
    import numpy as np

    return np.zeros(sys.maxunicode + 1, "<u4")


def _fold_long(text: str) -> str:
    """The same table as an array, which is several times faster on a paragraph."""
    table = _folded_codes()
    codes = memoryview(text.encode("utf-32-le", "surrogatepass")).cast("I")
    folded = table.take(codes)
    if not folded.all():
        for code in {codes[at] for at in (folded == 0).nonzero()[0].tolist()}:
            table[code] = ord(_FOLDING[code])
        folded = table.take(codes)
    return str(folded.data, "utf-32-le")


def simplified(name: str) -> str:
    """To be shown. A name that is simplified already stays, as converting would spoil 乾安县."""
    if (converted := _converter("t2s").convert(name)) == name:
        return name
    is_common = len(name.encode("gb2312", "ignore").decode("gb2312")) == len(name)
    return name if is_common and _converter("s2t").convert(name) != name else converted


def well_formed(text: str) -> str:
    """Replaces lone surrogates, which JSON can carry but UTF-8 cannot."""
    return _SURROGATE.sub("\ufffd", text)


def clean_title(title: str) -> str:
    """The title without underscores, invisible characters or stray spaces."""
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFC", well_formed(title)))
    return " ".join(visible.replace("_", " ").split())


def title_key(title: str) -> str:
    """Equal for titles that differ only in case, spacing, width or script."""
    return fold(clean_title(title))


def name_key(name: str) -> str:
    """Like `title_key`, but also blind to punctuation, which Chinese names vary freely."""
    key = title_key(name)
    return _PUNCTUATION.sub("", key) or key


def split_qualifier(title: str) -> tuple[str, str]:
    """Splits `Mercury (planet)` or `苹果（水果）` into its name and its qualifier."""
    match = _QUALIFIED.fullmatch(title)
    return (match[1], match[2]) if match else (title, "")


def without_reading(title: str) -> str:
    """Baike heads some entries with their pinyin, which crawlers keep: `[bā lí] 巴黎`."""
    match = _WITH_READING.fullmatch(title) if title.startswith("[") else None
    # `[rec] 死亡录播` has no tone mark.
    return match[2] if match and not match[1].isascii() and has_chinese(match[2]) else title


def has_chinese(text: str) -> bool:
    return _HAN.search(text) is not None


def words(text: str) -> list[str]:
    """The folded text's jieba tokens, without punctuation."""
    import rjieba

    return list(filter(_HAS_LETTER.search, rjieba.cut(fold(text), False)))


def bigrams(text: str) -> list[str]:
    """Pairs of neighbouring characters; a Latin word or a number counts as one character."""
    units = _RUNS.findall(fold(text))
    return [first + second for first, second in pairwise(units)] or units
