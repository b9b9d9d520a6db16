"""A workbook's numbers and dates as the text that the user saw: 007, 50%, 9/11."""

import re
from datetime import date, datetime, time

from indexer.tables.escapes import unescape_xml

# The default date formats follow the reader's locale, so they are shown in ISO order.
_LOCAL_DATES = ("mm-dd-yy", "m/d/yy h:mm", "General")
_DECORATION = re.compile(r"\[[^]]*]|[_*].|;.*")
_LITERAL = re.compile(r'"([^"]*)"|\\(.)')
_NUMBER = re.compile(r"([^#0?]*)([#,]*0[#,0]*)(?:\.(0+))?([^#0?E]*)")
_DATE_PART = re.compile(r'"[^"]*"|\\.|y+|m+|d+', re.IGNORECASE)


def displayed(value: object, number_format: str | None) -> str:
    if value is None or isinstance(value, str):
        return unescape_xml(value or "")
    if isinstance(value, bool):
        return str(value).upper()
    pattern = _DECORATION.sub("", number_format or "General")
    if isinstance(value, int | float):
        return _number(value, _unquote(pattern))
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if type(value) is date and pattern not in _LOCAL_DATES and "h" not in pattern.lower():
        return _DATE_PART.sub(lambda part: _date_part(value, part[0]), pattern)
    return str(value)


def _number(value: float, pattern: str) -> str:
    match = _NUMBER.fullmatch(pattern)
    if not match:
        return str(value) if isinstance(value, int) else f"{value:.15g}"
    before, whole, decimals, after = match.groups("")
    size = abs(value) * (100 if "%" in after else 1)
    width = whole.count("0") + len(decimals) + bool(decimals)
    digits = f"{size:0{width}{',' if ',' in whole else ''}.{len(decimals)}f}"
    return f"{'-' if value < 0 else ''}{before}{digits}{after}"


def _date_part(day: date, part: str) -> str:
    letter, length = part[0].lower(), len(part)
    if letter == "y":
        return f"{day:%Y}" if length > 2 else f"{day:%y}"
    if letter == "m":
        return (str(day.month), f"{day:%m}", f"{day:%b}", f"{day:%B}")[min(length, 4) - 1]
    if letter == "d":
        return (str(day.day), f"{day:%d}", f"{day:%a}", f"{day:%A}")[min(length, 4) - 1]
    return _unquote(part)


def _unquote(pattern: str) -> str:
    return _LITERAL.sub(r"\1\2", pattern)
