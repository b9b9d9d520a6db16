"""Recognising and splitting triples: OwnThink, CN-DBpedia, KgCLUE and NLPCC."""

import csv
from collections.abc import Iterator
from statistics import median

from indexer.dumps.facts import FIELD_OF_PREDICATE
from indexer.dumps.field_map import LIKELY_NAMES
from indexer.files import BadRow, InputFile, OnBadRow
from indexer.messages import Message
from indexer.tables import MissingColumnError, Table, read_table
from indexer.tables.delimited import text_grid
from indexer.tables.header import Record

_COLUMNS = (
    ("实体", "subject", "entity"),
    ("属性", "predicate", "attribute"),
    ("值", "object", "value"),
)
_MARKS = ("|||", "$$")
_SAMPLE_LINES = 200
_LONGEST_USUAL_PREDICATE = 12


def are_triples(file: InputFile) -> bool:
    return bool(_separator(file) or _headed_table(file))


def triple_rows(file: InputFile, on_bad_row: OnBadRow) -> Iterator[tuple[int, str, str, str]]:
    """Line, subject, predicate and value."""
    for line, cells, error in _records(file, on_bad_row):
        subject, predicate, value = (cell.strip() for cell in [*cells, "", "", ""][:3])
        if subject and predicate and len(cells) == 3 and not error:
            yield line, subject, predicate, value
        elif error or subject or predicate or value:
            reason = error or Message("not_a_triple")
            on_bad_row(BadRow(file.name, line, reason))


def _records(file: InputFile, on_bad_row: OnBadRow) -> Iterator[Record]:
    separator = _separator(file)
    if separator not in _MARKS and (table := _headed_table(file)):
        for row in table:
            # Cells beyond the header are the rest of a value whose commas were not quoted.
            rest = list(row.cells.values())[len(table.columns) :]
            subject, predicate, value = (row.cells[key] for key in table.keys)
            yield Record(row.number, [subject, predicate, ",".join([value, *rest])], row.error)
    elif separator == "," or '"\t"' in file.text_head:
        for number, cells, error in text_grid(file, (), is_list=False)():
            yield Record(number, [*cells[:2], ",".join(cells[2:])], error)
    else:
        for number, line in file.lines(on_bad_row):
            yield Record(number, line.replace("\0", "").split(separator, 2))


def _headed_table(file: InputFile) -> Table | None:
    try:
        return read_table(file, *_COLUMNS, guess=False)
    except MissingColumnError:
        return None


def _separator(file: InputFile) -> str | None:
    """What splits the lines, if they look like triples without a header's help."""
    head = file.text_head.replace("\0", "").splitlines()
    lines = [line for line in head[:_SAMPLE_LINES] if line.strip()]
    for mark in _MARKS:
        if 2 * sum(line.count(mark) >= 2 for line in lines) > len(lines):
            return mark
    for separator in "\t,":
        rows = (next(csv.reader([line], delimiter=separator)) for line in lines)
        triples = [row for row in rows if len(row) == 3 and row[0].strip() and row[1].strip()]
        if 2 * len(triples) > len(lines) and _repeat_like_triples(triples):
            return separator
    return None


def _repeat_like_triples(rows: list[list[str]]) -> bool:
    subjects, predicates = [row[0] for row in rows], [row[1].lower() for row in rows]
    headings = [cell.lower() for cell in rows[0] if len(cell) <= _LONGEST_USUAL_PREDICATE]
    if len(headings) == 3 and any(word in h for h in headings for word in LIKELY_NAMES["title"]):
        return not FIELD_OF_PREDICATE.keys().isdisjoint(predicates[1:])
    repeats = len(set(subjects)) < len(rows) or len(set(predicates)) < len(rows)
    known = not FIELD_OF_PREDICATE.keys().isdisjoint(predicates)
    return known or (repeats and median(map(len, predicates)) <= _LONGEST_USUAL_PREDICATE)
