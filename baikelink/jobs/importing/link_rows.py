"""Reading known pairs, and telling an answer in a cell from a note to oneself."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from baikelink.home import starter
from baikelink.jobs.corrections import CONFIRMED
from baikelink.jobs.importing.references import entry_id, link_target, plain_reference
from baikelink.jobs.sheets.title_tables import LINKED_TITLE, SHOWN_CANDIDATES, TITLE
from indexer.addresses import parse_baike_address, parse_wikipedia_address
from indexer.files import BadRow, InputFile, OnBadRow, OnNote
from indexer.limits import LIMITS
from indexer.problems import InputError
from indexer.store import Store
from indexer.store.lists import KnownLink
from indexer.tables import Row, Table, read_sheets
from indexer.tables.table import cell_text
from indexer.text import clean_title, has_chinese, name_key, split_qualifier

_ENTRIES = (
    *(
        "baike_ids",
        CONFIRMED,
        "确认",
        "baike_id",
        "baike_url",
        "baike",
        "百科id",
        "百科链接",
        "百科",
    ),
    *("百度百科", "词条id", "entity", "实体", "id", "ids", "编号", "url", "链接", "网址"),
)
_NONE = ("none", "nomatch", "无", "没有", "[]")
_BETWEEN_REFERENCES = re.compile(r"[|\n]|[\s,;，；、]+(?=https?://)")
_ID = re.compile(r"(?!\d+-\d+-\d+$)[A-Za-z_:-]*\d[A-Za-z\d_:-]*")
_WORD = re.compile(r"(?!(?:y|yes|ok|true|n|no|false|na|x)$)[a-z][\w:.-]*", re.ASCII | re.I)


@dataclass
class LinkReader:
    """With `as_written`, URLs are checked against the store but not turned into its ids."""

    store: Store
    on_bad_row: OnBadRow
    on_note: OnNote
    as_written: bool = False

    def read(self, file: InputFile) -> Iterator[KnownLink]:
        """The filled rows in their order, repeats included."""
        for table in read_sheets(file, (*TITLE, LINKED_TITLE), _ENTRIES):
            self.on_note(*table.notes)
            yield from self._read(table)

    def _read(self, table: Table) -> Iterator[KnownLink]:
        confirmed = table.find_all_added(CONFIRMED)
        is_batch_output = bool(table.find("id_1"))
        if is_batch_output and not confirmed:
            raise InputError("confirmed_column_lost", file=table.name, confirmed=CONFIRMED)
        titles = table.find_added(LINKED_TITLE) or table.keys[0]
        table.keys = [titles, *(confirmed or table.keys[1:])]
        direction = table.find_added("direction") if is_batch_output else None
        ranks = range(1, SHOWN_CANDIDATES + 1)
        offered = [column for rank in ranks for column in table.find_all_added(f"title_{rank}")]
        for row in table.usable_rows(self.on_bad_row):
            try:
                if not (column := _filled_column(table, row)):
                    continue
                shown = set(map(row.text, offered))
                if row.text(direction) == "zh-en":
                    yield self._from_chinese(row.text(titles), row.text(column), shown)
                else:
                    yield self._from_english(row.text(titles), row.cells[column], shown, column)
            except InputError as error:
                self.on_bad_row(BadRow(table.name, row.number, error.message))

    def _from_english(self, typed: str, cell: object, shown: set[str], column: str) -> KnownLink:
        title, baike = self._title(typed), self.store.baike
        references = _references(cell)
        if not isinstance(cell, list):
            # Only where ids are listed, not typed after checking, may one be a plain word.
            is_listed = len(references) == 1 and name_key(column).endswith(("id", "ids"))
            for reference in references:
                if not self._is_entry(cell_text(cell), reference, shown):
                    self._check_unknown(title, cell_text(cell), reference, is_listed)
        targets = [link_target(baike, reference) for reference in references]
        return KnownLink(title, list(dict.fromkeys(references if self.as_written else targets)))

    def _is_entry(self, cell: str, reference: str, shown: set[str]) -> bool:
        if parse_baike_address(reference) or "://" in reference or starter.entry(reference):
            return True
        found = self.store.baike.get(link_target(self.store.baike, reference))
        # Baike has an entry for 待定 and 不确定 too, so a bare title counts only if it was offered.
        is_bare_title = has_chinese(reference) and not split_qualifier(reference)[1]
        if found and is_bare_title and reference not in (found.id, *shown):
            raise InputError(
                "title_for_answer", written=_start(cell), id=found.id, title=found.title
            )
        return found is not None

    def _check_unknown(self, title: str, cell: str, reference: str, is_listed: bool) -> None:
        """An id may come before its entry, but never in place of an answer that works."""
        if not (_ID.fullmatch(reference) or (is_listed and _WORD.fullmatch(reference))):
            raise InputError("not_an_answer", written=_start(cell))
        baike, earlier = self.store.baike, self.store.links.get(title)
        if earlier is not None and reference not in earlier and all(map(baike.row_of, earlier)):
            raise InputError("unknown_id_replaces", reference=reference, title=title)

    def _from_chinese(self, entry: str, english: str, shown: set[str]) -> KnownLink:
        """In a `--direction zh-en` output, what the user confirms is the English title."""
        if name_key(english) in _NONE:
            raise InputError("none_from_chinese")
        title = self._title(english)
        stored = self.store.wikipedia.row_of(title)
        if not (stored or english in shown or parse_wikipedia_address(english)):
            raise InputError("unknown_english_title", english=english[:60])
        baike = self.store.baike
        rows = baike.called(entry)
        identifier = baike.id_at(rows[0]) if len(rows) == 1 else entry_id(baike, entry)
        earlier = self.store.links.get(title) or []
        return KnownLink(title, earlier if identifier in earlier else [identifier])

    def _title(self, text: str) -> str:
        title = clean_title(self.store.wikipedia.title_in(text))
        if not 0 < len(title) <= LIMITS.title_characters:
            raise InputError("link_title_unusable", limit=LIMITS.title_characters)
        return title


def _start(cell: str) -> str:
    return cell.strip()[:60]


def _filled_column(table: Table, row: Row) -> str | None:
    """The newest that holds something, in an output that was linked again."""
    columns = table.keys[1:]
    if table.is_json and columns != [CONFIRMED] and row.cells.get(columns[0]) is None:
        raise InputError("row_without_entries", column=columns[0])
    return next((column for column in columns if row.text(column)), None)


def _references(cell: object) -> list[str]:
    if isinstance(cell, list) and all(type(each) in (str, int, float) for each in cell):
        return [text for each in cell if (text := cell_text(each).strip())]
    if isinstance(cell, list | dict):
        raise InputError("entries_not_a_list")
    text = plain_reference(cell_text(cell))
    if name_key(text) in _NONE:
        return []
    references: list[str] = []
    for part in filter(None, map(str.strip, _BETWEEN_REFERENCES.split(text))):
        is_one = "/" in part or has_chinese(part)
        references += [part] if is_one else re.findall(r"""[^\s,;，；、'"\[\]]+""", part)
    if not references:
        raise InputError("no_entry_named", text=text)
    return references
