"""Builds: sets of sealed parts, of which one set is live. Unchanged parts are shared."""

import hashlib
import json
import shutil
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from baikelink.home.sealing import is_whole, replace_json, seal
from indexer.problems import HomeError, SearchUnavailableError

FORMAT_VERSION = 1
MANIFEST = "current.json"


@dataclass(frozen=True)
class Build:
    """The live parts, trained models among them, and what they were made from."""

    parts: dict[str, Path]
    inputs: dict[str, Any]

    @classmethod
    def read(cls, folder: Path) -> "Build | None":
        """None when nothing has been built yet."""
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["format"] > FORMAT_VERSION:
                raise NewerBuildError("newer_build", folder=folder)
            parts = {name: folder / part for name, part in manifest["parts"].items()}
            return cls(parts, manifest["inputs"])
        except FileNotFoundError:
            return None
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise _damaged(folder / MANIFEST) from error

    @classmethod
    def salvage(cls, folder: Path) -> "Build | None":
        """Like `read`, for a caller that is about to replace a damaged build anyway."""
        try:
            return cls.read(folder)
        except DamagedBuildError:
            return None

    def has(self, name: str) -> bool:
        return name in self.parts

    def folder(self, name: str) -> Path:
        if name not in self.parts:
            raise HomeError("missing_part", name=name)
        return self.parts[name]

    def check(self) -> None:
        for folder in self.parts.values():
            if not is_whole(folder):
                raise _damaged(folder)


class DamagedBuildError(HomeError):
    pass


class NewerBuildError(HomeError):
    pass


def _damaged(path: Path) -> DamagedBuildError:
    return DamagedBuildError("damaged_build", path=path)


class NewBuild:
    """A build being written beside the live one. `recipe` is an input of every part."""

    def __init__(self, folder: Path, recipe: str) -> None:
        self._folder = folder
        self._recipe = recipe
        self._live = Build.salvage(folder)
        self.parts: dict[str, Path] = {}
        self.written: list[str] = []

    def part(
        self,
        name: str,
        inputs: Sequence[object],
        write: Callable[[Path], None],
        usable: Callable[[Path], bool] = lambda _: True,
    ) -> Path:
        """The part made from these inputs, even by a build that was killed; else a new one."""
        digest = hashlib.sha256(repr((self._recipe, *map(_plain, inputs))).encode()).hexdigest()
        stem = f"{name}.{digest[:12]}"
        made = (path for path in self._folder.glob(f"{stem}.*") if is_whole(path) and usable(path))
        if (folder := next(made, None)) is None:
            folder = self._folder / f"{stem}.{uuid.uuid4().hex[:6]}"
            folder.mkdir(parents=True)
            write(folder)
            seal(folder)
            self.written.append(name)
        self.parts[name] = folder
        return folder

    def previous(self, name: str) -> Path | None:
        """The live build's part, for writing only what has changed since."""
        live = self._live
        if live and live.inputs.get("recipe") == self._recipe and live.has(name):
            return live.folder(name) if is_whole(live.folder(name)) else None
        return None

    def keep(self, names: Sequence[str]) -> None:
        """These parts of the live build go on as they are."""
        self.parts |= {name: part for name in names if (part := self.previous(name))}

    @contextmanager
    def switching(self, inputs: dict[str, Any], discard: Callable[[Path], None]) -> Iterator[None]:
        """Goes live when the block succeeds. `discard` hears of a part before it is deleted."""
        # A killed build's leftovers may be what filled the disk.
        self._delete(lambda path: not is_whole(path), discard)
        yield
        parts = {name: folder.name for name, folder in self.parts.items()}
        inputs = {"recipe": self._recipe} | inputs
        manifest = {"format": FORMAT_VERSION, "parts": parts, "inputs": inputs}
        replace_json(self._folder / MANIFEST, manifest)
        self._delete(lambda path: path not in self.parts.values(), discard)

    def _delete(self, unwanted: Callable[[Path], bool], discard: Callable[[Path], None]) -> None:
        # Requests in flight still read the build that was live until now.
        in_use = self._live.parts.values() if self._live else ()
        for folder in self._folder.glob("*.*.*"):
            if folder not in in_use and unwanted(folder):
                with suppress(SearchUnavailableError):
                    discard(folder)
                    shutil.rmtree(folder, ignore_errors=True)


def _plain(given: object) -> object:
    """A part stands for its name, so that a home can be moved."""
    return given.name if isinstance(given, Path) else given
