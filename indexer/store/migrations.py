"""Bringing a store of an earlier format up to date, each step whole or not at all."""

import json
from collections import defaultdict
from collections.abc import Callable, Sized
from dataclasses import replace
from typing import TYPE_CHECKING

from indexer.problems import StorageError
from indexer.store.correction import compact_wording
from indexer.store.database import CORRECTIONS, HISTORY
from indexer.store.history import SIDES
from indexer.store.views import KnownLink
from indexer.text import without_reading

if TYPE_CHECKING:
    from indexer.store import Store


def _index_addresses_and_drop_readings(store: "Store") -> None:
    store.baike.add(
        replace(entry, title=title)
        for _, entry in store.baike.scan()
        if (title := without_reading(entry.title)) != entry.title
    )
    store.baike.index_names()
    store.wikipedia.index_names()


def _gather_corrections(store: "Store") -> None:
    """They had no dates, and get the day of the migration."""
    rows = store.database.rows
    for statement in CORRECTIONS:
        rows(statement)
    links = rows("SELECT title, baike_ids FROM links")
    store.links.add(KnownLink(title, json.loads(ids)) for title, ids in links)
    aliases = defaultdict(list)
    for alias, identifier in rows("SELECT alias, baike_id FROM aliases"):
        aliases[compact_wording(alias)].append((alias, identifier))
    store.aliases.add((pairs[0][0], [one for _, one in pairs]) for pairs in aliases.values())
    for table in ("links", "link_targets", "aliases"):
        rows(f"DROP TABLE {table}")


def _begin_the_history(store: "Store") -> None:
    """All that was imported so far is import 1, which the new columns name by default."""
    for statement in HISTORY:
        store.database.rows(statement)
    with store.history.recording("earlier", []) as earlier:
        earlier.spans |= dict.fromkeys(SIDES, (1, 1))
        tables: list[Sized] = [store.baike, store.wikipedia, store.langlinks, store.headlines]
        earlier.read = earlier.changed = sum(map(len, tables))
    store.merges.mark_unchecked()


# By the format that each step starts from.
_STEPS: dict[int, Callable[["Store"], None]] = {
    1: _index_addresses_and_drop_readings,
    2: _gather_corrections,
    3: _begin_the_history,
}


def migrate(store: "Store") -> None:
    database = store.database
    while database.version in _STEPS:
        if not database.is_writable:
            raise StorageError("read_only_upgrade", path=database.path)
        with database.transaction() as sql:
            # Another process may have got here first.
            if step := _STEPS.get(version := database.version):
                step(store)
                sql.execute(f"PRAGMA user_version = {version + 1}")
