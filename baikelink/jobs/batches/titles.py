"""A batch of titles."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from baikelink.home.linkers import Linkers
from baikelink.jobs.batches.ledger import Item, Ledger
from baikelink.jobs.batches.pieces import Piece
from baikelink.jobs.batches.runner import Link
from baikelink.jobs.exports import Outputs, is_json_lines
from baikelink.jobs.sheets.titles import (
    SHOWN_CANDIDATES,
    link_rows,
    read_titles,
    result_rows,
    title_and_error,
)
from clal.results import Direction, LinkResult
from indexer import progress
from indexer.files import InputFile
from indexer.tables.cells import json_cell


class TitleJob:
    chunk_rows = 128
    context_rows = 0
    asks_services = True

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
            title, error = title_and_error(row, column)
            yield Item({"title": title, "cells": row.cells, "error": error})

    def notices(self, linkers: Linkers) -> list[str]:
        return linkers.title_notices()

    def write(self, ledger: Ledger, columns: list[str], outputs: Outputs) -> Counter[str]:
        output, column = self.outputs[0], self.table.keys[0]
        statuses: Counter[str] = Counter()

        def linked() -> Iterator[tuple[dict[str, object], LinkResult]]:
            for entry in progress.track(ledger.entries(), "Writing", ledger.total):
                statuses[entry.result["status"]] += 1
                yield entry.data["cells"], entry.result

        if is_json_lines(output):
            records = (
                {**result, "input": {n: json_cell(cells[n]) for n in cells if n != column}}
                for cells, result in linked()
            )
            outputs.records(output, records)
        else:
            outputs.table(output, result_rows(columns, column, linked()))
        return statuses


def _link(
    direction: Direction | None, limit: int, linkers: Linkers, piece: Piece
) -> list[LinkResult]:
    rows = [(entry.data["title"], entry.data["error"]) for entry in piece.entries]
    return list(link_rows(linkers.articles, rows, limit, direction))
