"""Listing and taking out imports, and the merges of twins."""

from collections.abc import Sequence
from typing import TypedDict

from baikelink.home.folder import Home
from baikelink.jobs.corrections.targets import settle
from baikelink.jobs.fetching import keep_entries
from indexer.messages import Message
from indexer.problems import InputError
from indexer.store.history import Import
from indexer.store.merges import Merge


class ImportRecord(TypedDict):
    """`kind` is `earlier` for all that was imported before imports had a history."""

    id: int
    kind: str
    files: list[str]
    date: str
    read: int
    changed: int


class MergeRecord(TypedDict):
    """`twin_id` now leads to `baike_id`."""

    id: int
    title: str
    baike_id: str
    twin_id: str
    date: str


def list_imports(home: Home, entry: str | None = None) -> list[ImportRecord]:
    """Oldest first. With an entry's id, URL or title, only those that gave it."""
    history = home.own.history
    if entry is None:
        return list(map(_import_record, history))
    if not (rows := home.own.baike.referred_to(entry)):
        raise InputError("unknown_entry", reference=entry[:100])
    behind = {each.id for row in rows for each in history.behind("baike", row)}
    return [_import_record(each) for each in history if each.id in behind]


def remove_import(home: Home, identifier: int | str) -> ImportRecord:
    store = home.own
    with home.writing():
        unwanted = next((each for each in store.history if str(each.id) == str(identifier)), None)
        if unwanted is None:
            raise InputError("unknown_import", id=str(identifier)[:20])
        with store.database.transaction():
            store.history.remove(unwanted)
            # This may be the starter again.
            keep_entries(home.store, store.fetched)
            settle(home.store, by_id_alone=False)
    return _import_record(unwanted)


def list_merges(home: Home) -> list[MergeRecord]:
    return list(map(merge_record, home.own.merges))


def undo_merge(home: Home, identifier: int | str) -> MergeRecord:
    """The two stay apart from then on."""
    merges = home.own.merges
    with home.writing():
        if not (merge := next((each for each in merges if str(each.id) == str(identifier)), None)):
            raise InputError("unknown_merge", id=str(identifier)[:20])
        merges.undo(merge)
    return merge_record(merge)


def merged_notice(merges: Sequence[Merge]) -> list[str]:
    titles = [merge.title for merge in merges]
    return [Message("twins_merged", count=len(merges), titles=titles[:5])] if merges else []


def merge_record(merge: Merge) -> MergeRecord:
    ids = merge.baike_id, merge.twin_id
    return MergeRecord(
        id=merge.id, title=merge.title, baike_id=ids[0], twin_id=ids[1], date=merge.date
    )


def _import_record(made: Import) -> ImportRecord:
    return ImportRecord(
        id=made.id,
        kind=made.kind,
        files=made.files,
        date=made.date,
        read=made.read,
        changed=made.changed,
    )
