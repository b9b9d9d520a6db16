"""`import aliases`: the user's own nicknames for Baike entries."""

import re
from collections.abc import Iterable, Iterator

from baikelink.home import Home
from baikelink.importing.references import entry_id, note_unknown, plain_reference
from baikelink.importing.report import ImportReport
from baikelink.importing.stores import fits, stores_with_reports
from indexer.errors import InputError
from indexer.files import BadRow, InputFile, OnBadRow
from indexer.names import LONGEST_NAME
from indexer.store.collection import BaikeCollection
from indexer.tables import Row, read_table
from indexer.tables.table import cell_text
from indexer.text import well_formed

_ALIAS = ("alias", "aliases", "nickname", "别名", "昵称", "别称", "外号", "绰号", "简称")
_ENTITY = (
    *("entity", "entity_id", "实体", "实体id", "baike_id", "id", "编号", "url", "链接", "网址"),
    *("title", "name", "实体名称", "词条", "词条名", "标题", "名称", "本名", "姓名"),
)
_BETWEEN_NAMES = re.compile("[|;；、\n]")


def import_aliases(home: Home, files: Iterable[InputFile], report: ImportReport) -> None:
    files = list(files)
    with home.writing():
        for store, told in stores_with_reports(home, report):
            aliases = [
                (alias, entry)
                for file in files
                for alias, entry in told.until_break(_aliases(file, store.baike, told.bad_row))
                if fits(home, store, entry)
            ]
            told.read, told.changed = len(aliases), store.aliases.add(aliases)
            note_unknown(store.baike, (entry for _, entry in aliases), told)
    report.require_usable_rows()


def _aliases(
    file: InputFile, baike: BaikeCollection, on_bad_row: OnBadRow
) -> Iterator[tuple[str, str]]:
    table = read_table(file, _ALIAS, _ENTITY)
    alias_column, entity_column = table.keys
    for row in table:
        try:
            names, entity = _names(row, alias_column), well_formed(row.text(entity_column))
            if row.error or not (names and entity):
                raise InputError(row.error or "the row needs both an alias and an entity")
            identifier = entry_id(baike, plain_reference(entity))
        except InputError as error:
            on_bad_row(BadRow(file.name, row.number, str(error)))
        else:
            yield from ((name, identifier) for name in names)


def _names(row: Row, column: str) -> list[str]:
    cell = row.cells.get(column)
    given = (
        map(cell_text, cell) if isinstance(cell, list) else _BETWEEN_NAMES.split(row.text(column))
    )
    names = [well_formed(name.strip()) for name in given if name.strip()]
    if any(len(name) > LONGEST_NAME for name in names):
        raise InputError(f"the alias is longer than {LONGEST_NAME} characters")
    return names
