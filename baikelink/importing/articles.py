"""`import baike` and `import wikipedia`."""

import time
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from baikelink.home import Home
from baikelink.importing.packing import Job, PackedBatch, jobs_of, pack
from baikelink.importing.references import settle_references
from baikelink.importing.repeats import RepeatFilter
from baikelink.importing.report import ImportReport
from indexer.article import Side
from indexer.dumps.dump import Dump
from indexer.dumps.field_map import FieldMap
from indexer.dumps.recognition import holds_triples, open_dump
from indexer.dumps.triples import triple_dump
from indexer.errors import InputError
from indexer.files import InputFile
from indexer.parallel import parallel_map
from indexer.store import Store

# A commit rewrites every index page that it touched, so frequent ones would be slow.
_COMMIT_SECONDS = 10


def import_articles(
    home: Home,
    files: Iterable[InputFile],
    report: ImportReport,
    side: Side,
    field_map: FieldMap,
    limit: int | None = None,
) -> None:
    """Reads the first `limit` records of the files, or all of them."""
    with home.importing() as store:
        dumps = _dumps(files, side, field_map, limit, report)
        batches = parallel_map(pack, _jobs(dumps, store, side, limit, report))
        _store_batches(batches, store, side, report)
        report.require_usable_rows()
        if side == "baike":
            settle_references(store)


def _dumps(
    files: Iterable[InputFile],
    side: Side,
    field_map: FieldMap,
    limit: int | None,
    report: ImportReport,
) -> Iterator[Dump]:
    triples = []
    for file in files:
        with report.going_on():
            if field_map or not holds_triples(file):
                yield open_dump(file, side, field_map, report.bad_row)
            elif side == "baike":
                triples.append(file)
            else:
                raise InputError(
                    f"{file.name} holds triples, which `baikelink import baike` reads."
                )
    if triples:
        yield triple_dump(triples, limit, report.bad_row)


def _jobs(
    dumps: Iterable[Dump], store: Store, side: Side, limit: int | None, report: ImportReport
) -> Iterator[Job]:
    for number, dump in enumerate(dumps):
        report.notice(dump.notice)
        rows = islice(report.until_break(dump.rows), limit)
        for job in jobs_of(number, store.collection(side), dump.convert, rows):
            yield job
            limit = limit and limit - len(job.rows)
        if limit == 0:
            return


def _store_batches(
    batches: Iterator[PackedBatch], store: Store, side: Side, report: ImportReport
) -> None:
    collection = store.collection(side)
    repeats = RepeatFilter(collection, report)
    chinese = 0
    for first in batches:
        deadline = time.monotonic() + _COMMIT_SECONDS
        with store.database.transaction():
            for batch in chain([first], batches):
                for row in batch.bad_rows:
                    report.bad_row(row)
                articles = repeats.first_of_each(batch)
                report.read += len(articles)
                report.changed += collection.add_packed(articles)
                report.skipped += batch.skipped
                chinese += batch.chinese_titles
                if time.monotonic() > deadline:
                    break
    if side == "wikipedia" and 2 * chinese > report.read:
        report.notice("Most of these titles are Chinese; `import wikipedia` is for English ones.")
    elif side == "baike" and report.read and not chinese:
        report.notice("None of these titles is Chinese; English articles need `import wikipedia`.")
