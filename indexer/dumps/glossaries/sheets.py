"""The English and Chinese terms of a sheet, whatever its columns are called."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from indexer.dumps.glossaries.concept import Concept, is_preferred, is_rejected
from indexer.dumps.json_rows import is_json
from indexer.dumps.title_pairs import CHINESE, ENGLISH
from indexer.files import InputFile, OnBadRow, OnNote
from indexer.messages import Message
from indexer.problems import InputError
from indexer.tables import MissingColumnError, Row, Table, read_sheets
from indexer.tables.columns import sample_rows, texts_in
from indexer.tables.header import is_heading, sample_of
from indexer.tables.reading import first_grid
from indexer.text import has_chinese

_ENGLISH = tuple(name for name in ENGLISH if name != "title")
# A language's name with whatever is around it: `English (US)`, `Term (EN)`, `英文原文`.
_NAMES_ENGLISH = re.compile(r"\benglish(?:\b|_\w+)|\ben(?:[-_]\w\w)?\b|英[文语]", re.I)
_NAMES_CHINESE = re.compile(r"\bchinese(?:\b|_\w+)|\b(?:zh|cn)(?:[-_]\w+)?\b|中文|汉语", re.I)
_NAMES_A_VARIETY = re.compile(r"[(（].*|simplified|traditional|[简繁]体|全称|译[文名]", re.I)
_NAMES_A_REMARK = re.compile(
    "definition|_def$|description|example|note|comment|释义|定义|解释|说明|描述|例句|备注", re.I
)
_SECOND_CHOICE = re.compile("traditional|hant|tw|hk|繁|abbr|acronym|缩写|简称", re.I)
# These say nothing of the language. A source may be where the term was found.
_EITHER = ("source term", "term", "原文", "术语", "source", "title")
_OTHER = ("target", "target term", "translation", "译文", "译名", "术语")
_STATUS = ("status", "term status", "usage status", "状态", "术语状态")
_BETWEEN_TERMS = re.compile("[;；|\n]")
_ENUMERATES = re.compile(r",| (?:and|or|&) ")
_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_PLACEHOLDER = re.compile(r"tbd|tbc|todo|#?n/a|待定|待译|[-—/?？]+", re.I)


def concepts_in_sheet(file: InputFile, on_bad_row: OnBadRow, on_note: OnNote) -> Iterator[Concept]:
    """Rows marked as preferred come first, and deprecated ones are left out."""
    for table in _tables(file):
        sample = sample_rows(table)
        table.keys = table.keys or _by_content(table, sample)
        english, chinese = sorted(table.keys, key=lambda key: _chinese_share(sample, key))
        if not _NAMES_CHINESE.search(chinese) and _is_foreign(texts_in(sample, chinese)):
            raise InputError("terms_not_chinese", file=table.name, column=chinese)
        on_note(*table.notes)
        if len(table.columns) > 2:
            on_note(Message("term_columns", english=english, chinese=chinese))
        status, rows = table.find(*_STATUS), list(table.usable_rows(on_bad_row))
        kept = [row for row in rows if not is_rejected(row.text(status))]
        if len(kept) < len(rows):
            on_note(Message("terms_rejected", column=status, count=len(rows) - len(kept)))
        for row in sorted(kept, key=lambda row: not is_preferred(row.text(status))):
            yield Concept(table.name, row.number, *_terms(row.text(english), row.text(chinese)))


def _is_foreign(terms: list[str]) -> bool:
    is_japanese = 4 * sum(bool(_KANA.search(term)) for term in terms) > len(terms)
    return is_japanese or (bool(terms) and not any(map(has_chinese, terms)))


def _terms(english: str, chinese: str) -> tuple[list[str], list[str]]:
    """`、` parts synonyms, unless the English is an enumeration too."""
    listed = chinese if _ENUMERATES.search(english) else chinese.replace("、", ";")
    translations = [] if _PLACEHOLDER.fullmatch(chinese) else _BETWEEN_TERMS.split(listed)
    return _BETWEEN_TERMS.split(english.replace("、", ";")), translations


def _tables(file: InputFile) -> list[Table]:
    rows = [] if is_json(file) else sample_of(first_grid(file))
    first = next((row.cells for row in rows if row.width > 1), [])
    names = sorted((cell for cell in first if len(cell) < 40), key=_is_second_choice)
    english, chinese = (
        list(filter(each.search, names)) for each in (_NAMES_ENGLISH, _NAMES_CHINESE)
    )
    if is_data := not (english and chinese) and _is_a_pair(first):
        english, chinese = [], []
    try:
        return read_sheets(
            file, _in_order(_ENGLISH, english, _EITHER), _in_order(CHINESE, chinese, _OTHER)
        )
    except MissingColumnError:
        return [_headerless(file)] if is_data else read_sheets(file)


def _is_second_choice(name: str) -> bool:
    return bool(_SECOND_CHOICE.search(name))


def _in_order(*names: Sequence[str]) -> list[str]:
    """A column of definitions holds the terms only if no other can."""
    return sorted(chain(*names), key=lambda name: bool(_NAMES_A_REMARK.search(name)))


def _is_a_pair(cells: Sequence[str]) -> bool:
    """Whether a first row holds terms. `English Channel` names no column."""
    return sorted(map(has_chinese, cells[:2])) == [False, True] and not any(
        _names_a_column(cell.strip()) for cell in cells if cell.strip()
    )


def _names_a_column(cell: str) -> bool:
    rest = _NAMES_CHINESE.sub("", _NAMES_ENGLISH.sub("", _NAMES_A_VARIETY.sub("", cell))).strip()
    return not rest or is_heading(rest) or rest.lower() in ("id", "no.", "序号", "编号")


def _headerless(file: InputFile) -> Table:
    """As OmegaT keeps it: two terms and maybe a remark, under a comment."""

    def rows() -> Iterator[Row]:
        for number, cells, error in first_grid(file)():
            if number > 1 or not "".join(cells).startswith("# "):
                yield Row(number, dict(zip("12", cells, strict=False)), error)

    return Table(file.name, list("12"), list("12"), rows, notes=list(file.encoding_notes))


def _by_content(table: Table, sample: Sequence[Row]) -> list[str]:
    others = (name for name in table.columns if name != table.find(*_STATUS))
    texts = [name for name in others if texts_in(sample, name)]
    english = [column for column in texts if _chinese_share(sample, column) < 0.5]
    chinese = [column for column in texts if column not in english]
    english = list(filter(None, [table.find(*_ENGLISH)])) or english
    chinese = list(filter(None, [table.find(*CHINESE)])) or chinese
    if len(english) != 1 or len(chinese) != 1:
        raise InputError("term_columns_unknown", file=table.name, columns=table.columns)
    return english + chinese


def _chinese_share(sample: Sequence[Row], column: str) -> float:
    texts = [text for row in sample if (text := row.text(column))]
    return sum(map(has_chinese, texts)) / (len(texts) or 1)
