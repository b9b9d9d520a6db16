"""Choosing the column to link, by what it holds as well as by its name."""

import re
from collections.abc import Sequence
from itertools import chain, islice

from indexer.files import BadRow, InputFile
from indexer.messages import Message
from indexer.problems import InputError
from indexer.tables.header import MissingColumnError
from indexer.tables.reading import read_table
from indexer.tables.table import Names, Row, Table
from indexer.text import name_key

_SAMPLE_ROWS = 100
# Counts as sites show them (1.2万, 3k, 999+), ids, dates and truth values.
_NOT_TEXT = re.compile(
    r"(?=.*\d)(?:[\d\s.,:/+%()（）万亿千条个次年月日wke-]|评论|回复)+|[\da-f-]{16,}"
    r"|true|false|null|none|nan|n/a|[-—/无是否]+",
    re.IGNORECASE,
)
_REPEATED = re.compile(r" \(\d+\)$")


class SeveralColumnsError(InputError):
    """Each of `columns` could be the one."""

    def __init__(self, file: str, what: str, columns: Sequence[str]) -> None:
        super().__init__("several_columns", file=file, what=Message(what), columns=columns)
        self.columns = list(columns)


def read_for_linking(file: InputFile, tiers: Sequence[Names], column: str | None) -> Table:
    """A table that has the column that the user named or, without one, any of these."""
    try:
        if not column:
            return read_table(file, list(chain(*tiers)))
        # A repeated header is told from the first by its place, as in `title (3)`.
        table = read_table(file, [column, _REPEATED.sub("", column)], guess=False)
        table.keys = [named_column(table, column)]
        return table
    except MissingColumnError as error:
        raise InputError("name_a_column", reason=error.message) from error


def named_column(table: Table, name: str) -> str:
    if not (column := table.find(name)):
        raise MissingColumnError(table.name, [name], table.columns)
    return column


def sample_rows(table: Table) -> list[Row]:
    return list(islice(table, _SAMPLE_ROWS))


def texts_in(sample: Sequence[Row], column: str) -> list[str]:
    """The column's filled cells if most are text, else none."""
    # Weibo shows a count of 0 as the bare word 评论.
    filled = [text for row in sample if (text := row.text(column)) and text != column]
    texts = [text for text in filled if not _NOT_TEXT.fullmatch(text[:100])]
    return filled if 2 * len(texts) > len(filled) else []


def choose_key(
    table: Table, sample: Sequence[Row], tiers: Sequence[Names], what: str, trusted: Names = ()
) -> None:
    """Makes the key the one column of text in the first tier of names that has any.

    Failing that, a `trusted` column may hold numbers, as a list of 1984 and 2046 does.
    """
    for names in tiers:
        keys = set(map(name_key, names))
        named = [column for column in table.columns if name_key(_REPEATED.sub("", column)) in keys]
        fitting = {tuple(texts_in(sample, column)): column for column in reversed(named)}
        fitting.pop((), None)
        if len(fitting) > 1:
            raise SeveralColumnsError(table.name, what, [c for c in named if c in fitting.values()])
        if fitting:
            table.keys = list(fitting.values())
            return
    others = [column for column in table.columns if texts_in(sample, column)]
    if others and table.keys[0] not in (*others, table.find(*trusted)):
        raise InputError(
            "column_without_text",
            file=table.name,
            column=table.keys[0],
            what=Message(what),
            others=others,
        )


def refuse_if_unusable(table: Table, sample: Sequence[Row]) -> None:
    """A column of nothing but formulas without values is one fault, not one in each row."""
    if sample and all(row.error for row in sample) and not table.is_json:
        raise InputError(BadRow(table.name, sample[0].number, sample[0].error).message)
