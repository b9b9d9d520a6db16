"""`import baike` and `import wikipedia`."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from baikelink.home.folder import Home
from baikelink.jobs.corrections.targets import settle
from baikelink.jobs.fetching import keep_entries
from baikelink.jobs.importing.history import merged_notice
from baikelink.jobs.importing.packing import Job, PackedBatch, PackedRow, jobs_of, pack
from baikelink.jobs.importing.placing_entries import EntryPlacer
from baikelink.jobs.importing.placing_pages import PagePlacer
from baikelink.jobs.importing.report import ImportReport
from baikelink.jobs.importing.spool import spooled
from indexer import progress
from indexer.article import Side
from indexer.dumps.dump import Dump
from indexer.dumps.field_map import FieldMap
from indexer.dumps.recognition import dumps_in
from indexer.files import InputFile
from indexer.messages import Message
from indexer.parallel import parallel_map
from indexer.store import Store
from indexer.store.collection import PackedArticle
from indexer.store.history import Import


def import_articles(
    home: Home,
    files: Iterable[InputFile],
    report: ImportReport,
    side: Side,
    field_map: FieldMap,
    limit: int | None = None,
) -> None:
    """Reads the first `limit` records of the files, or all of them, and stores them in one step."""
    with home.writing():
        store, leaves_the_starter = home.own, home.on_starter
        leaves_a_model = leaves_the_starter and home.corpus.models.current()
        dumps = dumps_in(files, side, field_map, limit, report)
        batches = parallel_map(pack, _jobs(dumps, store, side, limit, report))
        with spooled(_plain(batches, report), home.folder) as pieces, store.database.transaction():
            with report.recorded_in(store.history) as made:
                _store(pieces, store, side, report, made)
                report.require_usable_rows()
                keep_entries(store, store.fetched if leaves_the_starter else ())
            if side == "baike" and (waiting := [t.title for t in settle(store) if t.title]):
                report.notice(Message("choices_wait", waiting=list(dict.fromkeys(waiting))))
    if leaves_a_model:
        report.notice(Message("starter_models_unused"))


def _jobs(
    dumps: Iterable[Dump], store: Store, side: Side, limit: int | None, report: ImportReport
) -> Iterator[Job]:
    for number, dump in enumerate(dumps):
        report.shape(dump.shape)
        report.notice(*dump.notices)
        rows = islice(report.until_break(dump.rows), limit)
        for job in jobs_of(number, store.collection(side), dump.convert, rows):
            yield job
            limit = limit and limit - len(job.rows)
        if limit == 0:
            return


def _plain(batches: Iterable[PackedBatch], report: ImportReport) -> Iterator[Any]:
    for batch in batches:
        for row in batch.bad_rows:
            report.bad_row(row)
        report.skipped += batch.skipped
        rows = [(file, line, tuple(article), *rest) for file, line, article, *rest in batch.rows]
        yield batch.dump, rows, batch.chinese_titles


def _store(
    pieces: Iterable[Any], store: Store, side: Side, report: ImportReport, made: Import
) -> None:
    chinese = 0

    def batches() -> Iterator[PackedBatch]:
        nonlocal chinese
        for dump, rows, chinese_titles in progress.track(pieces, "storing"):
            chinese += chinese_titles
            yield PackedBatch(
                dump,
                [PackedRow(file, line, PackedArticle(*a), *rest) for file, line, a, *rest in rows],
            )

    placer = (EntryPlacer if side == "baike" else PagePlacer)(store, side, report, made)
    placer.place_all(batches())
    if side == "baike":
        merges = store.merges.across(placer.starts)
        report.merged = len(merges)
        report.notice(*merged_notice(merges))
    if side == "wikipedia" and 2 * chinese > report.read:
        report.notice(Message("titles_are_chinese"))
    elif side == "baike" and report.read and not chinese:
        report.notice(Message("titles_are_not_chinese"))
