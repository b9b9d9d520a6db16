"""The one runner for titles and comments: store the rows, link what is left, write the output."""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, Protocol

from baikelink.home.folder import Home
from baikelink.home.linkers import Linkers
from baikelink.home.settings import Settings
from baikelink.jobs.batches.ledger import Item, Ledger, Result, open_ledger
from baikelink.jobs.batches.pieces import Piece, split_work
from baikelink.jobs.exports import Notify, Outputs, check_output, encode, saving
from indexer import progress
from indexer.parallel import parallel_map
from indexer.problems import InputError
from indexer.tables import Table
from indexer.tables.table import all_columns

_LEDGER_FORMAT = 2

Link = Callable[[Linkers, Piece], Sequence[Any]]


class Job(Protocol):
    """What differs between titles and comments. `link` travels to worker processes."""

    source: Path
    table: Table
    columns: list[str]
    outputs: list[Path]
    options: list[object]
    chunk_rows: int
    context_rows: int
    link: Link
    asks_services: bool

    def items(self) -> Iterator[Item]: ...

    def notices(self, linkers: Linkers) -> list[str]: ...

    def write(self, ledger: Ledger, columns: list[str], outputs: Outputs) -> Counter[str]:
        """Writes the outputs, and returns how many rows have each status."""


def run_batch(settings: Settings, job: Job, notify: Notify) -> Counter[str]:
    """Goes on from an interrupted run, unless the input, the options or the home have changed."""
    _check_outputs(job)
    for note in job.table.notes:
        notify(note)
    settings = replace(settings, online=settings.online and job.asks_services, patient=True)
    home = _home(settings, os.getpid())
    with open_ledger(job.outputs[0]) as ledger:
        for notice in job.notices(home.linkers()):
            notify(notice)
        ledger.forget_retries()
        with job.source.open("rb") as stream:
            digest = hashlib.file_digest(stream, "sha256").hexdigest()
        while True:
            fingerprint = home.fingerprint()
            identity = ascii([_LEDGER_FORMAT, digest, job.options, fingerprint])
            if ledger.identity != identity:
                if ledger.identity:
                    notify("The input, the options or the home have changed, so starting again.")
                ledger.restart(identity, progress.track(job.items(), "Reading"))
            elif ledger.finished:
                notify(f"Resuming after {ledger.finished:,} of {ledger.total:,} rows.")
            if _link_rest(home, fingerprint, job, ledger):
                break
        with saving(home.folder, notify) as outputs:
            statuses = job.write(ledger, _columns(job, ledger, notify), outputs)
        if ledger.retries:
            notify(
                f"An online service failed for {ledger.retries:,} of the rows, which have the "
                "status `error`. Run the same command again to link only those."
            )
        return statuses


def _link_rest(home: Home, fingerprint: str, job: Job, ledger: Ledger) -> bool:
    """False if the home changed meanwhile: its answers must not mix with the earlier ones."""
    chunks = split_work(ledger, job.chunk_rows, job.context_rows)
    work = partial(_link_chunk, home.settings, job.link)
    # Each process would use up the whole of Wikipedia's and Google's rate limits.
    spread = map if home.settings.online else parallel_map
    with progress.task("Linking", ledger.total) as advance:
        advance(ledger.finished)
        for results in spread(work, chunks):
            if home.fingerprint() != fingerprint:
                return False
            ledger.save(results)
            advance(len(results))
    return True


def _columns(job: Job, ledger: Ledger, notify: Notify) -> list[str]:
    cells = (entry.data["cells"] for entry in ledger.entries(with_results=False))
    columns = all_columns(job.columns, cells)
    if len(columns) > len(job.columns) and not job.table.is_json:
        notify(f"Some rows have cells beyond the header, kept as {columns[-1]!r}.")
    return columns


def _link_chunk(settings: Settings, link: Link, chunk: list[Piece]) -> list[Result]:
    linkers = _home(settings, os.getpid()).linkers()
    return [
        Result(entry.number, encode(result), "degraded" in result)
        for piece in chunk
        for entry, result in zip(piece.entries[piece.wanted], link(linkers, piece), strict=True)
    ]


@cache
def _home(settings: Settings, _process: int) -> Home:
    """One for each process: a forked worker must not share its parent's connections."""
    return Home(settings)


def _check_outputs(job: Job) -> None:
    for output in job.outputs:
        check_output(output)
        if output.exists() and output.samefile(job.source):
            raise InputError(f"Writing {output} would replace the input. Choose another name.")
    if len({output.resolve() for output in job.outputs}) < len(job.outputs):
        raise InputError("The two outputs need different names.")
