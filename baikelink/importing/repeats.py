"""Rows of one dump that have the same id."""

from dataclasses import replace

from baikelink.importing.packing import PackedBatch
from baikelink.importing.report import ImportReport
from indexer.files import BadRow
from indexer.store.collection import Collection, PackedArticle, unpack


class RepeatFilter:
    """Keeps a dump's first row for each id, so that importing it again changes nothing.

    Entries that have only their title to go by are namesakes instead, numbered in order.
    """

    def __init__(self, collection: Collection, report: ImportReport) -> None:
        self._collection = collection
        self._report = report
        self._dump = -1
        # One byte for each row that was stored before this dump; later rows are its own.
        self._met = bytearray()
        self._namesakes: dict[str, set[int]] = {}

    def first_of_each(self, batch: PackedBatch) -> list[PackedArticle]:
        if batch.dump != self._dump:
            self._dump, self._namesakes = batch.dump, {}
            self._met = bytearray(len(self._collection) + 1)
        stored = self._collection.stored(row.article.id for row in batch.rows)
        records = {key: record for key, (row, record) in stored.items() if self._meet(row)}
        kept = []
        for file, line, article, may_be_namesake in batch.rows:
            if article.id not in records:
                records[article.id] = article.record
                kept.append(article)
            elif records[article.id] == article.record or self._is_known_namesake(article):
                self._report.skipped += 1
            elif may_be_namesake:
                kept.append(self._numbered(article))
            else:
                reason = f"an earlier row already gave {article.id!r} other content, and is kept"
                self._report.bad_row(BadRow(file, line, reason))
        return kept

    def _meet(self, row: int) -> bool:
        """Whether this dump had met the row before."""
        if row >= len(self._met):
            return True
        met, self._met[row] = self._met[row], 1
        return bool(met)

    def _is_known_namesake(self, article: PackedArticle) -> bool:
        return hash(article.record) in self._namesakes.get(article.id, ())

    def _numbered(self, article: PackedArticle) -> PackedArticle:
        others = self._namesakes.setdefault(article.id, set())
        others.add(hash(article.record))
        identifier = f"{article.id}-{len(others) + 1}"
        return self._collection.pack(replace(unpack(article.record), id=identifier))
