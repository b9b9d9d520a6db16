"""Tables of English titles with their Chinese titles."""

from collections.abc import Iterator
from itertools import chain, islice

from indexer.errors import InputError
from indexer.files import BadRow, InputFile, OnBadRow
from indexer.limits import LIMITS
from indexer.tables import MissingColumnError, Table, read_table
from indexer.text import clean_title, has_chinese

_ENGLISH = ("english", "en", "english title", "en title", "英文", "英文标题", "英文名", "title")
_CHINESE = ("chinese", "zh", "chinese title", "zh title", "中文", "中文标题", "中文名")
_SAMPLE_ROWS = 100

_Cells = tuple[int, list[str]]


def table_pairs(file: InputFile, on_bad_row: OnBadRow) -> Iterator[tuple[str, str]]:
    """The columns may come in either order."""
    pairs = _pairs(file, on_bad_row)
    sample: list[tuple[str, str]] = []
    try:
        sample.extend(islice(pairs, _SAMPLE_ROWS))
    except InputError:
        yield from sample
        raise
    swapped = sum(has_chinese(left) - has_chinese(right) for left, right in sample) > 0
    for left, right in chain(sample, pairs):
        yield (right, left) if swapped else (left, right)


def _pairs(file: InputFile, on_bad_row: OnBadRow) -> Iterator[tuple[str, str]]:
    for number, cells in _rows(file, on_bad_row):
        titles = list(filter(None, map(clean_title, cells)))
        if len(titles) == 2 and max(map(len, titles)) <= LIMITS.title_characters:
            yield titles[0], titles[1]
        elif titles:
            reason = "the row is not an English title and a Chinese title"
            on_bad_row(BadRow(file.name, number, reason))


def _rows(file: InputFile, on_bad_row: OnBadRow) -> Iterator[_Cells]:
    try:
        table = read_table(file, _ENGLISH, _CHINESE, guess=False)
    except MissingColumnError:
        # In the plain two-column form, quotes are part of a title: "Heroes".
        if not file.head.startswith(b"PK\x03\x04") and _is_plain_tsv(file.text_head):
            return ((number, line.split("\t")) for number, line in file.lines(on_bad_row))
        table = read_table(file, _ENGLISH, _CHINESE)
    return _table_cells(file.name, table, on_bad_row)


def _is_plain_tsv(text: str) -> bool:
    return "\t" in text and '"""' not in text and 2 * text.count('"\t"') < text.count("\t")


def _table_cells(name: str, table: Table, on_bad_row: OnBadRow) -> Iterator[_Cells]:
    for row in table:
        if row.error:
            on_bad_row(BadRow(name, row.number, row.error))
        else:
            yield row.number, [row.text(key) for key in table.keys]
