"""Writing lists to every store of a home, so that they outlive the starter."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from baikelink.home import Home
from baikelink.importing.report import ImportReport
from indexer.parallel import batched
from indexer.store import Store

T = TypeVar("T")

_COMMIT_ROWS = 200_000


def stores_with_reports(home: Home, report: ImportReport) -> Iterator[tuple[Store, ImportReport]]:
    """The user hears only about the store that is being served."""
    served = home.store.database.path
    for store in home.list_stores():
        yield store, report if store.database.path == served else ImportReport(lambda _row: None)


def fits(home: Home, store: Store, baike_id: str) -> bool:
    """The id of a starter entry would mean nothing among the user's own entries."""
    return bool(store.baike.row_of(baike_id)) or not home.store.baike.row_of(baike_id)


def store_everywhere(
    home: Home, rows: Iterable[T], add: Callable[[Store, list[T]], int], report: ImportReport
) -> None:
    with home.writing():
        stores = list(stores_with_reports(home, report))
        for batch in batched(rows, _COMMIT_ROWS):
            for store, told in stores:
                told.read += len(batch)
                told.changed += add(store, batch)
    report.require_usable_rows()
