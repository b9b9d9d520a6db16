"""Holding what an import has read until all of it can be stored in one transaction.

Reading can take hours, during which a transaction would shut out every correction.
"""

import marshal
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any


@contextmanager
def spooled(pieces: Iterable[Any], folder: Path) -> Iterator[Iterator[Any]]:
    """Reads the pieces, which are of plain built-in types, and yields them again.

    The file has no name, so it vanishes even if the process is killed.
    """
    with tempfile.TemporaryFile(dir=folder) as file:
        sizes = [file.write(zlib.compress(marshal.dumps(piece), 1)) for piece in pieces]
        file.seek(0)
        yield _read(file, sizes)


def _read(file: IO[bytes], sizes: list[int]) -> Iterator[Any]:
    return (marshal.loads(zlib.decompress(file.read(size))) for size in sizes)
