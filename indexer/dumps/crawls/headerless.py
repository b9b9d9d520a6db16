"""A table with no header, whose columns are named by their numbers."""

from collections.abc import Iterator
from statistics import median

from indexer.addresses import parse_baike_address
from indexer.dumps.dump import Row
from indexer.dumps.field_map import FieldMap, decoded
from indexer.files import BadRow, InputFile, OnBadRow
from indexer.problems import InputError
from indexer.tables.header import Record, is_heading, sample_of
from indexer.tables.reading import first_grid

_LONGEST_HEADING = 40
_SHOWN_CHARACTERS = 12


def is_by_number(field_map: FieldMap) -> bool:
    return bool(field_map) and all(source.isdecimal() for source in field_map.values())


def numbered_rows(file: InputFile, field_map: FieldMap, on_bad_row: OnBadRow) -> Iterator[Row]:
    records = (record for record in first_grid(file)() if record.width or record.error)
    for place, (number, cells, error) in enumerate(records):
        named = {str(column): cell for column, cell in enumerate(cells, 1)}
        if error:
            on_bad_row(BadRow(file.name, number, error))
        elif place or not is_heading(named.get(field_map.get("title", ""), "")):
            yield Row(file.name, number, named)


def refuse_if_headerless(file: InputFile) -> None:
    """A first row that holds a sentence or an address is an entry already."""
    sample = sample_of(first_grid(file))
    if sample and sample[0].width == 1 and "。" in "".join(sample[0].cells):
        raise InputError("prose_without_title", file=file.name)
    if sample and sample[0].width > 1 and any(map(_is_data, sample[0].cells)):
        first = enumerate(sample[0].cells, 1)
        shown = [f"{number}: {cell[:_SHOWN_CHARACTERS]}" for number, cell in first]
        raise InputError("no_header", file=file.name, cells=shown, map=_suggested(sample))


def _is_data(cell: str) -> bool:
    return len(cell) > _LONGEST_HEADING or "。" in cell or bool(parse_baike_address(cell))


def _suggested(sample: list[Record]) -> str:
    found: dict[str, int] = {}
    for number, cells in enumerate(zip(*(record.cells for record in sample), strict=False), 1):
        values = list(map(decoded, cells))
        if any(map(parse_baike_address, cells)):
            found.setdefault("url", number)
        elif any(isinstance(value, dict) for value in values):
            found.setdefault("infobox", number)
        elif all(isinstance(value, str) for value in values) and not "".join(cells).isascii():
            is_prose = median(map(len, cells)) > _LONGEST_HEADING or "。" in "".join(cells)
            found.setdefault("summary" if is_prose else "title", number)
    return ",".join(f"{field}={number}" for field, number in ({"title": 1} | found).items())
