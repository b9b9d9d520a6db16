"""Bringing a store of an earlier format up to date, each step whole or not at all."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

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


# By the format that each step starts from. None changes a table's columns, so a store that
# cannot be written to is read as it is.
_STEPS: dict[int, Callable[["Store"], None]] = {1: _index_addresses_and_drop_readings}


def migrate(store: "Store") -> None:
    database = store.database
    while database.is_writable and database.version in _STEPS:
        with database.transaction() as sql:
            # Another process may have got here first.
            if step := _STEPS.get(version := database.version):
                step(store)
                sql.execute(f"PRAGMA user_version = {version + 1}")
