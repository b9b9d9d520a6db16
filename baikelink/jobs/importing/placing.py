"""Storing a dump's rows: new ones at once, and the others by what is stored already."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable

from baikelink.jobs.importing.packing import PackedBatch, PackedRow
from baikelink.jobs.importing.report import ImportReport
from indexer.article import Article, Side
from indexer.files import BadRow
from indexer.messages import Message
from indexer.store import Store
from indexer.store.collection import OTHER_ID, PackedArticle
from indexer.store.history import Import
from indexer.store.layers import Layer

_EXAMPLES = 5


class Placer(ABC):
    """Within one dump an article's first row counts, so importing it again changes nothing."""

    def __init__(self, store: Store, side: Side, report: ImportReport, made: Import) -> None:
        self._store, self._collection = store, store.collection(side)
        self._layers, self._owner = store.history.layers(side), made.id
        self._first_own_row = made.span(side).start
        self._report = report
        # The row at which each dump began.
        self.starts: list[int] = []
        # One byte for each row that was stored before this dump; later rows are its own.
        self._met = bytearray()
        self._counts: defaultdict[str, int] = defaultdict(int)
        self._examples: defaultdict[str, list[str]] = defaultdict(list)

    def place_all(self, batches: Iterable[PackedBatch]) -> None:
        dump = None
        for batch in batches:
            if batch.dump != dump:
                dump, self._met = batch.dump, bytearray(self._collection.last_row + 1)
                self.starts.append(len(self._met))
            self._place_batch(batch.rows)
        for what, count in self._counts.items():
            examples: object = self._examples[what]
            if count > _EXAMPLES:
                examples = Message("and_more", items=examples, count=count - _EXAMPLES)
            self._report.notice(Message(what, examples=examples))

    @abstractmethod
    def _place(self, row: PackedRow) -> None:
        """Stores, merges or passes over a row that may be a stored article."""

    def _place_batch(self, rows: list[PackedRow]) -> None:
        stored = self._collection.stored(row.article.id for row in rows)
        clues = [name for row in rows for name in (row.clue, (row.article.id, OTHER_ID)) if name]
        taken = self._collection.known_names(clues)
        new: list[PackedArticle] = []
        for row in rows:
            article = row.article
            number, record = stored.get(article.id, (0, b""))
            if record == article.record and not self._was_met(number):
                self._meet(number)
                self._layers.confirm([number] * (number < self._first_own_row), self._owner)
            elif record or row.clue in taken or (article.id, OTHER_ID) in taken:
                self._add(new)
                self._place(row)
            else:
                new.append(article)
            taken.update(article.names, [(article.id, OTHER_ID)])
        self._add(new)

    def _add(self, new: list[PackedArticle]) -> None:
        if new:
            self._report.read += len(new)
            self._report.changed += self._collection.add_packed(new)
            new.clear()

    def _update(self, number: int, old: Article, given: Article, article: Article) -> None:
        changed = self._collection.add([article])
        if number < self._first_own_row:
            self._layers.add(number, Layer(self._owner, given, old), article)
        if self._was_met(number):
            self._report.skipped += 1
        else:
            self._meet(number)
            self._report.changed += changed

    def _was_met(self, number: int) -> bool:
        return number >= len(self._met) or bool(self._met[number])

    def _meet(self, number: int) -> None:
        self._met[number] = 1
        self._report.read += 1

    def _repeat(self, row: PackedRow, *, differs: bool, is_lost: bool = False) -> None:
        """`is_lost`: the row is another thing than the earlier one, not a second copy of it."""
        if differs:
            reason = Message("repeated_row", id=row.article.id)
            self._report.bad_row(BadRow(row.file, row.line, reason), is_repeat=not is_lost)
        else:
            self._report.skipped += 1

    def _tell(self, what: str, example: str) -> None:
        self._counts[what] += 1
        if len(self._examples[what]) < _EXAMPLES:
            self._examples[what].append(example)
