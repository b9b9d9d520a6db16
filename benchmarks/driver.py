"""Runs the real commands in processes of their own, and measures them from outside."""

import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from indexer.limits import MEGABYTE

_SAMPLE_SECONDS = 0.5


class Usage(NamedTuple):
    seconds: float
    peak_mb: int
    output: str

    def figures(self) -> dict[str, float]:
        return {"seconds": round(self.seconds, 2), "peak_mb": self.peak_mb}


class Server(NamedTuple):
    url: str
    process: psutil.Process


@dataclass(frozen=True)
class Baikelink:
    """The command line on one home, with none of the caller's BAIKELINK_* settings."""

    home: Path
    search_url: str = ""

    def start(self, *arguments: object, **options: Any) -> "subprocess.Popen[str]":
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("BAIKELINK_") or name.startswith("BAIKELINK_SEARCH_")
        }
        environment |= {"BAIKELINK_HOME": str(self.home), "BAIKELINK_SEARCH_URL": self.search_url}
        command = [sys.executable, "-m", "baikelink", *map(str, arguments)]
        checkout = Path(__file__).parents[1]
        return subprocess.Popen(command, cwd=checkout, env=environment, encoding="utf-8", **options)

    def run(self, *arguments: object) -> Usage:
        """Raises unless the command succeeds."""
        started = time.perf_counter()
        process = self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        with _sampling(psutil.Process(process.pid)) as samples:
            output, errors = process.communicate()
            seconds = time.perf_counter() - started
        if process.returncode:
            raise RuntimeError(f"{arguments} exited with {process.returncode}: {errors}")
        return Usage(seconds, max(samples, default=0) // MEGABYTE, output)

    @contextmanager
    def serving(self, *options: object) -> Iterator[Server]:
        command = ("serve", "--port", 0, *options)
        with (
            tempfile.TemporaryFile("w+") as log,
            self.start(*command, stdout=subprocess.PIPE, stderr=log) as process,
        ):
            try:
                if not (url := re.search(r"http://[\d.:]+", next(process.stdout or iter(()), ""))):
                    log.seek(0)
                    raise RuntimeError(f"The server did not start: {log.read()}")
                yield Server(url[0], psutil.Process(process.pid))
            finally:
                process.terminate()


@contextmanager
def _sampling(process: psutil.Process) -> Iterator[list[int]]:
    """Samples the memory of a process and its workers, with shared pages counted once."""
    samples: list[int] = []
    finished = threading.Event()

    def sample() -> None:
        while not finished.wait(_SAMPLE_SECONDS):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                memory = [member.memory_full_info() for member in family]
                samples.append(sum(getattr(held, "pss", held.uss) for held in memory))

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        finished.set()
