"""`import aliases`: the user's own nicknames for Baike entries."""

import re
from collections.abc import Iterable, Iterator

from baikelink.home.folder import Home
from baikelink.jobs.importing.references import entry_id, note_unknown, plain_reference
from baikelink.jobs.importing.report import ImportReport
from indexer.files import BadRow, InputFile
from indexer.problems import InputError
from indexer.tables import Row, read_sheets
from indexer.tables.table import cell_text
from indexer.text import well_formed
from indexer.text.names import LONGEST_NAME

_ALIAS = ("alias", "aliases", "nickname", "别名", "昵称", "别称", "外号", "绰号", "简称")
_ENTITY = (
    *("entity", "entity_id", "实体", "实体id", "baike_id", "id", "编号", "url", "链接", "网址"),
    *("title", "name", "实体名称", "词条", "词条名", "标题", "名称", "本名", "姓名"),
)
_BETWEEN_NAMES = re.compile("[|;；、\n]")


def import_aliases(home: Home, files: Iterable[InputFile], report: ImportReport) -> None:
    with home.writing():
        aliases = [
            pair for file in files for pair in report.until_break(_aliases(file, home, report))
        ]
        report.read = len(aliases)
        report.require_usable_rows()
        report.changed = home.own.aliases.add(aliases)
        note_unknown(home.store.baike, (entry for _, entry in aliases), report)


def _aliases(file: InputFile, home: Home, report: ImportReport) -> Iterator[tuple[str, str]]:
    """Beside the starter, an entity stays as it was written, to be found among the user's own."""
    served, as_written = home.store.baike, home.on_starter
    for table in read_sheets(file, _ALIAS, _ENTITY):
        report.notice(*table.notes)
        alias_column, entity_column = table.keys
        for row in table.usable_rows(report.bad_row):
            try:
                names, entity = _names(row, alias_column), well_formed(row.text(entity_column))
                if not (names and entity):
                    raise InputError("alias_incomplete")
                identifier = entry_id(served, reference := plain_reference(entity))
            except InputError as error:
                report.bad_row(BadRow(table.name, row.number, error.message))
            else:
                yield from ((name, reference if as_written else identifier) for name in names)


def _names(row: Row, column: str) -> list[str]:
    cell = row.cells.get(column)
    given = (
        map(cell_text, cell) if isinstance(cell, list) else _BETWEEN_NAMES.split(row.text(column))
    )
    names = [well_formed(name.strip()) for name in given if name.strip()]
    if any(len(name) > LONGEST_NAME for name in names):
        raise InputError("alias_too_long", limit=LONGEST_NAME)
    return names
