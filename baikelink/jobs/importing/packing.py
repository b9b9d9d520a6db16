"""The part of an import that worker processes do: rows in, articles ready to store out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from indexer.addresses import parse_wikipedia_address
from indexer.article import Article
from indexer.dumps.dump import Row
from indexer.dumps.identity import stable_id
from indexer.files import BadRow, InputFile
from indexer.problems import InputError
from indexer.store.baike import lemma_name
from indexer.store.collection import Collection, Name, PackedArticle
from indexer.text import has_chinese, without_reading

_JOB_ROWS = 2000
_JOB_CHARACTERS = 1_000_000


class Job(NamedTuple):
    """Rows of one dump. `dump` tells it from the other dumps of the same command."""

    dump: int
    collection: Collection
    convert: Callable[[Any], list[Article]]
    rows: list[Row]


class PackedRow(NamedTuple):
    """Stored articles that have the name `clue` may be this one, whatever their ids.

    `is_implied` marks what the file did not state: a Baike id, or a redirect that a page lists.
    """

    file: str
    line: int
    article: PackedArticle
    clue: Name | None
    is_implied: bool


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
        size += _size(row.content)
        if len(batch) == _JOB_ROWS or size > _JOB_CHARACTERS:
            yield Job(dump, collection, convert, batch)
            batch, size = [], 0
    if batch:
        yield Job(dump, collection, convert, batch)


def _size(content: object) -> int:
    return content.size if isinstance(content, InputFile) else len(str(content))


def pack(job: Job) -> PackedBatch:
    batch = PackedBatch(job.dump)
    packer = _pack_entry if job.collection.side == "baike" else _pack_page
    for file, line, content in job.rows:
        try:
            articles = job.convert(content)
            packed = [packer(job.collection, *numbered) for numbered in enumerate(articles)]
        except InputError as error:
            batch.bad_rows.append(BadRow(file, line, error.message))
            continue
        batch.skipped += not articles
        batch.rows += [PackedRow(file, line, *each) for each in packed]
        batch.chinese_titles += sum(has_chinese(article.title) for article in articles)
    return batch


def _pack_entry(
    collection: Collection, _number: int, entry: Article
) -> tuple[PackedArticle, Name | None, bool]:
    is_implied = not entry.id
    entry.id = entry.id or stable_id(entry)
    entry.title = without_reading(entry.title)
    packed = collection.pack(entry)
    if lemma_id := entry.lemma_id:
        return packed, lemma_name(lemma_id), is_implied
    return packed, packed.names[0] if entry.url or is_implied else None, is_implied


def _pack_page(
    collection: Collection, number: int, page: Article
) -> tuple[PackedArticle, None, bool]:
    if (address := parse_wikipedia_address(page.url)) and not address.is_english:
        raise InputError("page_from_other_wikipedia", language=address.language)
    return collection.pack(page), None, number > 0
