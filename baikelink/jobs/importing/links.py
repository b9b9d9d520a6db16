"""`import links`: storing what a sheet's filled rows say, for their titles or for those rows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from baikelink.home.folder import Home
from baikelink.jobs.corrections.cells import CellReader
from baikelink.jobs.corrections.titles import Changes, agrees, for_entry, for_title
from baikelink.jobs.importing.corrections import import_exports, is_export, note_missing
from baikelink.jobs.importing.link_rows import LinkReader, Said
from baikelink.jobs.importing.report import ImportReport
from indexer.files import InputFile
from indexer.messages import Message
from indexer.store import Store


def import_links(home: Home, files: Iterable[InputFile], report: ImportReport) -> None:
    store, files = home.store, list(files)
    if all(map(is_export, files)):
        import_exports(store, files, report)
        return
    reader = LinkReader(store, report.bad_row, report.notice)
    said = scoped(
        store, [s for file in files for s in report.until_break(reader.said(file))], report
    )
    report.read = len(said)
    report.require_usable_rows(may_be_empty=True)
    with report.recorded_in(store.history):
        store_said(store, said, report)


def store_said(store: Store, said: Sequence[Said], report: ImportReport) -> None:
    """A cell that only copies a correction gives way to whatever the home has decided since."""
    with store.corrections.database.transaction():
        for each in said:
            _store(CellReader(store), each, report)
    note_missing(store, (each.row for each in said), report)


def _store(cells: CellReader, said: Said, report: ImportReport) -> None:
    store, (row, for_row, is_copy) = cells.store, said
    standing = [each for each in cells.standing(row) if each.kind == "row" or not for_row]
    earlier = next(iter(standing), None)
    compared = standing if row.from_chinese else standing[:1]
    if agreeing := [each.step for each in compared if agrees(each, row)]:
        report.restated += agreeing
        return
    if is_copy and (earlier or cells.was_decided(row, for_row=for_row)):
        report.conflict(row, earlier, is_replaced=False)
        return
    # Many titles that are no articles may name one entry.
    is_synonym = earlier and earlier.kind == "title" and not store.wikipedia.row_of(earlier.text)
    if row.from_chinese and row.english and is_synonym:
        earlier = None
    if earlier:
        report.conflict(row, earlier, is_replaced=True)
    if for_row or (earlier and earlier.kind == "row"):
        changes = Changes([row], [])
    elif row.from_chinese:
        entry = next(iter(row.targets), None)
        changes = for_entry(store, entry.title if entry else row.text, entry, row.english, earlier)
    else:
        changes = for_title(store, cells.title(row), row.targets)
    store.corrections.change([replace(c, date=row.date) for c in changes.made], changes.ended)
    report.changed += 1


def scoped(store: Store, said: Sequence[Said], report: ImportReport) -> list[Said]:
    """Where an output's rows of one title disagree, each speaks for itself. Else the last does."""
    cells, by_title = CellReader(store), defaultdict(list)
    for each in said:
        row = each.row
        title = (row.text, *row.ids) if row.from_chinese else cells.title(row)
        by_title[row.address if each.for_row else title].append(each)
    scoped, disputed = [], []
    for alike in by_title.values():
        # A cell that was typed is newer than its neighbours that were copied.
        typed = [each for each in alike if not each.is_copy] or alike
        by_place = {each.row.place: each for each in typed}
        if any(not agrees(each.row, by_place[each.row.place].row) for each in typed):
            disputed.append(typed[0].row.text)
        if all(by_place) and any(
            each.row.answer != typed[-1].row.answer for each in by_place.values()
        ):
            kept = [each._replace(for_row=True) for each in by_place.values()]
        else:
            kept = typed[-1:]
        scoped += kept
        report.skipped += len(alike) - len(kept)
    if disputed:
        report.notice(Message("rows_disagree", disputed=disputed))
    return scoped
