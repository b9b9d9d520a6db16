"""JSON replies that are too large to hold in memory."""

import tempfile
from collections.abc import Iterable, Iterator
from typing import Any

from flask import Response, current_app

from indexer.limits import MEGABYTE


def json_list(key: str, items: Iterable[Any]) -> Response:
    """`{key: [items]}`."""
    return _spooled(f'{{"{key}":[', map(_dumps, items), "]}")


def json_members(members: Iterable[tuple[str, Any]], before: str = "", after: str = "") -> Response:
    pieces = (f"{_dumps(key)}:{_dumps(value)}" for key, value in members)
    return _spooled(before + "{", pieces, "}" + after)


def _dumps(value: Any) -> str:
    return current_app.json.dumps(value, separators=(",", ":"))


def _spooled(opening: str, pieces: Iterable[str], closing: str) -> Response:
    """Finished before any of it is sent, so that a failure halfway still gets its own status."""
    file = tempfile.SpooledTemporaryFile(MEGABYTE)  # noqa: SIM115
    try:
        file.write(opening.encode())
        for number, piece in enumerate(pieces):
            file.write(b"," * bool(number) + piece.encode())
        file.write(closing.encode())
    except BaseException:
        file.close()
        raise

    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(lambda: file.read(MEGABYTE), b"")

    return Response(
        chunks(), headers={"Content-Length": str(file.tell())}, mimetype="application/json"
    )
