"""Output files, which appear whole or not at all."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import orjson

from indexer.tables import table_format, write_table


def is_json_lines(path: Path) -> bool:
    """Raises InputError unless the name is that of JSON Lines or of a table."""
    if path.suffix.lower() in (".jsonl", ".ndjson"):
        return True
    table_format(path)
    return False


def encode(value: object) -> bytes:
    try:
        return orjson.dumps(value)
    except TypeError:  # A user's JSON may hold half an emoji, or an integer beyond 64 bits.
        return json.dumps(value).encode()


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Writes beside the file, and takes its place on success."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def save_records(path: Path, records: Iterable[object]) -> None:
    with replacing(path) as stream:
        stream.writelines(encode(record) + b"\n" for record in records)


def save_table(path: Path, rows: Iterable[Sequence[Any]]) -> None:
    """In JSON Lines, the header gives each row its keys."""
    if is_json_lines(path):
        rows = iter(rows)
        header = next(rows)
        save_records(path, (dict(zip(header, row, strict=True)) for row in rows))
    else:
        with replacing(path) as stream:
            write_table(stream, table_format(path), rows)
