"""Cutting JSON Lines and JSON arrays into records."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, starmap
from typing import Any

import ijson
import orjson

from indexer.article import FIELDS
from indexer.dumps.dump import Row
from indexer.files import InputFile, OnBadRow, parse_json_line
from indexer.files.unpacking import CHUNK_BYTES, ChunkStream
from indexer.problems import InputError

_OPENS_JSON = re.compile(r'\s*(\[\s*)?\{\s*["}]|\s*\[\s*\]\s*$')
_RECORD_LINE = re.compile(r'^\{ *".*\},?\s*$', re.MULTILINE)
_OPENS_WITH_RECORD_LINE = re.compile(r'\s*\[\s*\n\s*\{ *"[^\n]*\},?[ \r]*\n')
_SPANS_LINES = re.compile(r"\s*(\[\s*\{|\{[^\n}]*\n\s)")
_IN_AN_ARRAY = re.compile(r"\}\s*[,\]]\s*$")
_FIRST_KEY = re.compile(r'\s*\{\s*"([^"]*)"\s*:\s*\{')
_SECOND_RECORD = re.compile(r"\}\s*\n\{")
_SAMPLE_EVENTS = 5000
_BETWEEN_RECORDS = re.compile(r"[\[\],\s]*")


def is_json(file: InputFile) -> bool:
    """A damaged or stray first line does not hide the records after it."""
    return bool(_OPENS_JSON.match(file.text_head) or _RECORD_LINE.search(file.text_head, 0, 9999))


def json_rows(file: InputFile, on_bad_row: OnBadRow) -> Iterator[Row]:
    """Scrapy writes an array with one record a line, so there too a break costs only one."""
    head = file.text_head
    if _is_keyed_by_title(file):
        return _parsed_rows(file, is_keyed=True)
    by_line = _OPENS_WITH_RECORD_LINE.match(head) or _RECORD_LINE.search(head)
    if _SPANS_LINES.match(head) and not by_line:
        return _parsed_rows(file)
    name, is_array = file.name, head.lstrip().startswith("[")
    return (
        Row(name, number, record)
        for number, line in file.lines(on_bad_row)
        if not _BETWEEN_RECORDS.fullmatch(line)
        for record in (_array_items(line) if is_array else [line])
    )


def as_record(content: Any) -> dict[str, Any]:
    """A row's fields, whether it is a line of JSON or was parsed already."""
    if isinstance(content, dict):
        return content
    if not isinstance(content, str):
        raise InputError("not_an_object")
    if _IN_AN_ARRAY.search(content[-8:]):
        content = content.lstrip("[ ").rstrip(",]\r\n ")
    return parse_json_line(content)


def _array_items(line: str) -> list[Any]:
    """A line of an array may hold several records, and have its comma at either end."""
    try:
        items: list[Any] = orjson.loads("[" + line.lstrip("[, \t").rstrip(",]\r\n ") + "]")
    except orjson.JSONDecodeError:
        return [line.lstrip(", \t")]
    return items


def _is_keyed_by_title(file: InputFile) -> bool:
    """{"北京": {…}, "上海": {…}}, where a record would have a field that is text."""
    first = _FIRST_KEY.match(file.text_head)
    if not first or first[1].startswith("_") or first[1] in (*FIELDS, "index"):
        return False
    events = ijson.parse(file.text_head.encode())
    with suppress(ijson.JSONError):
        depth = 0
        for _, event, _ in islice(events, _SAMPLE_EVENTS):
            if depth == 1 and event not in ("map_key", "start_map", "end_map"):
                return False
            depth += event.startswith("start") - event.startswith("end")
    return not _SECOND_RECORD.search(file.text_head)


def _parsed_rows(file: InputFile, *, is_keyed: bool = False) -> Iterator[Row]:
    """Indented or unbroken JSON, whose records are numbered in place of lines."""
    prefix = "item" if file.text_head.lstrip().startswith("[") else ""
    number = 0
    with file.text() as text:
        utf8 = ChunkStream(iter(lambda: text.read(CHUNK_BYTES).encode(), b""))
        try:
            if is_keyed:
                records = starmap(_titled, ijson.kvitems(utf8, "", use_float=True))
            else:
                records = ijson.items(utf8, prefix, multiple_values=True, use_float=True)
            for number, record in enumerate(records, 1):
                yield Row(file.name, number, record)
        except ijson.JSONError as error:
            raise InputError("json_cut_short", file=file.name, number=number) from error


def _titled(key: str, record: object) -> object:
    return {"title": key, **record} if isinstance(record, dict) else record
