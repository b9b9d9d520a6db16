"""`import links`: known pairs from JSON Lines, a plain table or a corrected batch output."""

import re
from collections.abc import Iterable, Iterator

from baikelink.home import Home
from baikelink.importing.references import entry_id, link_target, note_unknown, plain_reference
from baikelink.importing.report import ImportReport
from baikelink.importing.stores import fits, stores_with_reports
from clal.sheets import CONFIRMED, LINKED_TITLE, TITLE
from indexer.addresses import wikipedia_title
from indexer.errors import InputError
from indexer.files import BadRow, InputFile, OnBadRow, refuse
from indexer.limits import LIMITS
from indexer.store.collection import BaikeCollection
from indexer.store.lists import KnownLink
from indexer.tables import Row, Table, read_table
from indexer.tables.table import cell_text
from indexer.text import clean_title, has_chinese, name_key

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
_VERDICT = re.compile("y|yes|ok|true|correct|x|n|no|false|wrong|na|[-?✓✔√×是对否错]|正确|错误")
_BETWEEN_REFERENCES = re.compile(r"[|\n]|[\s,;，；、]+(?=https?://)")


def import_links(home: Home, files: Iterable[InputFile], report: ImportReport) -> None:
    files = list(files)
    with home.writing():
        for store, told in stores_with_reports(home, report):
            links = [
                link
                for link in _last_of_each(files, store.baike, told)
                if all(fits(home, store, each) for each in link.baike_ids)
            ]
            told.read, told.changed = len(links), store.links.add(links)
            note_unknown(store.baike, (each for link in links for each in link.baike_ids), told)
    report.require_usable_rows(may_be_empty=True)


def read_known_links(
    file: InputFile, baike: BaikeCollection, on_bad_row: OnBadRow = refuse
) -> Iterator[KnownLink]:
    """The filled rows in their order, repeats included, with URLs turned into ids."""
    table = read_table(file, (*TITLE, LINKED_TITLE), _ENTRIES)
    confirmed = table.find_added(CONFIRMED)
    is_batch_output = bool(table.find("id_1"))
    if is_batch_output and not confirmed:
        raise InputError(f"{file.name} has lost its column `{CONFIRMED}`. Add it and fill it in.")
    titles = table.find_added(LINKED_TITLE) or table.keys[0]
    entries = confirmed or table.keys[1]
    direction = table.find_added("direction") if is_batch_output else None
    for row in table:
        try:
            if not _is_filled(table, row, entries):
                continue
            if row.text(direction) == "zh-en":
                yield _from_chinese(baike, row.text(titles), row.text(entries))
            else:
                targets = (link_target(baike, each) for each in _references(row.cells[entries]))
                yield KnownLink(_title(row.text(titles)), list(dict.fromkeys(targets)))
        except InputError as error:
            on_bad_row(BadRow(file.name, row.number, str(error)))


def _last_of_each(
    files: list[InputFile], baike: BaikeCollection, report: ImportReport
) -> list[KnownLink]:
    links: dict[str, KnownLink] = {}
    disputed = []
    for file in files:
        for link in report.until_break(read_known_links(file, baike, report.bad_row)):
            report.skipped += link.title in links
            if links.get(link.title, link) != link:
                disputed.append(link.title)
            links[link.title] = link
    if disputed:
        report.notice(
            f"Rows disagree about {', '.join(disputed[:5])}; the last one counts. "
            "To give a title several entries, put them in one cell: 123 | 456."
        )
    return list(links.values())


def _is_filled(table: Table, row: Row, column: str) -> bool:
    if row.error:
        raise InputError(row.error)
    if table.is_json and column != CONFIRMED and row.cells.get(column) is None:
        raise InputError(f"the row has no `{column}`; write [] for a title with no entry")
    return bool(row.text(column))


def _title(text: str) -> str:
    title = clean_title(wikipedia_title(text) or text)
    if not 0 < len(title) <= LIMITS.title_characters:
        raise InputError(f"the title is blank or longer than {LIMITS.title_characters} characters")
    return title


def _references(cell: object) -> list[str]:
    if isinstance(cell, list) and all(type(each) in (str, int, float) for each in cell):
        return [text for each in cell if (text := cell_text(each).strip())]
    if isinstance(cell, list | dict):
        raise InputError("the entries must be a list of ids or Baike URLs")
    text = plain_reference(cell_text(cell))
    if name_key(text) in _NONE:
        return []
    if _VERDICT.fullmatch(name_key(text)):
        raise InputError(f"{text!r} names no entry; write its id, its Baike URL or `none`")
    references: list[str] = []
    for part in filter(None, map(str.strip, _BETWEEN_REFERENCES.split(text))):
        is_one = "/" in part or has_chinese(part)
        references += [part] if is_one else re.findall(r"""[^\s,;，；、'"\[\]]+""", part)
    if not references:
        raise InputError(f"{text!r} names no entry")
    return references


def _from_chinese(baike: BaikeCollection, entry: str, english: str) -> KnownLink:
    """In a `--direction zh-en` output, what the user confirms is the English title."""
    if name_key(english) in _NONE:
        raise InputError("only an English title can be recorded as having no counterpart")
    return KnownLink(_title(english), [entry_id(baike, entry)])
