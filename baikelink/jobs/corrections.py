"""The user's corrections: making, listing, exporting and removing them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from baikelink.home import starter
from baikelink.home.folder import Home
from baikelink.jobs.exports import Notify, is_json_lines, saving
from indexer.problems import InputError
from indexer.store import Store
from indexer.store.lists import KnownLink
from indexer.text import title_key

if TYPE_CHECKING:
    from baikelink.home.linkers import Linkers
    from clal.results import LinkResult

CONFIRMED = "confirmed"


def accept(store: Store, title: str, reference: str) -> None:
    """`reference` is an entry's id, URL or title."""
    entries = store.baike.at(store.baike.referred_to(reference)).values() if reference else []
    if len(entries) != 1:
        raise InputError("not_one_entry")
    store.links.add([KnownLink(title, [entry.id for entry in entries])])


def reject(store: Store, title: str) -> None:
    store.links.add([KnownLink(title, [])])


def undo(store: Store, title: str) -> None:
    store.links.remove([title])


def decided(store: Store, titles: Iterable[str]) -> dict[str, list[str]]:
    """The entries chosen for each of these titles that has been decided."""
    return {title: ids for title in titles if (ids := store.links.get(title)) is not None}


def correction_title(linkers: "Linkers", result: "LinkResult") -> str:
    """Where a decision is kept: under the article, unless the title is only a section of it."""
    if result["status"] == "error" or result["direction"] != "en-zh":
        return ""
    if title_key(result["title"]) == title_key(result["resolved_title"]):
        return result["resolved_title"]
    subject = linkers.articles.forward.resolver.resolve(result["title"])
    return subject.asked if subject.section else subject.title


def as_cell(baike_ids: Sequence[str]) -> str:
    """A decision as `import links` reads it."""
    return " | ".join(baike_ids) or "none"


def entry_title(home: Home, reference: str) -> tuple[str, bool]:
    """The title of the entry that a correction names, and whether that entry is stored."""
    baike = home.store.baike
    entry = baike.get(starter.as_id(baike, reference))
    known = entry or starter.entry(reference)
    return known.title if known else "", entry is not None


def export_links(home: Home, file: Path, notify: Notify) -> int:
    """Returns how many were written."""
    known = list(home.own.links)
    with saving(home.folder, notify) as outputs:
        if is_json_lines(file):
            outputs.records(file, (link._asdict() for link in known))
        else:
            rows = ([title, as_cell(ids)] for title, ids in known)
            outputs.table(file, [["title", CONFIRMED], *rows])
    return len(known)


def remove_links(home: Home, titles: Iterable[str]) -> list[str]:
    """All of them or, if one is unknown, none. Returns them as they were stored."""
    with home.writing():
        stored = list(dict.fromkeys(_stored_title(home.own, title) for title in titles))
        home.own.links.remove(stored)
    return stored


def _stored_title(store: Store, title: str) -> str:
    """Letter case matters only where it tells two known titles apart."""
    alike = [link.title for link in store.links.like(title)]
    if title in alike:
        return title
    if len(alike) == 1:
        return alike[0]
    raise InputError("link_in_other_cases" if alike else "unknown_link", title=title, alike=alike)
