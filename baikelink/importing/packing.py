"""The part of an import that worker processes do: rows in, articles ready to store out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from indexer.article import Article
from indexer.dumps.dump import Row
from indexer.dumps.identity import has_only_a_title, stable_id
from indexer.errors import InputError
from indexer.files import BadRow
from indexer.store.collection import Collection, PackedArticle
from indexer.text import has_chinese

_JOB_ROWS = 2000
_JOB_CHARACTERS = 1_000_000


class Job(NamedTuple):
    """Rows of one dump. `dump` tells it from the other dumps of the same command."""

    dump: int
    collection: Collection
    convert: Callable[[Any], list[Article]]
    rows: list[Row]


class PackedRow(NamedTuple):
    file: str
    line: int
    article: PackedArticle
    may_be_namesake: bool


@dataclass
class PackedBatch:
    dump: int
    rows: list[PackedRow] = field(default_factory=list)
    bad_rows: list[BadRow] = field(default_factory=list)
    skipped: int = 0
    chinese_titles: int = 0


def jobs_of(
    dump: int, collection: Collection, convert: Callable[[Any], list[Article]], rows: Iterable[Row]
) -> Iterator[Job]:
    """Jobs are bounded by size too, since one page can be longer than a thousand entries."""
    batch: list[Row] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += len(row.content if isinstance(row.content, str) else str(row.content))
        if len(batch) == _JOB_ROWS or size > _JOB_CHARACTERS:
            yield Job(dump, collection, convert, batch)
            batch, size = [], 0
    if batch:
        yield Job(dump, collection, convert, batch)


def pack(job: Job) -> PackedBatch:
    batch = PackedBatch(job.dump)
    is_baike = job.collection.side == "baike"
    for file, line, content in job.rows:
        try:
            articles = job.convert(content)
        except InputError as error:
            batch.bad_rows.append(BadRow(file, line, str(error)))
            continue
        batch.skipped += not articles
        for article in articles:
            may_be_namesake = is_baike and has_only_a_title(article)
            if is_baike and not article.id:
                article.id = stable_id(article)
            batch.rows.append(PackedRow(file, line, job.collection.pack(article), may_be_namesake))
            batch.chinese_titles += has_chinese(article.title)
    return batch
