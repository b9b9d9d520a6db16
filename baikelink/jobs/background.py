"""A change to the home with its build, in a process of its own, which any worker can watch."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import IO, Any, Literal

import msgspec
from filelock import FileLock, Timeout

from baikelink.home.folder import Home
from baikelink.home.sealing import replace_json
from baikelink.home.settings import Settings
from baikelink.jobs.building import build_home
from baikelink.jobs.importing.history import remove_import
from baikelink.jobs.importing.running import ImportKind, ImportResult, Wanted, run_import
from indexer import progress
from indexer.dumps.field_map import parse_field_map
from indexer.messages import Message, from_data, to_data
from indexer.problems import BaikelinkError, StorageError

_STATE, _LOCK, _FILES = "state.json", "running.lock", "files"
_STARTING_SECONDS, _KEPT_SECONDS = 60, 7 * 24 * 60 * 60
_BETWEEN_REPORTS = 0.3
_SHOWN_ROWS, _SHOWN_NAMES, _NAME_BYTES = 20, 10, 200

Phase = Literal["starting", "downloading", "importing", "removing", "building", "done", "failed"]


class Task(msgspec.Struct):
    """It imports the uploaded files, or else downloads language links or removes an import.

    `share` is of the present step. `said` has its notices and errors, as data.
    """

    kind: ImportKind = "langlinks"
    names: list[str] = msgspec.field(default_factory=list)
    field_map: str = ""
    encoding: str = ""
    removing: str = ""
    phase: Phase = "starting"
    share: float = 0
    counts: dict[str, int] = msgspec.field(default_factory=dict)
    said: list[Any] = msgspec.field(default_factory=list)

    @property
    def messages(self) -> list[str]:
        return list(map(from_data, self.said))


class Tasks:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._folder = settings, settings.home / "tasks"

    def start(self, task: Task, uploads: Iterable[tuple[str, IO[bytes]]] = ()) -> str:
        """Takes each upload with its path in the folder that was chosen. Returns the task's id."""
        folder = self._folder / str(uuid.uuid4())
        try:
            self._forget_old()
            folder.mkdir(parents=True)
            task.names = [_save(folder / _FILES, *upload) for upload in uploads][:_SHOWN_NAMES]
            replace_json(folder / _STATE, msgspec.to_builtins(task))
        except OSError as error:
            shutil.rmtree(folder, ignore_errors=True)
            raise StorageError("upload_not_kept", cause=error.strerror) from error
        settings = self._settings
        given = {"BAIKELINK_HOME": str(settings.home), "BAIKELINK_SEARCH_URL": settings.search_url}
        given["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
        command = [sys.executable, "-m", __name__, str(folder)]
        process = subprocess.Popen(command, env=os.environ | given, start_new_session=True)
        threading.Thread(target=process.wait, daemon=True).start()
        return folder.name

    def get(self, identifier: uuid.UUID) -> Task | None:
        folder = self._folder / str(identifier)
        with suppress(OSError, msgspec.DecodeError):
            is_running, task = _is_running(folder), _read(folder)
            is_new = task.phase == "starting" and _age(folder) < _STARTING_SECONDS
            if not (is_running or is_new or task.phase in ("done", "failed")):
                task.phase, task.said = "failed", [*task.said, to_data(Message("task_stopped"))]
            return task
        return None

    def _forget_old(self) -> None:
        for folder in self._folder.glob("*"):
            if _age(folder) > _KEPT_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


def _save(files: Path, name: str, stream: IO[bytes]) -> str:
    """An entry may be named by its file or its folder, so both names are kept."""
    given = PurePosixPath(name.replace("\\", "/").replace("\0", "").replace(":", "：")).parts
    parts = [part.encode()[-_NAME_BYTES:].decode(errors="ignore") for part in given[-2:]]
    path = files.joinpath(*[part for part in parts if part.strip("./")] or ["upload"])
    if path.exists() or path.parent.is_file():
        path = files / uuid.uuid4().hex / path.relative_to(files)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        shutil.copyfileobj(stream, file)
    return name


def _read(folder: Path) -> Task:
    return msgspec.convert(json.loads((folder / _STATE).read_bytes()), Task)


def _age(folder: Path) -> float:
    return time.time() - folder.stat().st_mtime


def _is_running(folder: Path) -> bool:
    with suppress(Timeout), FileLock(folder / _LOCK, blocking=False):
        return False
    return True


class _Runner:
    def __init__(self, folder: Path) -> None:
        self._folder, self._task, self._reported = folder, _read(folder), 0.0
        self._home = Home(Settings.from_environment(online=False))

    def run(self) -> None:
        with FileLock(self._folder / _LOCK), progress.listening(self._step):
            try:
                self._change()
                if not self._home.on_starter:
                    self._report("building")
                    build_home(self._home)
                self._report("done")
            except (BaikelinkError, OSError) as error:
                self._say([getattr(error, "message", str(error))])
                self._report("failed")
            finally:
                shutil.rmtree(self._folder / _FILES, ignore_errors=True)

    def _change(self) -> None:
        task = self._task
        if task.removing:
            self._report("removing")
            remove_import(self._home, task.removing)
        elif task.names:
            self._report("importing")
            # Messages then name the files as the user does.
            os.chdir(self._folder / _FILES)
            field_map = parse_field_map(task.field_map)
            wanted = Wanted(task.kind, [Path()], task.encoding or None, field_map, None, task.names)
            self._count(run_import(self._home, wanted))
        else:
            from baikelink.jobs.importing.downloads import download_langlinks

            self._report("downloading")
            self._count(download_langlinks(self._home))
        os.chdir(self._folder)

    def _count(self, result: ImportResult) -> None:
        self._task.counts = {
            "read": result["read"],
            "changed": result["changed"],
            "skipped": result["skipped"],
            "bad": result["bad"],
        }
        bad = (Message("in_file", **row) for row in result["bad_rows"][:_SHOWN_ROWS])
        self._say([*result["errors"], *result["notices"], *bad])

    def _say(self, messages: Iterable[str]) -> None:
        self._task.said += map(to_data, messages)

    def _report(self, phase: Phase, share: float = 0) -> None:
        self._task.phase, self._task.share, self._reported = phase, share, time.monotonic()
        replace_json(self._folder / _STATE, msgspec.to_builtins(self._task))

    @contextmanager
    def _step(self, step: progress.Step) -> Iterator[Callable[[float], None]]:
        done = 0.0

        def advance(amount: float) -> None:
            nonlocal done
            done += amount
            if step.total and time.monotonic() > self._reported + _BETWEEN_REPORTS:
                self._report(self._task.phase, min(done / step.total, 1))

        yield advance


if __name__ == "__main__":
    _Runner(Path(sys.argv[1])).run()
