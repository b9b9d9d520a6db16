"""Cutting text into numbered lines, at a cost that follows what they hold."""

import re
from collections.abc import Iterator
from typing import TextIO

_SPACE = " \t\r\n\0\xa0\u3000"
BLANK_LINES = re.compile(f"[{_SPACE}]*+")
BLANK_ROWS = re.compile(f'(?:[{_SPACE},;|]*+"")*+[{_SPACE},;|]*+')

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)?")
_LONG_RUN = 16
_BLOCK = 256 * 1024


def cut_lines(text: TextIO, limit: int, blank: re.Pattern[str]) -> Iterator[tuple[int, str | None]]:
    """A line past the limit is None. A long run of `blank` lines comes in a few large pieces."""
    number, blanks = 1, 0
    # Reading ahead loses the rows just before a break in the file, so only blank runs start it.
    ahead, at = "", 0
    while True:
        if blanks >= _LONG_RUN and at == len(ahead):
            ahead, at = text.read(_BLOCK) + text.readline(limit + 2), 0
        if at == len(ahead):
            if not (line := text.readline(limit + 2)):
                return
        elif run := _whole_lines(blank, ahead, at):
            yield number, run
            number += run.count("\n") or run.count("\r")
            at, blanks = at + len(run), _LONG_RUN
            continue
        else:
            line = _start(_LINE, ahead, at)
            at += len(line)
        blanks = blanks + 1 if blank.fullmatch(line) else 0
        if len(line) > limit and len(line.rstrip("\r\n")) > limit:
            yield number, None
            while line and not line.endswith(("\n", "\r")):
                line = text.readline(limit)
        else:
            yield number, line
        number += 1


def _whole_lines(pattern: re.Pattern[str], text: str, at: int) -> str:
    found = _start(pattern, text, at)
    return found[: (found.rfind("\n") + 1) or (found.rfind("\r") + 1)]


def _start(pattern: re.Pattern[str], text: str, at: int) -> str:
    match = pattern.match(text, at)
    return match[0] if match else ""
