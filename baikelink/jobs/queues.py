"""Review queues on disk. They never change, so every worker sees the same ones.

What has been decided is not kept here: it is read from the home's corrections.
"""

import json
import uuid
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path

from baikelink.jobs.sheets.titles import TITLE, read_titles
from indexer.problems import StorageError
from indexer.tables.columns import SeveralColumnsError
from indexer.tables.table import find_column
from webapp.uploads import Upload

FORMAT_VERSION = 1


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

    def add(self, upload: Upload, rows: int, titles: list[str]) -> Queue:
        created = datetime.now().isoformat(" ", "seconds")
        queue = Queue(
            str(uuid.uuid4()),
            created,
            upload.name,
            upload.column,
            rows,
            titles,
            encoding=upload.encoding,
        )
        draft = self._path(queue.id, "draft")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._path(queue.id, "upload").write_bytes(upload.content)
            draft.write_text(json.dumps(asdict(queue)), encoding="utf-8")
            draft.replace(self._path(queue.id, "json"))
        except OSError as error:
            raise StorageError(f"Cannot save the queue: {error.strerror}.") from error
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

    def upload(self, queue: Queue) -> Upload:
        content = self._path(queue.id, "upload").read_bytes()
        upload = Upload(queue.name, content, queue.column, encoding=queue.encoding)
        try:
            read_titles(upload.open(), upload.column)
        except SeveralColumnsError as error:
            # The queue was made when the best-known header won unasked.
            return replace(upload, column=find_column(error.columns, TITLE))
        return upload

    def remove(self, queue: Queue) -> None:
        for suffix in ("json", "upload"):
            self._path(queue.id, suffix).unlink(missing_ok=True)

    def _path(self, queue_id: str, suffix: str) -> Path:
        return self._folder / f"{queue_id}.{suffix}"
