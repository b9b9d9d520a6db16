"""Linking titles, for every front. Each answer also says what it must of the home."""

from collections.abc import Container, Iterable, Iterator, Sequence

from baikelink.home.linkers import Linkers
from clal.results import Direction, LinkResult
from indexer.article import baike_address, wikipedia_address
from indexer.text import split_qualifier


def link_title(
    linkers: Linkers,
    title: str,
    *,
    limit: int = 10,
    translation: str | None = None,
    direction: Direction | None = None,
    hints: Sequence[str] = (),
    other_kinds: Container[str] = (),
) -> LinkResult:
    result = linkers.articles.link(
        title,
        limit=limit,
        translation=translation,
        direction=direction,
        hints=hints,
        other_kinds=other_kinds,
    )
    result["notices"] += linkers.title_notices()
    return result


def link_titles(
    linkers: Linkers, titles: Iterable[str], *, limit: int = 10, direction: Direction | None = None
) -> Iterator[LinkResult]:
    """One result a title, in order. A bad title gets the status `error`."""
    notices = linkers.title_notices()
    for result in linkers.articles.link_many(titles, limit=limit, direction=direction):
        if result["status"] != "error":
            result["notices"] += notices
        yield result


def lookup_url(result: LinkResult) -> str:
    """Where the other encyclopedia would keep the translation. Empty if there is none."""
    address = baike_address if result["direction"] == "en-zh" else wikipedia_address
    return result["translation"] and address(split_qualifier(result["translation"])[0])
