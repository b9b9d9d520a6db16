"""Review queues on disk, so that every worker sees the same ones."""

import hashlib
import io
import json
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock

from baikelink.home.linkers import Linkers
from baikelink.home.sealing import replace_json
from baikelink.jobs.importing.link_rows import LinkReader
from baikelink.jobs.importing.links import scoped, store_said
from baikelink.jobs.importing.report import ImportReport
from baikelink.jobs.queues.queue import FORMAT_VERSION, Queue, items_of
from baikelink.jobs.queues.reviewers import Reviewers
from baikelink.jobs.sheets.title_tables import TITLE, title_table
from baikelink.jobs.sheets.titles import TitleSheet
from indexer.files import InputFile
from indexer.messages import Message
from indexer.problems import StorageError
from indexer.tables import write_table
from indexer.tables.columns import SeveralColumnsError
from indexer.tables.table import find_column

# Gives a message in each of a front's languages.
Word = Callable[[str], dict[str, str]]


class Queues:
    def __init__(self, folder: Path, get_linkers: Callable[[], Linkers], word: Word) -> None:
        self._folder, self._get_linkers, self._word = folder, get_linkers, word

    def add(self, file: InputFile, column: str | None, notes: Sequence[str] = ()) -> Queue:
        """Links an upload and keeps it. The same one again is the same queue, until a new build."""
        sheet, linkers = TitleSheet(file, column, stored_first=True), self._get_linkers()
        assert isinstance(file.content, bytes)
        asked = ascii([file.name, column, file.encoding, linkers.fingerprint()]).encode()
        queue_id = str(uuid.UUID(bytes=hashlib.sha256(asked + file.content).digest()[:16]))
        with self._writing(), FileLock(self._path(queue_id, "lock")):
            if queue := self.get(queue_id):
                return queue
            linked = sheet.link_whole(self._get_linkers)
            errors = [answer["error"] for _, answer in linked.rows if "error" in answer]
            notes = [*notes, *sheet.table.notes, *_take_filled_cells(linkers, sheet)]
            notes += (
                [Message("rows_left_out", count=len(errors), first=errors[0])] if errors else []
            )
            created = datetime.now().isoformat(" ", "seconds")
            fields = queue_id, created, file.name, column, file.encoding, len(linked.rows)
            changed = {row.number for row in sheet.table if sheet.layout.change(row)}
            items = items_of(linkers, linked.rows, changed=changed)
            queue = Queue(*fields, *items, list(map(self._word, notes)))
            self._path(queue_id, "upload").write_bytes(file.content)
            replace_json(self._path(queue_id, "json"), msgspec.to_builtins(queue))
        return queue

    def add_changed(self, output: Path, column: str | None) -> Queue | None:
        """A queue of only the rows that a compared output marks. None if it marks none."""
        sheet = TitleSheet(InputFile(output), column)
        changed = [list(row.cells.values()) for row in sheet.table if sheet.layout.change(row)]
        write_table(stream := io.BytesIO(), "csv", [sheet.table.columns, *changed])
        file = InputFile(stream.getvalue(), "utf-8", f"{output.stem}-changed.csv")
        return self.add(file, column) if changed else None

    def get(self, queue_id: str) -> Queue | None:
        """None also for a file that is damaged or from a newer version."""
        try:
            record = json.loads(self._path(queue_id, "json").read_bytes())
            if record["format"] == 1:
                return self._migrated(record)
            return msgspec.convert(record, Queue) if record["format"] == FORMAT_VERSION else None
        except (OSError, ValueError, TypeError, KeyError):
            return None

    def newest_first(self) -> list[Queue]:
        queues = filter(None, (self.get(path.stem) for path in self._folder.glob("*.json")))
        return sorted(queues, key=lambda queue: queue.created, reverse=True)

    def table(self, queue: Queue) -> Iterator[list[Any]]:
        """The whole sheet, linked afresh, with every decision in `confirmed`."""
        sheet = self._sheet(queue.id, queue.name, queue.column, queue.encoding)
        linked = sheet.link_whole(self._get_linkers)
        return title_table(linked.columns, sheet.title_column, linked.rows)

    @contextmanager
    def reviewers(self, queue: Queue) -> Iterator[Reviewers]:
        """Held by one request at a time."""
        path = self._path(queue.id, "reviewers")
        with self._writing(), FileLock(self._path(queue.id, "lock")):
            yield (reviewers := Reviewers.read(path))
            reviewers.write(path)

    def remove(self, queue: Queue) -> None:
        for suffix in ("json", "upload", "reviewers", "lock"):
            self._path(queue.id, suffix).unlink(missing_ok=True)

    def _migrated(self, old: dict[str, Any]) -> Queue:
        """Format 1 listed titles and not rows. Those titles stay among the doubtful ones."""
        reading = old["name"], old["column"], old.get("encoding")
        linked = self._sheet(old["id"], *reading).link_whole(self._get_linkers)
        items = items_of(self._get_linkers(), linked.rows, set(old["titles"]))
        queue = Queue(old["id"], old["created"], *reading, old["rows"], *items, [])
        with self._writing(), FileLock(self._path(queue.id, "lock")):
            replace_json(self._path(queue.id, "json"), msgspec.to_builtins(queue))
        return queue

    def _sheet(
        self, queue_id: str, name: str, column: str | None, encoding: str | None
    ) -> TitleSheet:
        file = InputFile(self._path(queue_id, "upload").read_bytes(), encoding, name)
        try:
            return TitleSheet(file, column, stored_first=True)
        except SeveralColumnsError as error:
            # The queue was made when the best-known header won unasked.
            return TitleSheet(file, find_column(error.columns, TITLE), stored_first=True)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            yield
        except OSError as error:
            raise StorageError("queue_not_saved", cause=error.strerror) from error

    def _path(self, queue_id: str, suffix: str) -> Path:
        return self._folder / f"{queue_id}.{suffix}"


def _take_filled_cells(linkers: Linkers, sheet: TitleSheet) -> list[str]:
    """They become corrections, except where the home has a decision of its own."""
    if not sheet.layout.ours:
        return []
    store, report = linkers.store, ImportReport(lambda _row: None)
    rows = LinkReader(store, report.bad_row, report.notice).said_in(sheet.table, sheet.title_column)
    said = [each._replace(is_copy=True) for each in scoped(store, list(rows), report)]
    store_said(store, said, report)
    taken = [Message("cells_taken", count=report.changed)] if report.changed else []
    unread = [
        Message("cells_unread", count=report.bad, first=row.message) for row in report.bad_rows[:1]
    ]
    return [*taken, *unread, *report.all_notices]
