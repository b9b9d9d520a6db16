"""The one runner for titles and comments: store the rows, link what is left, write the output."""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from baikelink.home.folder import Home, Pin
from baikelink.home.linkers import Linkers
from baikelink.home.settings import Settings
from baikelink.jobs.batches.ledger import Ledger, Result, open_ledger
from baikelink.jobs.batches.linking import chunks_left, forget_corrected, identity_of, link_chunk
from baikelink.jobs.batches.pieces import Work
from baikelink.jobs.exports import Notify, Outputs, check_output, saving
from baikelink.jobs.sheets.rows import Piece, Sheet
from indexer import progress
from indexer.messages import Message
from indexer.parallel import parallel_map
from indexer.problems import InputError
from indexer.tables.table import all_columns

Write = Callable[[Ledger, list[str], Outputs], None]


class Summary(NamedTuple):
    """`counts` are what else is worth counting in this kind of batch."""

    statuses: dict[str, int]
    outputs: list[Path]
    counts: Mapping[str, Any] = MappingProxyType({})


def run_batch(
    settings: Settings,
    sheet: Sheet[Any, Any],
    paths: list[Path],
    write: Write,
    notify: Notify,
) -> Summary:
    """Keeps to the build that it began with, and resumes unless that or the input has changed."""
    sources = [Path(file.name) for file in sheet.files]
    _check_outputs(sources, paths)
    for note in sheet.notes:
        notify(note)
    settings = replace(settings, online=settings.online and sheet.asks_services, patient=True)
    with open_ledger(paths[0]) as ledger:
        pin = Home(settings).pin()
        linkers = _pinned(pin, os.getpid())
        for notice in sheet.notices(linkers):
            notify(notice)
        ledger.forget_retries()
        if ledger.identity != (identity := identity_of(sheet, linkers, *map(_content, sources))):
            if ledger.identity:
                notify(Message("starting_again"))
            rows = progress.track(sheet, "reading")
            ledger.restart(identity, rows, linkers.store.corrections.revision)
        elif ledger.finished:
            notify(Message("resuming", finished=ledger.finished, total=ledger.total))
        _link_rest(pin, sheet, ledger)
        # Once only, or a busy reviewer would keep the run from ever ending.
        forget_corrected(sheet, ledger, linkers)
        _link_rest(pin, sheet, ledger)
        with saving(settings.home, notify) as outputs:
            write(ledger, _columns(sheet, ledger, notify), outputs)
        if ledger.retries:
            notify(Message("rows_to_retry", retries=ledger.retries))
        found = Counter(map(sheet.status, ledger.answers()))
        return Summary({status: found[status] for status in sheet.statuses}, paths)


def _link_rest(pin: Pin, sheet: Sheet[Any, Any], ledger: Ledger) -> None:
    if (finished := ledger.finished) == ledger.total:
        return
    # Each process would use up the whole of Wikipedia's and Google's rate limits.
    spread = map if pin.settings.online else parallel_map
    with progress.task("linking", ledger.total) as advance:
        advance(finished)
        for results in spread(partial(_link_chunk, pin, sheet.link), chunks_left(sheet, ledger)):
            ledger.save(results)
            advance(len(results))


def _columns(sheet: Sheet[Any, Any], ledger: Ledger, notify: Notify) -> list[str]:
    columns = all_columns(sheet.columns, (stored.row.cells for stored in ledger.rows()))
    if len(columns) > len(sheet.columns) and not sheet.is_json:
        notify(Message("extra_cells", column=columns[-1]))
    return columns


def _link_chunk(
    pin: Pin, link: Callable[[Linkers, Piece[Any]], list[Any]], chunk: list[Work]
) -> list[Result]:
    return link_chunk(_pinned(pin, os.getpid()), link, chunk)


@lru_cache(2)
def _pinned(pin: Pin, _process: int) -> Linkers:
    """One for each process: a forked worker must not share its parent's connections."""
    return pin.open()


def _content(source: Path) -> tuple[str, str]:
    with source.open("rb") as stream:
        return source.name, hashlib.file_digest(stream, "sha256").hexdigest()


def _check_outputs(sources: list[Path], paths: list[Path]) -> None:
    for output in paths:
        check_output(output)
        if output.exists() and any(map(output.samefile, sources)):
            raise InputError("output_is_input", output=output)
    if len({output.resolve() for output in paths}) < len(paths):
        raise InputError("same_outputs")
