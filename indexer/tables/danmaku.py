"""Bilibili's XML of the comments that fly over a video, as a table."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from indexer.files import InputFile
from indexer.files.xml import elements
from indexer.tables.header import MissingColumnError
from indexer.tables.table import Names, Row, Table, find_column

# The parts of a comment's attribute `p`.
_PARTS = ("progress", "mode", "font_size", "color", "send_time", "pool", "user_hash", "danmaku_id")
_COLUMNS = ["chatid", "content", *_PARTS]
_OPENING = re.compile(r"\s*(<\?xml[^>]*>\s*)?<i>\s*<(chat|d )")


def is_danmaku(file: InputFile) -> bool:
    return bool(_OPENING.match(file.text_head))


def danmaku_table(file: InputFile, required: Sequence[Names]) -> Table:
    keys = []
    for names in required:
        if not (key := find_column(_COLUMNS, names)):
            raise MissingColumnError(file.name, names, _COLUMNS)
        keys.append(key)
    return Table(file.name, list(_COLUMNS), keys, partial(_rows, file))


def _rows(file: InputFile) -> Iterator[Row]:
    chat, number = "", 0
    for element in elements(file):
        if element.tag == "chatid":
            chat = element.text or ""
        elif element.tag == "d":
            parts = dict(zip(_PARTS, element.get("p", "").split(","), strict=False))
            yield Row(
                number := number + 1, {"chatid": chat, "content": element.text or "", **parts}
            )
        element.clear()
