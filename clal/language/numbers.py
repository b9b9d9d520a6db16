"""Years and other numbers, which read the same in both languages."""

import re

_YEAR = re.compile(
    r"(?<![\d.])(?:1\d|20)\d\d(?![\d.]\d|\d|米|人|万|平方|公里)|(?<!\d)[2-9]\d\d(?=年)"
)
_DAY_MONTH = re.compile(r"\b(?:(\d\d?) )?([A-Z][a-z]{2})[a-z]*(?: (\d\d?),)? (\d{3,4})\b")
_CHINESE_DATE = re.compile(r"(\d{3,4})年(\d\d?)月(\d\d?)日")
_MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
_ORDINALS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
]
_ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_CHINESE_UNITS = ["", *"一二三四五六七八九"]
_SPELLED = {
    **{word: number for number, word in enumerate(_ORDINALS, 1)},
    **{"X" * (n // 10) + _ROMAN_UNITS[n % 10]: n for n in range(1, 30)},
    **{("", "十", "二十")[n // 10] + _CHINESE_UNITS[n % 10]: n for n in range(1, 30)},
}
_NUMBER = re.compile(
    rf"\d+|(?<= )[IVX]+\b|(?i:\b(?:{'|'.join(_ORDINALS)})\b)"
    "|(?<=第)[一二三四五六七八九十]+|[一二三四五六七八九十]+(?=[世号代]|$)"
)


def years_in(text: str) -> list[int]:
    """In the order of their first appearance."""
    return list(dict.fromkeys(map(int, _YEAR.findall(text))))


def dates_in_chinese(english: str) -> list[str]:
    """The text's full dates as a Baike entry would write them."""
    return [
        f"{year}年{_MONTHS.index(month) + 1}月{int(before or after)}日"
        for before, month, after, year in _DAY_MONTH.findall(english)
        if month in _MONTHS and (before or after)
    ]


def first_date(chinese: str) -> str:
    found = _CHINESE_DATE.search(chinese)
    return "{}年{}月{}日".format(*map(int, found.groups())) if found else ""


def numbers_in(title: str) -> list[str]:
    """A title's numbers as digits, so that Louis XIV and 路易十四 agree."""
    found = _NUMBER.findall(title)
    return sorted(
        {str(_SPELLED.get(number) or _SPELLED.get(number.lower(), number)) for number in found}
    )
