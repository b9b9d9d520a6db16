"""Folders that are written once, sealed, and never changed."""

import json
import os
from pathlib import Path
from zlib import crc32

_SEAL = "seal.json"
_CHECKED_BYTES = 4096


def seal(folder: Path) -> None:
    """Marks the folder as whole, once all of it is on the disk."""
    files = [path for path in sorted(folder.rglob("*")) if path.is_file()]
    for path in files:
        with path.open("rb+") as file:
            os.fsync(file.fileno())
    # Search engines keep lock files, whose names start with a dot, beside their index.
    kept = [path for path in files if not path.name.startswith(".")]
    checks = {path.relative_to(folder).as_posix(): _check(path) for path in kept}
    replace_json(folder / _SEAL, checks)


def is_whole(folder: Path) -> bool:
    """Whether the folder was sealed, and its files still have their sizes, starts and ends."""
    try:
        checks = json.loads((folder / _SEAL).read_bytes())
        return all(_check(folder / name) == check for name, check in checks.items())
    except (OSError, ValueError, AttributeError):
        return False


def replace_json(path: Path, value: object) -> None:
    """Readers see the old content or the new, never a part."""
    draft = path.with_suffix(".draft")
    with draft.open("w", encoding="utf-8") as file:
        json.dump(value, file, indent=1)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _check(path: Path) -> list[int]:
    size = path.stat().st_size
    with path.open("rb") as file:
        start = file.read(_CHECKED_BYTES)
        file.seek(max(0, size - _CHECKED_BYTES))
        return [size, crc32(start + file.read())]
