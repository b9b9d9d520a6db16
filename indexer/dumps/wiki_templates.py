"""The text that Wikipedia's common inline templates stand for. Others stand for nothing here."""

import calendar
import re
from collections.abc import Callable

Arguments = dict[str, str]

_CONSTANTS = {
    "!": "|",
    "'": "'",
    "'s": "'s",
    "=": "=",
    "·": " · ",
    "mdash": "—",
    "nbsp": " ",
    "ndash": "–",
    "snd": " – ",
    "spaced ndash": " – ",
    "spaces": " ",
}
_RANGE_WORDS = ("-", "–", "to", "and", "or", "by", "x", "×")


def template_text(name: str, arguments: Callable[[], Arguments]) -> str:
    """`arguments` is called only for a template that shows them."""
    for pattern, render in _RENDERERS:
        if pattern.fullmatch(name):
            return render(arguments())
    return _CONSTANTS.get(name, "")


def _positional(arguments: Arguments) -> list[str]:
    return [value for name, value in arguments.items() if name.isdigit() and value]


def _first(arguments: Arguments) -> str:
    return arguments.get("1") or arguments.get("text", "")


def _last(arguments: Arguments) -> str:
    return "".join(_positional(arguments)[-1:])


def _list(arguments: Arguments) -> str:
    return "\n".join(_positional(arguments))


def _chinese(arguments: Arguments) -> str:
    return "; ".join(filter(None, map(arguments.get, ("1", "c", "s", "t", "p"))))


def _japanese(arguments: Arguments) -> str:
    first, *others = _positional(arguments) or [""]
    return f"{first} ({', '.join(others)})"


def _date(arguments: Arguments) -> str:
    year, month, day = (arguments.get(position, "") for position in "123")
    if month.isdecimal() and len(month) <= 2 and 1 <= int(month) <= 12:
        return f"{day.lstrip('0')} {calendar.month_name[int(month)]} {year}".strip()
    return year


def _measure(arguments: Arguments) -> str:
    parts = _positional(arguments)
    is_range = len(parts) > 3 and parts[1] in _RANGE_WORDS
    return " ".join(parts[: 4 if is_range else 2])


_RENDERERS: list[tuple[re.Pattern[str], Callable[[Arguments], str]]] = [
    (re.compile(pattern), render)
    for pattern, render in (
        (r"zh|lang-zh|zh-\w+", _chinese),
        (r"nihongo\d?", _japanese),
        (r"langx?|native name|script", lambda arguments: arguments.get("2", "")),
        (r"transl|transliteration|sort|longitem", _last),
        (
            r"lang-[\w-]+|nowrap|nobr|nobold|noitalic|small|smaller|big|sc|smallcaps|em|abbr|angbr"
            r"|vanchor|flag|flagcountry|flagu|ill|interlanguage link|math|mvar|nts|val"
            r"|url|quote|blockquote|marriage|keypress|iast",
            _first,
        ),
        (r"plain ?list|flat ?list|hlist|ubl|unbulleted list|collapsible list", _list),
        (r"(birth|death|start|end|film|release)[ -](date|year)( and age)?|dob|bda|dts", _date),
        (r"convert|cvt", _measure),
        (r"as of", lambda arguments: f"As of {_date(arguments)}"),
        (r"circa|c\.", lambda arguments: f"c. {_first(arguments)}"),
        (r"chem|linktext", lambda arguments: "".join(_positional(arguments))),
        (r"s?frac", lambda arguments: "/".join(["1", *_positional(arguments)][-2:])),
    )
]
