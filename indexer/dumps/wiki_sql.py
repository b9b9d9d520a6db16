"""Wikipedia's `langlinks` SQL dump, and the `page` dump that names its page ids."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from indexer.files import InputFile
from indexer.problems import InputError

_TABLE = re.compile(r"^(?:CREATE TABLE|INSERT INTO) `?(\w+)", re.MULTILINE)
_DATABASE = re.compile(r"^-- Host: .*Database: (\w+)", re.MULTILINE)
_NAMED_AFTER = re.compile(r"\b([a-z_]+wiki)-\w+-\w+\.sql[.\w]*$")
_STRING = r"'((?:[^'\\]|\\.)*)'"
_LANGLINK = re.compile(rf"\((\d+), ?'(en|zh)', ?{_STRING}\)")
_ARTICLE_PAGE = re.compile(rf"\((\d+), ?0, ?{_STRING}")
_ESCAPE = re.compile(r"\\(.)")


class SqlTable(NamedTuple):
    name: str
    database: str


def sql_table(file: InputFile) -> SqlTable | None:
    """The table that the file dumps, and its wiki (`enwiki`) where the file or its name says."""
    head = file.head.decode(errors="replace")
    if table := _TABLE.search(head):
        database = _DATABASE.search(head) or _NAMED_AFTER.search(file.name)
        return SqlTable(table[1], database[1] if database else "")
    return None


def linked_titles(file: InputFile) -> Iterator[tuple[str, str, str]]:
    """Page id, language and title, for the links to English and to Chinese."""
    for page_id, language, title in _matches(file, _LANGLINK):
        yield page_id, language, _ESCAPE.sub(r"\1", title)


def page_titles(file: InputFile) -> Iterator[tuple[str, str]]:
    """Page id and title, for the article namespace."""
    for page_id, title in _matches(file, _ARTICLE_PAGE):
        yield page_id, _ESCAPE.sub(r"\1", title) if "\\" in title else title


def _matches(file: InputFile, row: re.Pattern[str]) -> Iterator[tuple[str, ...]]:
    line = ""
    # The columns are binary, and a few titles in every dump are cut inside a character.
    for _, line in replace(file, encoding="utf-8").lines(errors="replace"):
        yield from row.findall(line)
    if line.startswith(("INSERT", "(")) and not line.rstrip().endswith(";"):
        raise InputError("sql_cut_short", file=file.name)
