"""Text files as grids: CSV with any separator, or a plain list with one item a line."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from functools import partial

from indexer.files import BadRow, InputFile
from indexer.files.lines import BLANK_ROWS
from indexer.limits import LIMITS
from indexer.tables.escapes import unguard_formula
from indexer.tables.header import Grid, Record, find_header, is_heading, sample_of
from indexer.tables.table import Names

_SEPARATORS = "\t,;|"
# NULs are dropped from every line, so this never splits one.
_ONE_COLUMN = "\0"
_DECLARED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_FENCE = re.compile(r"```\w*\s*")
_FIELD = re.compile(r"[a-z][A-Za-z_\d]*")
_CODE = re.compile(r" ?[A-Za-z]{0,3}\d[\d.-]*")
_NEEDS_QUOTES = re.compile(r'"(?=.*([,;\t]|""))(?:[^"]|"")+"')

csv.field_size_limit(LIMITS.line_characters)


def text_grid(file: InputFile, required: Sequence[Names], is_list: bool) -> Grid:
    """Splits by the separator that reveals the header or, failing that, makes even rows."""
    # Typed Chinese has full-width commas, but so has nearly every comment.
    separators = _SEPARATORS + ("，" if len(required) > 1 else "")
    declared = _DECLARED.match(file.text_head)
    samples = {
        separator: sample_of(partial(_records, file, separator))
        for separator in (declared[1] if declared else separators)
        if separator in file.text_head
    }
    headers = {
        separator: header
        for separator, sample in samples.items()
        if required and (header := find_header(sample, required)) and _heads_table(header, sample)
    }
    if headers:
        separator = max(headers, key=lambda each: len(headers[each].cells))
        return partial(_records, file, separator, _is_spaced(headers[separator]))
    one_column = partial(_records, file, _ONE_COLUMN)
    if required and find_header(sample_of(one_column), required):
        return one_column
    for separator in sorted(samples, key=lambda each: -_even_share(samples[each])):
        sample = samples[separator]
        if not (first := _first_full_row(sample)):
            continue
        may_be_prose = len(required) == 1 and separator != "\t" and not declared
        is_even = _even_share(sample) > 0.5 or (separator == "\t" and not required)
        plain_csv = not (may_be_prose and (is_list or _is_spaced(first)))
        if (is_even and plain_csv) or _is_header(first) or _has_columns(sample):
            return partial(_records, file, separator, _is_spaced(first))
    return partial(_list_items, file) if is_list else one_column


def _heads_table(header: Record, sample: Sequence[Record]) -> bool:
    """In a list of titles, `Title, The` is no header."""
    below = [record for record in sample if record.number > header.number]
    split = sum(len(record.cells) > 1 for record in below)
    return len(header.cells) > 1 and (header is sample[0] or 2 * split >= len(below))


def _usual_length(sample: Sequence[Record]) -> int:
    lengths = Counter(len(record.cells) for record in sample if len(record.cells) > 1)
    return max(lengths, key=lambda length: (lengths[length], length), default=0)


def _even_share(sample: Sequence[Record]) -> float:
    """The share of the rows that split into the usual number of cells, filled or not."""
    length = _usual_length(sample)
    return sum(len(record.cells) == length for record in sample) / (len(sample) or 1)


def _first_full_row(sample: Sequence[Record]) -> Record | None:
    """None unless most rows split. Some exporters leave out the empty cells that end a row."""
    if 2 * sum(len(record.cells) > 1 for record in sample) <= len(sample):
        return None
    length = _usual_length(sample)
    return next(record for record in sample if len(record.cells) >= length)


def _is_header(record: Record) -> bool:
    cells = [cell.strip() for cell in record.cells[: LIMITS.columns] if cell.strip()]
    return len(cells) > 1 and (any(map(is_heading, cells)) or all(map(_FIELD.fullmatch, cells)))


def _has_columns(sample: Sequence[Record]) -> bool:
    """Prose does not split evenly line after line, into three parts or beside a number."""
    even = [record.cells for record in sample if len(record.cells) == _usual_length(sample)]
    if len(even) < max(3, len(sample) - 1):
        return False
    columns = zip(*even[1:], strict=True)
    return len(even[0]) > 2 or any(all(map(_CODE.fullmatch, column)) for column in columns)


def _is_spaced(record: Record) -> bool:
    """Whether a space follows each separator."""
    return all(cell.startswith(" ") for cell in record.cells[1:] if cell) and record.width > 1


def _lines(file: InputFile) -> Iterator[tuple[int, str] | BadRow]:
    bad: deque[BadRow] = deque()
    for number, line in file.lines(bad.append, blank=BLANK_ROWS):
        while bad:
            yield bad.popleft()
        if not (number == 1 and _DECLARED.fullmatch(line)):
            yield number, line.replace("\0", "")
    yield from bad


def _is_blank_run(line: str) -> bool:
    """Only blank rows come several at once."""
    return "\n" in line[:-1] or "\r" in line[:-2]


def _list_items(file: InputFile) -> Iterator[Record]:
    """Quotes belong to an item, unless a spreadsheet had reason to add them."""
    for line in _lines(file):
        if isinstance(line, BadRow):
            yield Record(line.line, [], line.reason)
        elif not (_FENCE.fullmatch(text := line[1].rstrip("\r\n")) or _is_blank_run(line[1])):
            quoted = text.startswith('"') and _NEEDS_QUOTES.fullmatch(text)
            yield Record(line[0], [text[1:-1].replace('""', '"') if quoted else text])


def _records(file: InputFile, separator: str, spaced: bool = False) -> Iterator[Record]:
    """Reads CSV, but a stray quote is text and never swallows the rows after it."""
    lines = _lines(file)
    again: deque[tuple[int, str] | BadRow] = deque()
    taken: list[tuple[int, str] | BadRow] = []

    def texts() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, None):
            # Inside a quoted cell, blank lines are text.
            if not (taken or isinstance(line, BadRow)) and _is_blank_run(line[1]):
                continue
            taken.append(line)
            yield "\n" if isinstance(line, BadRow) else line[1]

    while True:
        try:
            for cells in csv.reader(
                texts(), delimiter=separator, skipinitialspace=spaced, strict=True
            ):
                yield _record(taken, cells)
                taken.clear()
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            yield _record(taken[:1], _split_loosely(str(taken[0][1]), separator))
            taken.clear()


def _record(lines: Sequence[tuple[int, str] | BadRow], cells: list[str]) -> Record:
    first = lines[0]
    number = first.line if isinstance(first, BadRow) else first[0]
    error = next((line.reason for line in lines if isinstance(line, BadRow)), "")
    if len(cells) == 1 and _FENCE.fullmatch(cells[0]):
        cells = []
    return Record(number, list(map(unguard_formula, cells)), error)


def _split_loosely(line: str, separator: str) -> list[str]:
    """Splits a line such as `"Weird Al" Yankovic,"a, b"`: only whole cells count as quoted."""
    mark = re.escape(separator)
    cells = re.findall(
        rf'(?:"((?:[^"]|"")*+)" *|([^{mark}]*)){mark}', line.rstrip("\r\n") + separator
    )
    return [plain or quoted.replace('""', '"') for quoted, plain in cells]
