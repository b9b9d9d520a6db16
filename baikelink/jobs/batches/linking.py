"""Filling a ledger with answers from one build, and keeping them up with the corrections."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from baikelink.home.linkers import Linkers
from baikelink.jobs.batches.ledger import Ledger, Result
from baikelink.jobs.batches.pieces import Work, split_work
from baikelink.jobs.exports import encode
from baikelink.jobs.sheets.rows import Piece, Sheet

_LEDGER_FORMAT = 7


def identity_of(sheet: Sheet[Any, Any], linkers: Linkers, *more: object) -> str:
    """What a ledger's answers are valid for. Corrections are no part of it."""
    reading = [_LEDGER_FORMAT, sheet.files[0].encoding, sheet.options]
    return ascii([*reading, linkers.fingerprint(), *more])


def chunks_left(sheet: Sheet[Any, Any], ledger: Ledger) -> Iterator[list[Work]]:
    return split_work(ledger, sheet.chunk_rows, sheet.context_rows)


def link_chunk(
    linkers: Linkers, link: Callable[[Linkers, Piece[Any]], list[Any]], chunk: Iterable[Work]
) -> list[Result]:
    return [
        Result(number, encode(answer), "degraded" in answer)
        for numbers, piece in chunk
        for number, answer in zip(numbers, link(linkers, piece), strict=True)
    ]


def forget_corrected(sheet: Sheet[Any, Any], ledger: Ledger, linkers: Linkers) -> None:
    """Drops the answers that corrections may have changed since the ledger last looked."""
    corrections = linkers.store.corrections
    if (revision := corrections.revision) != ledger.corrections:
        changed = corrections.changed_since(ledger.corrections)
        ledger.forget(sheet.outdated_by(changed), sheet.context_rows, revision)
