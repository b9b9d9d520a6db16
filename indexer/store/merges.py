"""Merging twins, which are two crawls of one Baike entry, and parting them again."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain
from typing import TYPE_CHECKING

import msgspec

from indexer.article import Article
from indexer.parallel import batched
from indexer.sameness import may_be_same
from indexer.store.collection import TITLE
from indexer.store.correction import Target
from indexer.text import split_qualifier
from indexer.twins import are_twins, joined

if TYPE_CHECKING:
    from indexer.store import Store

_UNCHECKED = "twins unchecked"
_MOST_NAMESAKES = 200
_READ_ROWS = 500


class Merge(msgspec.Struct):
    """The twin's row is kept empty for it. `corrections` named the twin until then."""

    id: int
    title: str
    baike_id: str
    twin_id: str
    date: str
    row: int
    twin_row: int
    corrections: list[int]


class Merges:
    def __init__(self, store: "Store") -> None:
        self._store, self._database = store, store.database

    def __iter__(self) -> Iterator[Merge]:
        found = self._database.rows("SELECT record FROM merges ORDER BY number")
        return (msgspec.json.decode(record, type=Merge) for (record,) in found)

    def across(self, starts: Sequence[int]) -> list[Merge]:
        """Merges an import's entries into those of earlier files. `starts` are its files' rows.

        A file that lists two entries is believed.
        """
        if not starts or starts[-1] == 1 or starts[0] > self._store.baike.last_row:
            return []
        return list(self._merge_all(starts, self._store.baike.last_row))

    def mark_unchecked(self) -> None:
        """Which crawl gave which entry was not kept at first, so any two may be twins."""
        self._database.set_note(_UNCHECKED, self._store.baike.last_row)

    def check_earlier(self) -> list[Merge]:
        if not (last := int(self._database.note(_UNCHECKED) or 0)):
            return []
        with self._database.transaction():
            self._database.set_note(_UNCHECKED, 0)
            return list(self._merge_all(range(1, last + 1), last))

    def confirm(self, given: Article, owner: int) -> int | None:
        """If just this record was merged before, the import is credited. Returns its row."""
        layers = self._store.history.layers("baike")
        for row in self._store.baike.titled(given.title):
            for layer in layers.of(row):
                if layer.merge and replace(layer.given, id="") == replace(given, id=""):
                    state = self._store.baike.at([row])[row]
                    layers.add(row, layer._replace(owner=owner, before=state), state)
                    return row
        return None

    def update(self, row: int, given: Article, owner: int) -> bool:
        """Whether this is a newer record of a twin in that row. It stays a part of the twin."""
        layers = self._store.history.layers("baike")
        found = layers.of(row)
        for at, layer in enumerate(found):
            if layer.merge and layer.given.id == given.id and may_be_same(layer.given, given):
                later = [layer._replace(owner=owner, given=given), *found[at:]]
                layers.rewrite(row, self._store.baike.id_at(row), found[:at], layer.before, later)
                return True
        return False

    def undo(self, merge: Merge) -> None:
        layers = self._store.history.layers("baike")
        with self._database.transaction():
            taken = layers.take_out(merge.row, lambda layer: layer.merge == merge.id)
            own = [layer._replace(merge=None) for layer in taken[::-1]]
            layers.rewrite(merge.twin_row, merge.twin_id, [], None, own)
            named = {*merge.corrections, *self._made_with_the_twins_id(merge)}
            self._move_corrections(merge.baike_id, merge.twin_row, list(named))
            self.forget_emptied()

    def forget_emptied(self) -> None:
        self._database.rows(
            "DELETE FROM merges WHERE number NOT IN (SELECT merge FROM layers WHERE merge NOT NULL)"
        )

    def _merge_all(self, starts: Sequence[int], last: int) -> Iterator[Merge]:
        for rows in chain(self._namesakes(starts[0], last), self._qualified(starts[0], last)):
            kept: dict[int, Article] = {}
            for row, entry in self._store.baike.at(sorted(rows)).items():
                start = starts[bisect_right(starts, row) - 1] if row >= starts[0] else 0
                earlier = [each for each in list(kept)[:_MOST_NAMESAKES] if each < start]
                twins = [each for each in earlier if are_twins(kept[each], entry)]
                # Like two entries that are known to differ, it may be either.
                if twins and len({kept[each].lemma_id for each in twins} - {""}) < 2:
                    yield self._merge(twins[0], row)
                    kept[twins[0]] = joined(kept[twins[0]], entry)
                else:
                    kept[row] = entry

    def _namesakes(self, first: int, last: int) -> Iterator[Iterable[int]]:
        for (listed,) in self._database.rows(
            "SELECT group_concat(row) FROM baike_names WHERE kind = ? AND row <= ? "
            "GROUP BY key HAVING count(*) > 1 AND max(row) >= ?",
            (TITLE, last, first),
        ):
            yield map(int, listed.split(","))

    def _qualified(self, first: int, last: int) -> Iterator[Iterable[int]]:
        """Some crawls write the sense into the title, as in 苹果（水果）."""
        baike = self._store.baike
        for rows in batched(range(first, last + 1), _READ_ROWS):
            for row, entry in baike.at(rows).items():
                name, qualifier = split_qualifier(entry.title)
                other = name if qualifier else entry.sense and f"{name}（{entry.sense}）"
                if earlier := other and [each for each in baike.titled(other) if each < row]:
                    yield [*earlier, row]

    def _merge(self, row: int, twin_row: int) -> Merge:
        first, twin = self._store.baike.at([row, twin_row]).values()
        layers = self._store.history.layers("baike")
        with self._database.transaction() as sql:
            number = sql.execute("INSERT INTO merges VALUES (NULL, NULL)").lastrowid or 0
            named = self._store.corrections.numbers_naming(twin.id)
            # The newest first, as what a twin is given first stays.
            moved = [each._replace(merge=number) for each in layers.of(twin_row)[::-1]]
            kept = layers.of(row)
            layers.rewrite(twin_row, twin.id, [], None, [])
            layers.rewrite(row, first.id, kept, first, moved)
            self._move_corrections(twin.id, row, named)
            date = datetime.now(UTC).isoformat(timespec="seconds")
            merge = Merge(number, first.title, first.id, twin.id, date, row, twin_row, named)
            record = msgspec.json.encode(merge)
            sql.execute("UPDATE merges SET record = ? WHERE number = ?", (record, number))
        return merge

    def _made_with_the_twins_id(self, merge: Merge) -> Iterator[int]:
        corrections = self._store.corrections
        for number, found in corrections.numbered(corrections.numbers_naming(merge.baike_id)):
            if any(each.written == merge.twin_id for each in found.targets):
                yield number

    def _move_corrections(self, identifier: str, row: int, numbers: Sequence[int]) -> None:
        corrections = self._store.corrections
        target = Target.of(row, self._store.baike.at([row])[row])
        for number, old in corrections.numbered(numbers):
            moved = (target if each.id == identifier else each for each in old.targets)
            targets = tuple({each.id: each for each in moved}.values())
            corrections.rewrite(number, msgspec.structs.replace(old, targets=targets))
