"""`import --dry-run`: what a file is taken for, and its first records as they would be stored."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, TypedDict

from baikelink.home.folder import Home
from baikelink.jobs.importing.running import ImportKind, Wanted, run_import
from indexer.files import OnBadRow
from indexer.messages import Message
from indexer.problems import InputError
from indexer.store import Store

_SHOWN = 5
# A few of the first files may be no entries.
_READ = 20


class Preview(TypedDict):
    shapes: list[str]
    entries: list[dict[str, Any]]
    notices: list[str]


def preview(home: Home, wanted: Wanted, announce: OnBadRow) -> Preview:
    """Imports into a home that is then thrown away, so the user's is not even opened."""
    is_articles = wanted.kind in ("baike", "wikipedia")
    with tempfile.TemporaryDirectory(prefix="baikelink-", ignore_cleanup_errors=True) as folder:
        trial = Home(replace(home.settings, home=Path(folder)))
        limit = min(wanted.limit or _READ, _READ) if is_articles else None
        result = run_import(trial, replace(wanted, limit=limit), announce)
        entries = list(islice(_stored(trial.own, wanted.kind), _SHOWN))
    if result["errors"]:
        raise InputError(Message.joined(result["errors"]))
    # Whether a correction's entry is stored is a question for the user's own home.
    notices = [each for each in result["notices"] if getattr(each, "code", "") != "entries_to_come"]
    return Preview(shapes=result["shapes"], entries=entries, notices=notices)


def _stored(store: Store, kind: ImportKind) -> Iterator[dict[str, Any]]:
    if kind == "baike" or kind == "wikipedia":
        return (article.to_record() for _, article in store.collection(kind).scan())
    if kind in ("langlinks", "glossary"):
        return (
            {"english": english, "chinese": chinese} for english, chinese in getattr(store, kind)
        )
    if kind == "headlines":
        return ({"headline": text} for text in store.headlines)
    made = reversed(store.corrections.newest_first())
    return ({"kind": each.kind, "text": each.text, "entries": each.ids} for each in made)
