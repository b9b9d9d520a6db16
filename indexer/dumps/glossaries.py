"""A translator's term pairs, from a sheet or from TBX."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from indexer.dumps.json_rows import is_json
from indexer.dumps.title_pairs import CHINESE, ENGLISH
from indexer.files import BadRow, InputFile, OnBadRow, OnNote
from indexer.files.xml import elements
from indexer.limits import LIMITS
from indexer.messages import Message
from indexer.problems import InputError
from indexer.tables import MissingColumnError, Row, Table, read_sheets
from indexer.tables.columns import sample_rows, texts_in
from indexer.tables.header import sample_of
from indexer.tables.reading import first_grid
from indexer.text import clean_title, has_chinese

_ENGLISH = tuple(name for name in ENGLISH if name != "title")
# A language's name with whatever is around it: `English (US)`, `Term (EN)`, `英文原文`.
_NAMES_ENGLISH = re.compile(r"\benglish\b|\ben(?:[-_]\w\w)?\b|英[文语]", re.I)
_NAMES_CHINESE = re.compile(r"\bchinese\b|\b(?:zh|cn)(?:[-_]\w+)?\b|中文|汉语", re.I)
_NAMES_A_REMARK = re.compile("definition|example|note|comment|释义|定义|解释|例句|备注", re.I)
# These say nothing of the language. A source may be where the term was found.
_EITHER = ("source term", "term", "原文", "术语", "source", "title")
_OTHER = ("target", "target term", "translation", "译文", "译名", "术语")
_BETWEEN_TERMS = re.compile("[;；|、\n]")
_OPENS_TBX = re.compile(r"<(?:\w+:)?(?:martif|tbx)\b")
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_TRADITIONAL = re.compile("-(?:tw|hk|mo|hant)")
_REJECTED = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden")

Terms = tuple[str, int, list[str], list[str]]


def is_tbx(file: InputFile) -> bool:
    return file.text_head.lstrip().startswith("<") and bool(_OPENS_TBX.search(file.text_head))


def term_pairs(file: InputFile, on_bad_row: OnBadRow, on_note: OnNote) -> Iterator[tuple[str, str]]:
    """English and Chinese, a term's preferred translation first. Half a pair is passed over."""
    halves = 0
    for name, line, *sides in _concepts(file) if is_tbx(file) else _rows(file, on_bad_row, on_note):
        english, chinese = (list(filter(None, map(clean_title, terms))) for terms in sides)
        if any(len(term) > LIMITS.title_characters for term in english + chinese):
            on_bad_row(BadRow(name, line, Message("not_a_title_pair")))
        else:
            halves += bool(english) != bool(chinese)
            yield from ((one, other) for one in english for other in chinese)
    if halves:
        on_note(Message("terms_untranslated", file=file.name, count=halves))


def _concepts(file: InputFile) -> Iterator[Terms]:
    entries = (each for each in elements(file) if each.tag in ("termEntry", "conceptEntry"))
    for number, entry in enumerate(entries, 1):
        languages = [(part.get(_LANGUAGE, part.get("lang", "")).lower(), part) for part in entry]
        languages.sort(key=lambda pair: bool(_TRADITIONAL.search(pair[0])))
        english, chinese = (
            [term for tag, part in languages if tag[:2] == wanted for term in _terms(part)]
            for wanted in ("en", "zh")
        )
        yield file.name, number, english, chinese
        entry.clear()


def _terms(language: Element) -> list[str]:
    ranked = []
    for group in language:
        status = "".join(map(_status, group.iter())).replace(" ", "")
        if not any(word in status for word in _REJECTED):
            terms = ("".join(term.itertext()) for term in group.iter("term"))
            ranked += [("preferred" not in status, term) for term in terms]
    return [term for _, term in sorted(ranked, key=lambda pair: pair[0])]


def _status(note: Element) -> str:
    """Tools name it by a note's type or its tag, and some make the status itself a flag."""
    name, text = note.get("type", note.tag).lower(), (note.text or "").strip().lower()
    return name if text == "true" else text if "status" in name or "normative" in name else ""


def _rows(file: InputFile, on_bad_row: OnBadRow, on_note: OnNote) -> Iterator[Terms]:
    for table in _tables(file):
        sample = sample_rows(table)
        table.keys = table.keys or _by_content(table, sample)
        english, chinese = sorted(table.keys, key=lambda key: _chinese_share(sample, key))
        on_note(*table.notes)
        if len(table.columns) > 2:
            on_note(Message("term_columns", english=english, chinese=chinese))
        for row in table.usable_rows(on_bad_row):
            sides = (_BETWEEN_TERMS.split(row.text(key)) for key in (english, chinese))
            yield table.name, row.number, next(sides), next(sides)


def _tables(file: InputFile) -> list[Table]:
    try:
        english, chinese = _language_headers(file)
        return read_sheets(file, (*_ENGLISH, *english, *_EITHER), (*CHINESE, *chinese, *_OTHER))
    except MissingColumnError:
        return read_sheets(file)


def _language_headers(file: InputFile) -> tuple[list[str], list[str]]:
    """From the first row of several cells."""
    rows = [] if is_json(file) else sample_of(first_grid(file))
    first = next((row.cells for row in rows if row.width > 1), [])
    names = [cell for cell in first if len(cell) < 40 and not _NAMES_A_REMARK.search(cell)]
    return list(filter(_NAMES_ENGLISH.search, names)), list(filter(_NAMES_CHINESE.search, names))


def _by_content(table: Table, sample: Sequence[Row]) -> list[str]:
    texts = [column for column in table.columns if texts_in(sample, column)]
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
