"""`import corrections`: an export of every kind of correction, from this home or another."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from baikelink.home.folder import Home
from baikelink.jobs.corrections.mentions import checked_alias
from baikelink.jobs.corrections.references import IGNORE, plain_reference, says_none
from baikelink.jobs.corrections.tables import (
    COLUMNS,
    CONFIRMED,
    ENTRIES,
    described_entries,
    exported_date,
)
from baikelink.jobs.corrections.targets import missing, resolver_for, target_for
from baikelink.jobs.importing.report import ImportReport
from indexer.files import BadRow, InputFile
from indexer.messages import Message
from indexer.problems import InputError
from indexer.records import validated
from indexer.store import Store
from indexer.store.correction import Correction
from indexer.tables import Row, Table, read_sheets
from indexer.text import clean_title, name_key, well_formed

_REQUIRED = ("kind", "text", CONFIRMED, ENTRIES)


def import_corrections(home: Home, files: Iterable[InputFile], report: ImportReport) -> None:
    import_exports(home.store, files, report)


def import_exports(store: Store, files: Iterable[InputFile], report: ImportReport) -> None:
    found = [each for file in files for each in report.until_break(_read(store, file, report))]
    report.read += len(found)
    report.require_usable_rows(may_be_empty=True)
    store_corrections(store, found, report)


def is_export(file: InputFile) -> bool:
    """The other imports of corrections take one too."""
    try:
        return bool(_tables(file))
    except InputError:
        return False


def store_corrections(store: Store, found: Sequence[Correction], report: ImportReport) -> None:
    with report.recorded_in(store.history):
        for correction in {each.address: each for each in found}.values():
            earlier = store.corrections.standing(correction)
            if (
                earlier
                and earlier.answer != correction.answer
                and not _adds_to(earlier, correction)
            ):
                report.conflict(correction, earlier, is_replaced=True)
            if earlier and earlier.answer == correction.answer:
                report.restated.append(earlier.step)
            report.changed += store.corrections.add([correction])
    note_missing(store, found, report)


def note_missing(store: Store, corrections: Iterable[Correction], report: ImportReport) -> None:
    waiting = (target for each in corrections for target in missing(store, each))
    if unknown := list(dict.fromkeys(target.title or target.id for target in waiting)):
        report.notice(Message("entries_to_come", unknown=unknown))


def _adds_to(earlier: Correction, later: Correction) -> bool:
    return later.kind == "alias" and bool(earlier.ids) and set(earlier.ids) < set(later.ids)


def _tables(file: InputFile) -> list[Table]:
    return read_sheets(file, *([name] for name in _REQUIRED), guess=False)


def _read(store: Store, file: InputFile, report: ImportReport) -> Iterator[Correction]:
    for table in _tables(file):
        report.notice(*table.notes)
        columns = {name: table.find(name) for name in COLUMNS["corrections"]}
        for row in table.usable_rows(report.bad_row):
            cells = {name: row.cells.get(column or name) for name, column in columns.items()}
            try:
                yield _correction(store, row._replace(cells=cells))
            except InputError as error:
                report.bad_row(BadRow(table.name, row.number, error.message))


def _correction(store: Store, row: Row) -> Correction:
    names = ("kind", "text", "english", "place", "context", "article")
    fields: dict[str, Any] = {name: well_formed(row.text(name)) for name in names}
    cell, start = row.text(CONFIRMED), plain_reference(row.text("start"))
    fields["kind"] = name_key(fields["kind"])
    fields |= {
        "start": int(start) if start.isdecimal() else start or 0,
        "ignored": name_key(cell) == IGNORE,
    }
    fields |= {"from_chinese": row.text("direction") == "zh-en", "date": exported_date(row)}
    read = validated(fields, Correction)
    needs_place = read.kind in ("row", "mention")
    if not (read.text and cell) or needs_place != bool(read.place):
        raise InputError("correction_incomplete")
    if read.kind == "alias":
        checked_alias(read.text)
    references = [] if read.ignored or says_none(cell) else cell.split(" | ")
    resolve, described = resolver_for(read.kind), described_entries(row)
    targets = (target_for(store, plain_reference(each), resolve, described) for each in references)
    text = read.text if read.kind in ("alias", "mention") else clean_title(read.text)
    return replace(read, text=text, targets=tuple(targets))
