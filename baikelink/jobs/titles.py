"""Linking titles, for every front. Each answer also says what it must of the home."""

from collections.abc import Iterable, Iterator
from itertools import tee

from baikelink.home import starter
from baikelink.home.linkers import FROM_STARTER, Linkers
from baikelink.jobs.fetching import fetch_for
from clal.linker import Title
from clal.results import Direction, LinkResult
from indexer.article import baike_address, wikipedia_address
from indexer.text import split_qualifier


def link_title(
    linkers: Linkers, title: str | Title, *, limit: int = 10, direction: Direction | None = None
) -> LinkResult:
    result = linkers.articles.link(title, limit=limit, direction=direction)
    return _completed(linkers, title, result, limit, linkers.title_notices())


def link_titles(
    linkers: Linkers,
    titles: Iterable[str | Title],
    *,
    limit: int = 10,
    direction: Direction | None = None,
) -> Iterator[LinkResult]:
    """One result a title, in order. A bad title gets the status `error`."""
    notices, (asked, again) = linkers.title_notices(), tee(titles)
    results = linkers.articles.link_many(asked, limit=limit, direction=direction)
    for result, title in zip(results, again, strict=True):
        yield _completed(linkers, title, result, limit, notices)


def with_context(
    title: str, translation: str | None = None, context: str | None = None, kind: str | None = None
) -> Title:
    return Title(title, translation or "", [context or ""], [kind or ""])


def is_translated(result: LinkResult) -> bool:
    """No stored entry fits, but the term is known, which is all that many users came for."""
    is_open = result["status"] == "no_match" and result["source"] != "known"
    return bool(result["lookup_url"]) and is_open


def search_url(result: LinkResult) -> str:
    """Where the other encyclopedia would keep the translation, even a guessed one."""
    address = baike_address if result["direction"] == "en-zh" else wikipedia_address
    return result["translation"] and address(split_qualifier(result["translation"])[0])


def _completed(
    linkers: Linkers, title: str | Title, result: LinkResult, limit: int, notices: Iterable[str]
) -> LinkResult:
    if fetch_for(linkers, result):
        result = linkers.articles.link(title, limit=limit, direction="en-zh")
    if result["status"] != "error":
        result["notices"] += (
            n for n in notices if n != FROM_STARTER or not _is_own(linkers, result)
        )
    if result["article"] and result["direction"] == "zh-en":
        row = linkers.store.baike.row_of(result["article"]["id"]) or 0
        result["article"]["imports"] = [each.id for each in linkers.imports_behind(row)]
    return result


def _is_own(linkers: Linkers, result: LinkResult) -> bool:
    """A looked-up term or a fetched entry is real, even beside the starter set."""
    if identifier := result["baike_id"]:
        return not starter.entry(identifier)
    if result["senses"] and result["direction"] == "en-zh":
        return not (result["article"] or any(map(linkers.store.wikipedia.get, result["senses"])))
    is_looked_up = result["translation_source"] in ("glossary", "language_link")
    return is_looked_up and result["status"] != "review"
