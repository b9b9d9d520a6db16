"""The corrections table. A change ends rows and adds others, so that it can be undone."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from sqlite3 import Connection

import msgspec
import orjson
from msgspec.structs import replace

from indexer.article import Article
from indexer.problems import ConflictError
from indexer.store.baike import BaikeCollection
from indexer.store.correction import OWN, Correction, CorrectionKind, Target, compact_wording
from indexer.store.database import Database
from indexer.store.wikipedia import WikipediaCollection
from indexer.text import title_key

_LIVE = "ended IS NULL"
_UNDONE = 0
_REVISED_TABLES = {"title": "links", "entry": "links", "alias": "aliases"}
_decode = msgspec.json.Decoder(Correction).decode


class Corrections:
    """Beside the starter, `is_sample`, they are kept in the user's store and name its entries."""

    def __init__(
        self,
        database: Database,
        baike: BaikeCollection,
        wikipedia: WikipediaCollection,
        is_sample: bool = False,
    ) -> None:
        self.database, self.baike, self.is_sample = database, baike, is_sample
        self._wikipedia = wikipedia

    def __len__(self) -> int:
        return self.count()

    @property
    def revision(self) -> int:
        """The number of the last step."""
        return self.database.revision("corrections")

    def count(self, kinds: Sequence[str] = (), holding: str = "") -> int:
        where, values = _filter(kinds, holding)
        return int(self.database.rows(f"SELECT count(*) FROM corrections {where}", values)[0][0])

    def newest_first(
        self, kinds: Sequence[str] = (), holding: str = "", skip: int = 0, most: int = -1
    ) -> list[Correction]:
        where, values = _filter(kinds, holding)
        return self._read(f"{where} ORDER BY step DESC LIMIT ? OFFSET ?", *values, most, skip)

    def under(self, kind: CorrectionKind, *keys: str) -> list[Correction]:
        where = f"WHERE kind = ? AND key IN (SELECT value FROM json_each(?)) AND {_LIVE}"
        return self._read(where, kind, orjson.dumps(keys).decode())

    def standing(self, like: Correction) -> Correction | None:
        """The one that `like` would replace."""
        where = f"WHERE kind = ? AND key = ? AND slot = ? AND {_LIVE}"
        return next(iter(self._read(where, *like.address)), None)

    def has_ended(self, like: Correction) -> bool:
        """Whether one in its place was ever replaced, removed or undone."""
        where = "WHERE kind = ? AND key = ? AND slot = ? AND ended NOT NULL"
        return bool(self._read(where, *like.address))

    def naming(self, row: int, identifier: str) -> list[Correction]:
        """The titles and the entry corrections that name this entry, newest first."""
        where = "WHERE number IN (SELECT number FROM correction_targets WHERE baike_id = ?)"
        where += f" AND +kind IN ('title', 'entry') AND {_LIVE} ORDER BY step DESC"
        return [found for found in self._read(where, identifier) if row in self.entries(found)]

    def aliases_in(self, text: str) -> list[Correction]:
        """Those that the text may hold. They are found by their first two characters."""
        compact = compact_wording(text)
        openings = {*compact, *map(str.__add__, compact, compact[1:])}
        where = "WHERE kind = 'alias' AND key IN (SELECT value FROM json_each(?))"
        where += f" AND {_LIVE} AND instr(?, slot)"
        return self._read(where, orjson.dumps(list(openings)).decode(), compact)

    def tracked(self, holding: str, most: int) -> list[str]:
        """The ids of the tracked names that hold this text."""
        found = self.database.rows(
            "SELECT DISTINCT baike_id FROM correction_targets JOIN corrections USING (number) "
            f"WHERE baike_id GLOB '{OWN}*' AND {_LIVE} AND instr(words, ?) LIMIT ?",
            (title_key(holding), most),
        )
        return [identifier for (identifier,) in found]

    def changed_since(self, revision: int) -> list[Correction]:
        """Those that began or ended after that step."""
        return self._read("WHERE changed > ?", revision)

    def entries(self, correction: Correction) -> dict[int, Article]:
        """Its targets that are stored, by row. An id that passed to another entry is not."""
        return dict(filter(None, map(self.entry, correction.targets)))

    def entry(self, target: Target) -> tuple[int, Article] | None:
        row = target.row if target.title else self.baike.row_of(target.id)
        found = self.baike.at([row]).get(row) if row else None
        return (
            (row, found) if row and found and (found.id == target.id or not target.title) else None
        )

    def is_newer(self, row: int, correction: Correction) -> bool:
        """Whether that row of the answer's side was imported after the correction was made."""
        return not self.is_sample and row > correction.last_row

    def change(self, made: Iterable[Correction] = (), ended: Iterable[Correction] = ()) -> int:
        """One step, which is undone as a whole. Returns its number."""
        with self.database.transaction() as sql:
            step, made, ended = self._next_step(), list(made), list(ended)
            for correction in [*ended, *made]:
                sql.execute(
                    "UPDATE corrections SET ended = ?, changed = ? "
                    f"WHERE kind = ? AND key = ? AND slot = ? AND {_LIVE}",
                    (step, step, *correction.address),
                )
            for correction in {each.address: each for each in made}.values():
                side = self._wikipedia if correction.from_chinese else self.baike
                stamped = replace(
                    correction,
                    date=correction.date or datetime.now(UTC).isoformat(timespec="seconds"),
                    last_row=0 if self.is_sample else side.last_row,
                    step=step,
                )
                inserted = sql.execute(
                    "INSERT INTO corrections VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL, ?)",
                    (*_columns(stamped), step, step),
                )
                _index_targets(sql, inserted.lastrowid or 0, stamped)
            self._mark_changed([*made, *ended])
        return step

    def add(self, corrections: Iterable[Correction]) -> int:
        """Each in a step of its own, unless it stands already. Returns how many did not."""
        changed = 0
        with self.database.transaction():
            for correction in corrections:
                standing = self.standing(correction)
                if standing is None or standing.answer != correction.answer:
                    changed += bool(self.change([correction]))
        return changed

    def undo(self, step: int) -> list[Correction]:
        """Ends what stands of a step and restores what it replaced. Later steps are never lost."""
        with self.database.transaction() as sql:
            if not (made := self._read(f"WHERE step = ? AND {_LIVE}", step)):
                raise ConflictError("changed_since")
            replaced, now = self._read("WHERE ended = ?", step), self._next_step()
            update = "UPDATE OR IGNORE corrections SET ended = ?, changed = ? WHERE"
            sql.execute(f"{update} step = ? AND {_LIVE}", (_UNDONE, now, step))
            sql.execute(f"{update} ended = ?", (None, now, step))
            self._mark_changed(made + replaced)
        return made

    def take_out(self, step: int) -> None:
        """As if the step had never been: what replaced it since now replaces what it did."""
        with self.database.transaction() as sql:
            replaced = "SELECT ended, kind, key, slot FROM corrections WHERE step = ? AND ended > 0"
            for ended, *address in sql.execute(replaced, (step,)).fetchall():
                update = "UPDATE corrections SET ended = ? WHERE (kind, key, slot) = (?, ?, ?) AND"
                sql.execute(f"{update} ended = ?", (ended, *address, step))
                sql.execute(f"{update} step = ?", (_UNDONE, *address, step))
            with suppress(ConflictError):
                self.undo(step)

    def numbers_naming(self, identifier: str) -> list[int]:
        select = "SELECT number FROM correction_targets WHERE baike_id = ?"
        return [number for (number,) in self.database.rows(select, (identifier,))]

    def numbered(self, numbers: Iterable[int]) -> list[tuple[int, Correction]]:
        return [(n, found) for n in numbers for found in self._read("WHERE number = ?", n)]

    def history(self) -> Iterator[tuple[int, Correction]]:
        """Every row that stands or may be restored, for `rewrite`."""
        found = self.database.rows(
            f"SELECT number, record FROM corrections WHERE ended IS NOT {_UNDONE}"
        )
        return ((number, _decode(record)) for number, record in found)

    def rewrite(self, number: int, correction: Correction) -> None:
        """Gives a row its entries' new ids. That is nobody's decision, so it cannot be undone."""
        with self.database.transaction() as sql:
            sql.execute(
                "UPDATE OR IGNORE corrections SET (kind, key, slot, words, record, changed) = "
                "(?, ?, ?, ?, ?, ?) WHERE number = ?",
                (*_columns(correction), self._next_step(), number),
            )
            _index_targets(sql, number, correction)
            self._mark_changed([correction])

    def _next_step(self) -> int:
        self.database.mark_changed("corrections")
        return self.revision

    def _mark_changed(self, corrections: Iterable[Correction]) -> None:
        for kind in {correction.kind for correction in corrections} & _REVISED_TABLES.keys():
            self.database.mark_changed(_REVISED_TABLES[kind])

    def _read(self, where: str, *values: object) -> list[Correction]:
        found = self.database.rows(f"SELECT record FROM corrections {where}", values)
        return [_decode(record) for (record,) in found]


def _columns(correction: Correction) -> tuple[str, str, str, str, bytes]:
    named = (text for each in correction.targets for text in (each.id, each.title, each.sense))
    words = "\n".join(
        map(title_key, (correction.text, correction.english, correction.context, *named))
    )
    return *correction.address, words, msgspec.json.encode(correction)


def _index_targets(sql: Connection, number: int, correction: Correction) -> None:
    rows = [(identifier, number) for identifier in correction.ids]
    sql.executemany("INSERT OR IGNORE INTO correction_targets VALUES (?, ?)", rows)


def _filter(kinds: Sequence[str], holding: str) -> tuple[str, list[str]]:
    where = f"WHERE {_LIVE}" + f" AND kind IN ({', '.join('?' * len(kinds))})" * bool(kinds)
    held = [title_key(holding)] if holding else []
    return where + " AND instr(words, ?)" * len(held), [*kinds, *held]
