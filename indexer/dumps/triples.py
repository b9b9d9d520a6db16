"""Subject, predicate and value rows: OwnThink, CN-DBpedia, KgCLUE and NLPCC."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby
from statistics import median

import orjson

from indexer import progress
from indexer.article import Article
from indexer.dumps.dump import Dump, Row
from indexer.dumps.facts import FIELD_OF_PREDICATE, entry_from_facts
from indexer.dumps.field_map import LIKELY_NAMES
from indexer.errors import HomeError, InputError
from indexer.files import BadRow, InputFile, OnBadRow
from indexer.tables.delimited import text_grid
from indexer.tables.header import Record
from indexer.text import clean_title, has_chinese

_HEADERS = (["实体", "属性", "值"], ["subject", "predicate", "object"])
_SEPARATORS = ("|||", "\t", ",", ";")
_LONGEST_USUAL_PREDICATE = 12
# OwnThink's pointers from a name to its senses, which are subjects of their own.
_SENSE_POINTERS = ("歧义关系", "歧义权重")
_WITH_SENSE = re.compile(
    r"(.+?) ?(?:\[((?:[^\[\]]|\[[^\[\]]*\])+)\]"
    r"|（((?:[^（）]|（[^（）]*）)+)）|\(((?:[^()]|\([^()]*\))+)\))"
)


def triple_separator(file: InputFile) -> str | None:
    """What splits this file's triples, or None if it is some other table."""
    lines = [line for line in file.text_head.split("\n", 200)[:200] if line.strip()]
    for separator in _SEPARATORS:
        rows = [[cell.strip('\x00" \r') for cell in line.split(separator, 2)] for line in lines]
        triples = [row for row in rows if len(row) == 3]
        if 2 * len(triples) > len(rows) and (separator == "|||" or _are_triples(triples)):
            return separator
    return None


def triple_dump(files: Sequence[InputFile], limit: int | None, on_bad_row: OnBadRow) -> Dump:
    """All the files at once, since a subject's triples may lie anywhere in them."""
    return Dump("triples", _subjects(files, limit, on_bad_row), _convert, "baike")


def _are_triples(rows: list[list[str]]) -> bool:
    subjects, predicates, _ = zip(*rows, strict=True)
    if any(_is_header(row) for row in rows):
        return True
    headings = [cell.lower() for cell in rows[0] if len(cell) <= _LONGEST_USUAL_PREDICATE]
    if len(headings) == 3 and any(word in h for h in headings for word in LIKELY_NAMES["title"]):
        return not FIELD_OF_PREDICATE.keys().isdisjoint(predicates[1:])
    repeats = len(set(subjects)) < len(rows) or len(set(predicates)) < len(rows)
    known = not FIELD_OF_PREDICATE.keys().isdisjoint(predicates)
    return known or (repeats and median(map(len, predicates)) <= _LONGEST_USUAL_PREDICATE)


def _is_header(row: list[str]) -> bool:
    return any(row[1].lower() == names[1] and row[0].lower() == names[0] for names in _HEADERS)


def _subjects(files: Sequence[InputFile], limit: int | None, on_bad_row: OnBadRow) -> Iterator[Row]:
    """Sorts on disk, in a nameless database that vanishes even if the process is killed."""
    breaks: list[InputError] = []
    try:
        with closing(sqlite3.connect("")) as spool:
            spool.execute("CREATE TABLE runs (title, sense, file, line, facts)")
            runs = _runs(files, limit, on_bad_row, breaks)
            count = spool.executemany("INSERT INTO runs VALUES (?, ?, ?, ?, ?)", runs).rowcount
            ordered = spool.execute("SELECT * FROM runs ORDER BY title, sense, rowid")
            tracked = progress.track(ordered, "Joining triples", count)
            for name, group in groupby(tracked, key=lambda run: run[:2]):
                _, _, numbers, lines, facts = zip(*group, strict=True)
                yield Row(files[numbers[0]].name, lines[0], (*name, facts))
    except sqlite3.Error as error:
        raise HomeError(
            f"Cannot sort the triples in the temporary folder: {error}. "
            "Free some space or point TMPDIR at a larger disk, then run the command again."
        ) from error
    if breaks:
        raise InputError(" ".join(map(str, breaks)))


def _runs(
    files: Sequence[InputFile], limit: int | None, on_bad_row: OnBadRow, breaks: list[InputError]
) -> Iterator[tuple[str, str, int, int, bytes]]:
    """Neighbouring triples of one subject. A break in a file is noted, to keep what precedes it."""
    subjects: set[str] = set()
    for number, file in enumerate(files):
        for subject, group in groupby(_triples(file, on_bad_row, breaks), key=lambda row: row[1]):
            if limit:
                subjects.add(subject)
                if len(subjects) > limit:
                    return
            rows = list(group)
            facts = orjson.dumps([row[2:] for row in rows])
            yield *_title_and_sense(subject), number, rows[0][0], facts


def _triples(
    file: InputFile, on_bad_row: OnBadRow, breaks: list[InputError]
) -> Iterator[tuple[int, str, str, str]]:
    try:
        for line, cells, error in _records(file, on_bad_row):
            cells = [cell.strip() for cell in cells]
            if len(cells) == 3 and cells[0] and not error:
                if cells[1] not in _SENSE_POINTERS and not _is_header(cells):
                    yield line, cells[0], cells[1], cells[2]
            elif error or any(cells):
                reason = error or "this is not a subject, a predicate and a value"
                on_bad_row(BadRow(file.name, line, reason))
    except InputError as error:
        breaks.append(error)


def _records(file: InputFile, on_bad_row: OnBadRow) -> Iterator[Record]:
    """Only CSV has quoting; in the other forms a quote is text."""
    separator = triple_separator(file) or ""
    if separator in ("|||", "\t"):
        for number, line in file.lines(on_bad_row):
            yield Record(number, line.replace("\0", "").split(separator, 2))
        return
    for number, cells, error in text_grid(file, list(zip(*_HEADERS, strict=True)), False)():
        value = [separator.join(cells[2:]).rstrip(separator)] if len(cells) > 2 else []
        yield Record(number, cells[:2] + value, error)


def _title_and_sense(subject: str) -> tuple[str, str]:
    """`苹果[水果]` and `苹果（水果）` name a sense; `f(x)` is only a name."""
    subject = clean_title(subject)
    match = _WITH_SENSE.fullmatch(subject) if subject.endswith(("]", "）", ")")) else None
    if match and (sense := match[2] or match[3] or (has_chinese(match[4]) and match[4])):
        return match[1], sense
    return subject, ""


def _convert(content: tuple[str, str, Sequence[bytes]]) -> list[Article]:
    title, sense, runs = content
    facts = (fact for run in runs for fact in orjson.loads(run))
    return [entry_from_facts({"title": title, "sense": sense}, facts)]
