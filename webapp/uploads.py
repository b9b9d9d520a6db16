"""Files that come from a form, and tables that go back as downloads."""

import base64
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, TypeVar

from flask import Response, jsonify, request, send_file

from baikelink.jobs.sheets.comments import CommentRow
from indexer.files import InputFile
from indexer.limits import too_much
from indexer.problems import InputError
from indexer.tables import Row, write_table
from webapp.context import site
from webapp.validation import check_count

_TABLE_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_OPTIONS = ("column", "thread_column", "article_column", "encoding")

Filled = TypeVar("Filled", Row, CommentRow)


@dataclass(frozen=True)
class Upload:
    """A result page carries its upload in hidden fields, so the server keeps nothing."""

    name: str
    content: bytes
    column: str | None = None
    thread_column: str | None = None
    article_column: str | None = None
    encoding: str | None = None

    @classmethod
    def from_form(cls) -> "Upload | None":
        options = [request.form.get(name, "").strip() or None for name in _OPTIONS]
        if chosen := request.files.get("file"):
            return cls(chosen.filename or "", chosen.read(), *options)
        if carried := request.form.get("file_content"):
            try:
                return cls(request.form.get("file_name", ""), base64.b64decode(carried), *options)
            except ValueError as error:
                raise InputError("The form is damaged. Choose the file again.") from error
        return None

    @property
    def fields(self) -> dict[str, str]:
        content = base64.b64encode(self.content).decode()
        options = {name: getattr(self, name) or "" for name in _OPTIONS}
        return {"file_name": self.name, "file_content": content, **options}

    def open(self) -> InputFile:
        return InputFile(self.content, self.encoding, self.name, site().limits)


def rows_within_limits(rows: Iterable[Filled], most: int, what: str) -> list[Filled]:
    """A sheet past a limit is refused without reading the rest. A merged cell counts each time."""
    limits, kept = site().limits, []
    cells = characters = 0
    for row in rows:
        kept.append(row)
        check_count(kept, most, what)
        cells += len(row.cells)
        characters += sum(len(cell) for cell in row.cells.values() if isinstance(cell, str))
        if cells > limits.upload_cells:
            raise too_much(limits.upload_cells, "cells")
        if characters > limits.upload_bytes:
            raise too_much(limits.upload_bytes, "characters in a sheet")
    return kept


def pasted_lines(field: str) -> list[str]:
    return [line for line in re.split(r"\r\n?|\n", request.form.get(field, "")) if line.strip()]


def download_table(name: str, suffix: str, rows: Iterable[Sequence[Any]]) -> Response:
    if suffix not in _TABLE_TYPES:
        raise InputError(f"A table can be downloaded as {' or '.join(_TABLE_TYPES)}.")
    stream = io.BytesIO()
    write_table(stream, "csv" if suffix == "csv" else "xlsx", rows)
    return _attachment(stream.getvalue(), _TABLE_TYPES[suffix], name, suffix)


def download_json(name: str, value: Any) -> Response:
    return _attachment(jsonify(value).get_data(), "application/json", name, "json")


def _attachment(content: bytes, mimetype: str, name: str, suffix: str) -> Response:
    stem = re.sub(r"[^\w -]", "_", PurePath(name).stem)[:100]
    return send_file(io.BytesIO(content), mimetype, True, f"{stem}-linked.{suffix}")
