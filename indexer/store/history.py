"""The imports that a store has taken, each of which can be taken out again."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from indexer.article import Side
from indexer.parallel import batched
from indexer.store.layers import Layers

if TYPE_CHECKING:
    from indexer.store import Store

SIDES: tuple[Side, ...] = ("baike", "wikipedia")
_REMOVALS = "removals"
_UNENDED = 2**62


class Import(msgspec.Struct):
    """`spans` have the rows that it added to each side, and the steps of its corrections.

    `restated` are the steps of earlier imports that it agreed with.
    """

    id: int
    kind: str
    files: list[str]
    date: str
    read: int = 0
    changed: int = 0
    spans: dict[str, tuple[int, int]] = msgspec.field(default_factory=dict)
    restated: list[int] = msgspec.field(default_factory=list)

    @property
    def steps(self) -> set[int]:
        return {*self.span("corrections"), *self.restated}

    def span(self, name: str) -> range:
        return range(*self.spans.get(name, (0, 0)))


class History:
    def __init__(self, store: "Store") -> None:
        self._store, self._database = store, store.database

    def __iter__(self) -> Iterator[Import]:
        """Oldest first."""
        found = self._database.rows("SELECT record FROM imports ORDER BY number")
        return (msgspec.json.decode(record, type=Import) for (record,) in found)

    @property
    def removals(self) -> int:
        return self._database.revision(_REMOVALS)

    def layers(self, side: Side) -> Layers:
        return Layers(self._database, self._store.collection(side), partial(self._maker, side))

    def behind(self, side: Side, row: int) -> list[Import]:
        """The imports that gave this article, or a part of it."""
        owners = {layer.owner for layer in self.layers(side).of(row)}
        return [each for each in self if each.id in owners]

    @contextmanager
    def recording(self, kind: str, files: Sequence[str]) -> Iterator[Import]:
        """One transaction. An import that only repeats an earlier one leaves no trace, and gets
        the id 0. Another that changes nothing is kept, as its rows outlive the earlier one."""
        with self._database.transaction() as sql:
            sql.execute("SAVEPOINT import")
            earlier = list(self)
            number = sql.execute("INSERT INTO imports VALUES (NULL, NULL)").lastrowid or 0
            made = Import(number, kind, list(files), datetime.now(UTC).isoformat("T", "seconds"))
            made.spans = {name: (start, _UNENDED) for name, start in self._ends().items()}
            self._save(made)
            yield made
            made.spans = {name: (made.spans[name][0], end) for name, end in self._ends().items()}
            if made.restated:
                made.restated = sorted(_steps_of(earlier).intersection(made.restated))
            self._save(made)
            alike = (
                e for e in earlier if (e.kind, e.files, e.read) == (kind, made.files, made.read)
            )
            if not (made.changed or (made.read and not any(alike))):
                made.id = 0
                sql.execute("ROLLBACK TO import")
            sql.execute("RELEASE import")

    def remove(self, unwanted: Import) -> None:
        """What it replaced comes back, and what other imports gave too stays."""
        store, number = self._store, unwanted.id
        with self._database.transaction() as sql:
            for side in SIDES:
                layers, span = self.layers(side), unwanted.span(side)
                layered = set(layers.rows_of(number, span))
                for rows in batched((row for row in span if row not in layered), 2000):
                    store.collection(side).put(dict.fromkeys(rows))
                for row in sorted(layered):
                    layers.take_out(row, lambda layer: layer.owner == number)
            for table in (store.langlinks, store.headlines, store.glossary):
                table.take_out(number)
            for step in sorted(unwanted.steps - _steps_of(e for e in self if e.id != number))[::-1]:
                store.corrections.take_out(step)
            store.merges.forget_emptied()
            sql.execute("DELETE FROM imports WHERE number = ?", (number,))
            self._database.mark_changed(_REMOVALS)

    def _save(self, made: Import) -> None:
        update = "UPDATE imports SET record = ? WHERE number = ?"
        self._database.rows(update, (msgspec.json.encode(made), made.id))

    def _ends(self) -> dict[str, int]:
        ends: dict[str, int] = {side: self._store.collection(side).last_row + 1 for side in SIDES}
        return ends | {"corrections": self._store.corrections.revision + 1}

    def _maker(self, side: Side, row: int) -> int:
        return next((each.id for each in self if row in each.span(side)), 0)


def _steps_of(imports: Iterable[Import]) -> set[int]:
    return {step for each in imports for step in each.steps}
