"""Tables of English titles with their Chinese titles."""

from collections.abc import Iterator
from itertools import chain, islice

from indexer.files import BadRow, InputFile, OnBadRow, OnNote
from indexer.limits import LIMITS
from indexer.messages import Message
from indexer.problems import InputError
from indexer.tables import MissingColumnError, read_sheets
from indexer.tables.workbook import is_workbook
from indexer.text import clean_title, has_chinese

ENGLISH = ("english", "en", "english title", "en title", "英文", "英文标题", "英文名", "title")
CHINESE = ("chinese", "zh", "chinese title", "zh title", "中文", "中文标题", "中文名")
_SAMPLE_ROWS = 100

_Cells = tuple[str, int, list[str]]


def table_pairs(
    file: InputFile, on_bad_row: OnBadRow, on_note: OnNote
) -> Iterator[tuple[str, str]]:
    """The columns may come in either order."""
    pairs = _pairs(file, on_bad_row, on_note)
    sample: list[tuple[str, str]] = []
    try:
        sample.extend(islice(pairs, _SAMPLE_ROWS))
    except InputError:
        yield from sample
        raise
    swapped = sum(has_chinese(left) - has_chinese(right) for left, right in sample) > 0
    for left, right in chain(sample, pairs):
        yield (right, left) if swapped else (left, right)


def _pairs(file: InputFile, on_bad_row: OnBadRow, on_note: OnNote) -> Iterator[tuple[str, str]]:
    for name, number, cells in _rows(file, on_bad_row, on_note):
        titles = list(filter(None, map(clean_title, cells)))
        if len(titles) == 2 and max(map(len, titles)) <= LIMITS.title_characters:
            yield titles[0], titles[1]
        elif titles:
            reason = Message("not_a_title_pair")
            on_bad_row(BadRow(name, number, reason))


def _rows(file: InputFile, on_bad_row: OnBadRow, on_note: OnNote) -> Iterator[_Cells]:
    try:
        tables = read_sheets(file, ENGLISH, CHINESE, guess=False)
    except MissingColumnError:
        # In the plain two-column form, quotes are part of a title: "Heroes".
        if not is_workbook(file) and _is_plain_tsv(file.text_head):
            on_note(*file.encoding_notes)
            yield from ((file.name, n, line.split("\t")) for n, line in file.lines(on_bad_row))
            return
        tables = read_sheets(file, ENGLISH, CHINESE)
    for table in tables:
        on_note(*table.notes)
        for row in table.usable_rows(on_bad_row):
            yield table.name, row.number, [row.text(key) for key in table.keys]


def _is_plain_tsv(text: str) -> bool:
    return "\t" in text and '"""' not in text and 2 * text.count('"\t"') < text.count("\t")
