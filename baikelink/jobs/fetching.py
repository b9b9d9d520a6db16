"""Asking Baike's API for a title that no stored entry matches, and keeping what it gives."""

from collections.abc import Iterable
from dataclasses import replace

from baikelink.home.linkers import Linkers
from clal.forward import note_failures
from clal.online.errors import OnlineError
from clal.results import LinkResult
from indexer.article import Article
from indexer.dumps.identity import hashed_id
from indexer.messages import Message
from indexer.problems import BusyError, StorageError
from indexer.store import Store
from indexer.text import has_chinese
from indexer.twins import are_twins


def fetch_for(linkers: Linkers, result: LinkResult) -> bool:
    """Whether there are new entries to rank. A failure is noted in the result."""
    store, api, name = linkers.store, linkers.online and linkers.online.baike, result["translation"]
    is_open = result["status"] in ("review", "no_match") and result["source"] == "ranker"
    if not (api and is_open and result["direction"] == "en-zh" and has_chinese(name)):
        return False
    try:
        # Another row of the same block may have asked.
        if (known := store.fetched.get(name)) is not None:
            return bool(known)
        entries = api.entries(name)
        keep_entries(store, entries)
        store.fetched.add(name, entries)
    except OnlineError as error:
        note_failures(result, [error])
        return False
    except (BusyError, StorageError) as error:
        fallback = Message("stored_entries_only")
        note_failures(result, [OnlineError("fell_back", cause=error.message, fallback=fallback)])
        return False
    return bool(entries)


def keep_entries(store: Store, entries: Iterable[Article]) -> None:
    """Those that the user's own crawl has stay as it has them."""
    baike = store.baike
    for entry in entries:
        with store.database.transaction():
            namesakes = baike.at(baike.titled(entry.title)).values()
            if baike.with_lemma(entry.lemma_id) or any(are_twins(e, entry) for e in namesakes):
                continue
            if baike.row_of(entry.id):
                entry = replace(entry, id=hashed_id(entry))
            baike.add_ready([entry])
