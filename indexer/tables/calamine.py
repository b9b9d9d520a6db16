"""XLS, XLSB, ODS and Strict XLSX workbooks, through python-calamine.

It lays a sheet out in full, so one far cell can ask for more memory than there is, which ends the
process. Hence it runs in a process of its own: this module, as a script.
"""

import io
import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from indexer.tables.cells import Cell, pack_value, unpack_value
from indexer.tables.header import Record
from indexer.tables.sheet import Merge, Sheet

_UNREADABLE = 2
_MEMORY_PER_BYTE = 24


def calamine_sheets(content: bytes, most_bytes: int) -> list[Sheet]:
    """Raises ValueError for an unreadable workbook, and MemoryError for one that is too large."""
    command = [sys.executable, "-m", __name__, str(most_bytes)]
    root = Path(__file__).parents[2]
    done = subprocess.run(command, input=content, capture_output=True, cwd=root, check=False)
    if done.returncode == _UNREADABLE:
        raise ValueError(done.stdout.decode())
    if done.returncode:
        raise MemoryError
    return [
        Sheet(name, is_visible, partial(_records, rows), [Merge(*merge) for merge in merges])
        for name, is_visible, rows, merges in map(json.loads, done.stdout.splitlines())
    ]


def _records(rows: list[Any]) -> Iterator[Record]:
    for number, values in rows:
        cells = [each if isinstance(each, str) else Cell.of(unpack_value(each)) for each in values]
        yield Record(number, cells)


def _print_sheets(most_bytes: int) -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        rows = [
            [number, list(map(_packed, row))]
            for number, row in enumerate(sheet.to_python(skip_empty_area=False), 1)
            if row.count("") < len(row)
        ]
        ranges = sheet.merged_cell_ranges or []
        merges = [[left, top + 1, bottom + 1] for (top, left), (bottom, _) in ranges]
        is_visible = about.visible == SheetVisibleEnum.Visible
        line = json.dumps([about.name, is_visible, rows, merges], ensure_ascii=False).encode()
        if (most_bytes := most_bytes - len(line)) < 0:
            raise MemoryError
        sys.stdout.buffer.write(line + b"\n")


def _packed(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else pack_value(value)


def _main(most_bytes: int) -> None:
    from python_calamine import CalamineError

    # Windows has no such limit, and macOS refuses it.
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_PER_BYTE * most_bytes,) * 2)
    try:
        _print_sheets(most_bytes)
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise MemoryError from error
        sys.stdout.buffer.write(str(error).encode())
        sys.exit(_UNREADABLE)


if __name__ == "__main__":
    _main(int(sys.argv[1]))
