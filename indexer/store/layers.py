"""What each import gave an article that was stored already, so that any one can be taken out.

An article that only one import touched has no layer: its row lies in that import's span.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import orjson

from indexer.article import Article
from indexer.sameness import merged, newer_page
from indexer.store.collection import Collection, unpack
from indexer.store.database import Database
from indexer.twins import joined


class Layer(NamedTuple):
    """`owner` is the import, and `merge` the merge of twins that brought it here, if one did."""

    owner: int
    given: Article
    before: Article | None
    merge: int | None = None


class Layers:
    """In the table, a null `before` says that nothing changed, and a null `given` that all of
    the article was given. An empty `before` says that there was no article."""

    def __init__(
        self, database: Database, collection: Collection, first_owner: Callable[[int], int]
    ) -> None:
        self._database, self._collection, self._first_owner = database, collection, first_owner
        self._side = collection.side

    def add(self, row: int, layer: Layer, after: Article) -> None:
        given = None if layer.given == after else _packed(layer.given)
        before = None if layer.before == after else _packed(layer.before)
        self._insert([(row, layer.owner, layer.merge, given, before)])

    def confirm(self, rows: Iterable[int], owner: int) -> None:
        """The import gave these just as they are stored."""
        self._insert([(row, owner, None, None, None) for row in rows])

    def rows_of(self, owner: int, span: range) -> list[int]:
        """The rows that have layers, among those that this import made or touched."""
        found = self._database.rows(
            "SELECT row FROM layers WHERE side = ?1 AND owner = ?2 "
            "UNION SELECT row FROM layers WHERE side = ?1 AND row >= ?3 AND row < ?4",
            (self._side, owner, span.start, span.stop),
        )
        return [row for (row,) in found]

    def of(self, row: int) -> list[Layer]:
        """Oldest first, from the import that made it. That is 0 where none did."""
        after, layers = self._collection.at([row]).get(row), []
        for owner, merge, given, before in self._database.rows(
            "SELECT owner, merge, given, before FROM layers "
            "WHERE side = ? AND row = ? ORDER BY number DESC",
            (self._side, row),
        ):
            if after:
                earlier = after if before is None else unpack(before) if before else None
                layers.append(Layer(owner, unpack(given) if given else after, earlier, merge))
                after = earlier
        return [*([Layer(self._first_owner(row), after, None)] if after else []), *layers[::-1]]

    def take_out(self, row: int, is_unwanted: Callable[[Layer], bool]) -> list[Layer]:
        """Returns them. The article becomes what the others make it, and keeps its id."""
        layers = self.of(row)
        if unwanted := list(filter(is_unwanted, layers)):
            first = layers.index(unwanted[0])
            later = [layer for layer in layers[first:] if not is_unwanted(layer)]
            identifier = self._collection.id_at(row)
            self.rewrite(row, identifier, layers[:first], layers[first].before, later)
        return unwanted

    def rewrite(
        self,
        row: int,
        identifier: str,
        kept: Sequence[Layer],
        state: Article | None,
        later: Iterable[Layer],
    ) -> None:
        """The `kept` layers led to `state`, to which the `later` ones are applied."""
        layers = list(kept)
        for layer in later:
            layers.append(layer._replace(before=state))
            state = self._applied(state, layer, identifier)
        self._database.rows("DELETE FROM layers WHERE side = ? AND row = ?", (self._side, row))
        afters = [*(layer.before for layer in layers[1:]), state]
        for layer, after in zip(layers, afters, strict=False):
            if after:
                self.add(row, layer, after)
        self._collection.put({row: state})

    def _applied(self, state: Article | None, layer: Layer, identifier: str) -> Article:
        given = layer.given
        if self._side == "wikipedia":
            return newer_page(state, given) if state else given
        base = state or Article(given.title, identifier)
        if layer.merge or not state:
            return joined(base, given)
        ids = joined(base, given).other_ids
        return replace(merged(base, replace(given, id=base.id)), other_ids=ids)

    def _insert(
        self, layers: list[tuple[int, int, int | None, bytes | None, bytes | None]]
    ) -> None:
        with self._database.transaction() as sql:
            insert = f"INSERT INTO layers VALUES (NULL, '{self._side}', ?, ?, ?, ?, ?)"
            sql.executemany(insert, layers)


def _packed(article: Article | None) -> bytes:
    return orjson.dumps(article.to_record()) if article else b""
