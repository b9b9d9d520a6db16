"""Review queues on disk. They never change, so every worker sees the same ones.

What has been decided is not kept here: it is read from the home's corrections.
"""

import json
import uuid
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from baikelink.home.linkers import Linkers
from baikelink.jobs.corrections import as_cell, correction_title, decided
from baikelink.jobs.sheets.title_tables import TITLE, title_table
from baikelink.jobs.sheets.titles import TitleSheet
from clal.results import LinkResult
from indexer.files import InputFile
from indexer.problems import StorageError
from indexer.tables.columns import SeveralColumnsError
from indexer.tables.table import find_column

FORMAT_VERSION = 1
# In the order in which a reviewer's time pays best.
_DOUBTFUL = ("review", "ambiguous", "no_match")


@dataclass(frozen=True)
class Queue:
    """`titles` are the doubtful ones among the upload's `rows`."""

    id: str
    created: str
    name: str
    column: str | None
    rows: int
    titles: list[str]
    format: int = FORMAT_VERSION
    encoding: str | None = None


class Queues:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, get_linkers: Callable[[], Linkers], sheet: TitleSheet) -> Queue:
        """Links an uploaded sheet, and keeps it with its doubtful titles."""
        results = [result for _, result in sheet.link_whole(get_linkers).rows]
        file, titles = sheet.file, _doubtful(get_linkers(), results)
        assert isinstance(file.content, bytes)
        queue = Queue(
            id=str(uuid.uuid4()),
            created=datetime.now().isoformat(" ", "seconds"),
            name=file.name,
            column=sheet.asked_column,
            rows=len(results),
            titles=titles,
            encoding=file.encoding,
        )
        draft = self._path(queue.id, "draft")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._path(queue.id, "upload").write_bytes(file.content)
            draft.write_text(json.dumps(asdict(queue)), encoding="utf-8")
            draft.replace(self._path(queue.id, "json"))
        except OSError as error:
            raise StorageError("queue_not_saved", cause=error.strerror) from error
        return queue

    def get(self, queue_id: str) -> Queue | None:
        """None also for a file that is damaged or from a newer version."""
        try:
            queue = Queue(**json.loads(self._path(queue_id, "json").read_bytes()))
        except (OSError, ValueError, TypeError):
            return None
        return queue if queue.format == FORMAT_VERSION else None

    def newest_first(self) -> list[Queue]:
        queues = filter(None, (self.get(path.stem) for path in self._folder.glob("*.json")))
        return sorted(queues, key=lambda queue: queue.created, reverse=True)

    def table(self, linkers: Linkers, queue: Queue) -> Iterator[list[Any]]:
        """The whole sheet, linked afresh, with the decisions in `confirmed` for another home."""
        sheet, decisions = self._sheet(queue), decided(linkers.store, queue.titles)

        def confirmed(result: LinkResult) -> str:
            ids = decisions.get(correction_title(linkers, result))
            return "" if ids is None else as_cell(ids)

        linked = sheet.link_whole(lambda: linkers)
        return title_table(linked.columns, sheet.title_column, linked.rows, confirmed)

    def remove(self, queue: Queue) -> None:
        for suffix in ("json", "upload"):
            self._path(queue.id, suffix).unlink(missing_ok=True)

    def _sheet(self, queue: Queue) -> TitleSheet:
        file = InputFile(self._path(queue.id, "upload").read_bytes(), queue.encoding, queue.name)
        try:
            return TitleSheet(file, queue.column)
        except SeveralColumnsError as error:
            # The queue was made when the best-known header won unasked.
            return TitleSheet(file, find_column(error.columns, TITLE))

    def _path(self, queue_id: str, suffix: str) -> Path:
        return self._folder / f"{queue_id}.{suffix}"


def _doubtful(linkers: Linkers, results: list[LinkResult]) -> list[str]:
    likeliest = sorted(
        results, key=lambda r: -max((c["score"] for c in r["candidates"]), default=0)
    )
    titles = (
        correction_title(linkers, result)
        for status in _DOUBTFUL
        for result in likeliest
        if (result["status"], result["source"], result["direction"]) == (status, "ranker", "en-zh")
    )
    return list(dict.fromkeys(titles))
