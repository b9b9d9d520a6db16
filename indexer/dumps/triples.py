"""Joining the triples of each subject into one Baike entry, in bounded memory."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby

import orjson

from indexer import progress
from indexer.article import Article
from indexer.dumps.dump import Dump, Row
from indexer.dumps.facts import entry_from_facts
from indexer.dumps.triple_rows import triple_rows
from indexer.files import InputFile, OnBadRow
from indexer.messages import Message
from indexer.problems import HomeError, InputError
from indexer.text import clean_title, has_chinese

# OwnThink's pointers from a name to its senses, which are subjects of their own.
_SENSE_POINTERS = ("歧义关系", "歧义权重")
_WITH_SENSE = re.compile(
    r"(.+?) ?(?:\[((?:[^\[\]]|\[[^\[\]]*\])+)\]"
    r"|（((?:[^（）]|（[^（）]*）)+)）|\(((?:[^()]|\([^()]*\))+)\))"
)


def triple_dump(files: Sequence[InputFile], limit: int | None, on_bad_row: OnBadRow) -> Dump:
    """All the files at once, since a subject's triples may lie anywhere in them."""
    return Dump("triples", _subjects(files, limit, on_bad_row), _convert, "baike")


def _subjects(files: Sequence[InputFile], limit: int | None, on_bad_row: OnBadRow) -> Iterator[Row]:
    """Sorts on disk, in a nameless database that vanishes even if the process is killed."""
    breaks: list[InputError] = []
    try:
        with closing(sqlite3.connect("")) as spool:
            spool.execute("CREATE TABLE runs (title, sense, file, line, facts)")
            runs = _runs(files, limit, on_bad_row, breaks)
            count = spool.executemany("INSERT INTO runs VALUES (?, ?, ?, ?, ?)", runs).rowcount
            ordered = spool.execute("SELECT * FROM runs ORDER BY title, sense, rowid")
            tracked = progress.track(ordered, "joining_triples", count)
            for name, group in groupby(tracked, key=lambda run: run[:2]):
                _, _, numbers, lines, facts = zip(*group, strict=True)
                yield Row(files[numbers[0]].name, lines[0], (*name, facts))
    except sqlite3.Error as error:
        raise HomeError("triples_not_sorted", cause=error) from error
    if breaks:
        raise InputError(Message.joined(error.message for error in breaks))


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
        yield from (row for row in triple_rows(file, on_bad_row) if row[2] not in _SENSE_POINTERS)
    except InputError as error:
        breaks.append(error)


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
