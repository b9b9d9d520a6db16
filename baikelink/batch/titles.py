"""A batch of titles."""

import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from baikelink.batch.ledger import Item, Ledger
from baikelink.batch.outputs import is_json_lines, save_records, save_table
from baikelink.batch.pieces import Piece
from baikelink.batch.runner import Link, Notify
from baikelink.linkers import Linkers
from clal.results import Direction, LinkResult, error_result
from clal.sheets import CONFIRMED, SHOWN_CANDIDATES, read_titles, result_rows
from indexer import progress
from indexer.errors import InputError
from indexer.files import InputFile
from indexer.tables import read_table


class TitleJob:
    chunk_rows = 128
    context_rows = 0

    def __init__(
        self,
        source: Path,
        output: Path,
        *,
        column: str | None = None,
        encoding: str | None = None,
        direction: Direction | None = None,
        limit: int = 10,
    ) -> None:
        self.table = read_titles(InputFile(source, encoding), column)
        self.columns = self.table.columns
        self.source = source
        self.outputs = [output]
        if not is_json_lines(output):
            limit = min(limit, SHOWN_CANDIDATES)
        self.options: list[object] = ["titles", source.suffixes, column, encoding, direction, limit]
        self.link: Link = partial(_link, direction, limit)

    def items(self) -> Iterator[Item]:
        column = self.table.keys[0]
        for row in self.table:
            error = row.error
            if isinstance(row.cells.get(column), list | dict | bool):
                error = "the title must be text"
            error = error and f"Line {row.number}: {error}."
            yield Item({"title": row.text(column), "cells": row.cells, "error": error})

    def write(self, ledger: Ledger, columns: list[str], notify: Notify) -> Counter[str]:
        output, column = self.outputs[0], self.table.keys[0]
        statuses: Counter[str] = Counter()

        def linked() -> Iterator[tuple[dict[str, object], LinkResult]]:
            for entry in progress.track(ledger.entries(), "Writing", ledger.total):
                statuses[entry.result["status"]] += 1
                yield entry.data["cells"], entry.result

        if is_json_lines(output):
            records = (
                {**result, "input": {name: cells[name] for name in cells if name != column}}
                for cells, result in linked()
            )
            save_records(output, records)
        else:
            _keep_corrections(output, notify)
            save_table(output, result_rows(columns, column, linked()))
        return statuses


def _link(
    direction: Direction | None, limit: int, linkers: Linkers, piece: Piece
) -> list[LinkResult]:
    rows = [entry.data for entry in piece.entries]
    titles = [row["title"] for row in rows if not row["error"]]
    results = iter(linkers.articles.link_many(titles, limit=limit, direction=direction))
    return [
        error_result(row["title"], row["error"]) if row["error"] else next(results) for row in rows
    ]


def _keep_corrections(output: Path, notify: Notify) -> None:
    """Running a batch again must not wipe out what was typed into its last output."""
    with suppress(InputError):  # There is no last output, or it is not a table.
        old = read_table(InputFile(output))
        column = old.find_added(CONFIRMED)
        if column and any(row.text(column) for row in old):
            names = (output.with_stem(f"{output.stem}.reviewed-{number}") for number in count(1))
            copy = shutil.copyfile(output, next(name for name in names if not name.exists()))
            notify(f"The last output has `{column}` filled in, so it is kept as {copy}.")
