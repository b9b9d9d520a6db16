"""Finding the header in a grid of cells: under a title, under another name, or not at all."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from indexer.files import BadRow
from indexer.limits import LIMITS
from indexer.messages import Message
from indexer.problems import InputError
from indexer.tables.table import Names, Row, Table, check_width, find_column
from indexer.text import has_chinese, name_key

_SAMPLE_ROWS = 60
_HEADER_ROWS = 20
_LONGEST_HEADING = 40
# What people write above a list of names or comments.
_HEADING = re.compile(
    r"(english|en|chinese|zh|wikipedia|wiki|source|original|search|page|article|user)*"
    r"((title|name|term|word|keyword|item|article|page|topic|subject|concept|label|url|link"
    r"|comment|text|content|message|review)s?|(quer|entit|entr|repl)(y|ies)|english|en|zh)"
    r"|(英文|英语|中文|维基|维基百科|用户)*(标题|名称?|名字|词条名?|条目|术语|关键词|原文|内容)"
)
# A line such as "Exported: 2024-03-01", above a table.
_DETAIL = re.compile("[:：]")


class MissingColumnError(InputError):
    """A required column is not among `columns`."""

    def __init__(self, file: str, names: Names, columns: Sequence[str]) -> None:
        found = [column[:_LONGEST_HEADING] for column in columns]
        super().__init__("missing_column", file=file, name=names[0], found=found)
        self.columns = list(columns)


class Record(NamedTuple):
    """One line or sheet row, split into cells."""

    number: int
    cells: list[str]
    error: str = ""

    @property
    def width(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())


Grid = Callable[[], Iterator[Record]]


def sample_of(grid: Grid) -> list[Record]:
    """The first records that hold something."""
    sample = []
    for record in grid():
        if record.width:
            sample.append(record)
        if len(sample) == _SAMPLE_ROWS:
            break
    return sample


def usual_width(records: Sequence[Record]) -> int:
    widths = Counter(record.width for record in records)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def is_heading(cell: str) -> bool:
    return bool(_HEADING.fullmatch(name_key(cell[:_LONGEST_HEADING])))


def find_header(sample: Sequence[Record], required: Sequence[Names]) -> Record | None:
    """The record that names every required column. Notes above a table may name them too."""
    named = [
        index
        for index, record in enumerate(sample[:_HEADER_ROWS])
        if all(find_column(_headings(record, required), names) for names in required)
        and not _continues_data(sample, index)
    ]
    width = usual_width(sample)
    full = [index for index in named if sample[index].width >= width] or named
    # "Title: March export" is followed by a gap, and the true header by its rows.
    joined = [index for index in full if required and _touches(sample, index + 1)] or full
    return sample[joined[0]] if joined else None


def lay_out(file: str, grid: Grid, required: Sequence[Names], guess: bool, is_list: bool) -> Table:
    """With `guess`, a grid of just as many columns as are required needs no known header."""
    sample = sample_of(grid)
    if not sample:
        bad = next((record for record in grid() if record.error), None)
        raise InputError(
            BadRow(file, bad.number, bad.error).message if bad else Message("empty_file", file=file)
        )
    if header := find_header(sample, required):
        return _headed_table(file, grid, sample, header, required)
    used = _guess_columns(file, sample, required, guess)
    header = _unknown_header(sample, used, is_list)
    headings = [header.cells[i] for i in used] if header else [names[0] for names in required]
    names = column_names(dict(zip(used, headings, strict=True)))
    rows = partial(_rows, grid, header.number if header else 0, names)
    notes: list[str] = (
        [Message("header_guessed", number=header.number, headings=headings)] if header else []
    )
    return Table(file, list(names.values()), list(names.values()), rows, notes=notes)


def _headed_table(
    file: str, grid: Grid, sample: Sequence[Record], header: Record, required: Sequence[Names]
) -> Table:
    used = set(_used(sample[sample.index(header) :]))
    check_width(len(used))
    names = column_names({i: cell for i, cell in enumerate(header.cells) if i in used})
    columns = list(names.values())
    keys = [str(find_column(columns, each)) for each in required]
    repeated = (key for key in keys if header.cells.count(key) > 1)
    notes: list[str] = [Message("repeated_column", key=key) for key in repeated]
    if header is not sample[0]:
        notes.append(Message("header_below", number=header.number))
    return Table(file, columns, keys, partial(_rows, grid, header.number, names), notes=notes)


def _rows(grid: Grid, start: int, names: dict[int, str]) -> Iterator[Row]:
    header = None
    for record in grid():
        if record.number == start and record.width > 1:
            header = record.cells
        # Files that were joined end to end repeat their header.
        if record.number > start and (record.width or record.error) and record.cells != header:
            check_width(record.width)
            cells = dict.fromkeys(names.values(), "")
            for index, cell in enumerate(record.cells):
                if index in names:
                    cells[names[index]] = cell
                elif cell.strip():
                    cells[_unique("", index, cells)] = cell
            yield Row(record.number, cells, record.error)


def _headings(record: Record, required: Sequence[Names]) -> list[str]:
    """Leaves out long cells, which are slow to compare and cannot match."""
    longest = max((len(name) for names in required for name in names), default=0)
    cells = record.cells[: LIMITS.columns]
    return [cell for cell in cells if 0 < len(cell.strip()) <= longest + _LONGEST_HEADING]


def _touches(sample: Sequence[Record], index: int) -> bool:
    """Whether this record directly follows the one before."""
    return 0 < index < len(sample) and sample[index].number == sample[index - 1].number + 1


def _continues_data(sample: Sequence[Record], index: int) -> bool:
    """A list may well hold the title `Title`. Few rows as wide as a header stand right above it."""
    width = sample[index].width
    if width == 1 and all(_DETAIL.search("".join(above.cells)) for above in sample[1:index]):
        return False
    rows_above = range(index, index - (2 if width == 1 else 5), -1)
    return all(_touches(sample, row) and sample[row - 1].width >= width for row in rows_above)


def _guess_columns(
    file: str, sample: Sequence[Record], required: Sequence[Names], guess: bool
) -> list[int]:
    """The columns that the first full row and most others fill, if as many as are required."""
    width = usual_width(sample)
    first = next(record for record in sample if record.width >= width)
    cells = [cell.strip() for cell in first.cells if cell.strip()]
    used = _used([first, *(record for record in sample if record.width == width)])
    check_width(len(used))
    missing = [names for names in required if not find_column(cells, names)]
    if not guess or len(used) != len(required) or len(missing) < len(required):
        raise MissingColumnError(file, (missing or required)[0], cells)
    return used


def _unknown_header(sample: Sequence[Record], used: list[int], is_list: bool) -> Record | None:
    """Sheets mostly have a header and plain lists mostly do not, so they need better evidence."""
    first, *rest = texts = ["".join(record.cells).strip() for record in sample]
    for index, record in enumerate(sample[:2]):
        could_be_title = texts[index].istitle() and (is_list or _touches(sample, index))
        named = _used([record]) == used and all(is_heading(record.cells[i]) for i in used)
        if named and not could_be_title:
            return record
    if is_list or not rest or len(first) > _LONGEST_HEADING or _used(sample[:1]) != used:
        return None
    return sample[0] if _look(first) not in ("capitalised", *map(_look, rest)) else None


def _look(text: str) -> str:
    return "Chinese" if has_chinese(text) else "lower" if text.islower() else "capitalised"


def _used(records: Sequence[Record]) -> list[int]:
    return sorted({i for record in records for i, cell in enumerate(record.cells) if cell.strip()})


def column_names(headings: dict[int, str]) -> dict[int, str]:
    indexes: dict[str, int] = {}
    for index, heading in headings.items():
        indexes[_unique(heading, index, indexes)] = index
    return {index: name for name, index in indexes.items()}


def _unique(heading: str, index: int, taken: Container[str]) -> str:
    name = heading.strip() or f"column {index + 1}"
    while name in taken:
        name += f" ({index + 1})"
    return name
