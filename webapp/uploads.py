"""Files that come from a form, and tables that go back as downloads."""

import base64
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from flask import Response, jsonify, request, send_file

from indexer.errors import InputError
from indexer.files import InputFile
from indexer.tables import write_table
from webapp.context import site

_TABLE_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@dataclass(frozen=True)
class Upload:
    """A result page carries its upload in hidden fields, so the server keeps nothing."""

    name: str
    content: bytes
    column: str | None = None

    @classmethod
    def from_form(cls) -> "Upload | None":
        column = request.form.get("column", "").strip() or None
        if chosen := request.files.get("file"):
            return cls(chosen.filename or "", chosen.read(), column)
        if carried := request.form.get("file_content"):
            try:
                return cls(request.form.get("file_name", ""), base64.b64decode(carried), column)
            except ValueError as error:
                raise InputError("The form is damaged. Choose the file again.") from error
        return None

    @property
    def fields(self) -> dict[str, str]:
        content = base64.b64encode(self.content).decode()
        return {"file_name": self.name, "file_content": content, "column": self.column or ""}

    def open(self) -> InputFile:
        return InputFile(self.content, upload_name=self.name, limits=site().limits)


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
