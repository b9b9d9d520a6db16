"""What every reader gives the importer."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from indexer.article import Article, Side

SAVED_PAGES = "saved pages"


class Row(NamedTuple):
    """One record, cut from its file but not yet parsed."""

    file: str
    line: int
    content: Any


class Dump(NamedTuple):
    """A recognised file. Cutting rows is cheap; `convert` does the rest, in worker processes.

    It raises `InputError` for a bad row, and returns nothing for a row that is no article.
    Any articles after the first are the redirects that it lists.
    """

    shape: str
    rows: Iterator[Row]
    convert: Callable[[Any], list[Article]]
    side: Side | None = None
    notices: Sequence[str] = ()
