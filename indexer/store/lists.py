"""The store's smaller tables: language links and headlines."""

from collections.abc import Iterable, Iterator, Sequence

from indexer.store.database import Database
from indexer.text import clean_title, name_key, split_qualifier, title_key


class _Table:
    name: str

    def __init__(self, database: Database) -> None:
        self._database = database

    def __len__(self) -> int:
        return int(self._database.rows(f"SELECT count(*) FROM {self.name}")[0][0])

    @property
    def revision(self) -> int:
        return self._database.revision(self.name)

    def take_out(self, owner: int) -> None:
        """Rows that another import gave too stay."""
        with self._database.transaction() as sql:
            mark = (f",{owner},",)
            if sql.execute(f"DELETE FROM {self.name} WHERE owners = ?", mark).rowcount:
                self._database.mark_changed(self.name)
            update = f"UPDATE {self.name} SET owners = replace(owners, ?1, ',')"
            sql.execute(f"{update} WHERE instr(owners, ?1)", mark)

    def _insert(self, width: int, rows: Iterable[Sequence[str]], owner: int) -> int:
        """In one transaction. Returns how many were new."""
        statement = (
            f"INSERT INTO {self.name} VALUES ({'?, ' * width} ',{owner},') ON CONFLICT DO UPDATE "
            f"SET owners = owners || '{owner},' WHERE NOT instr(owners, ',{owner},')"
        )
        with self._database.transaction() as sql:
            before = len(self)
            sql.executemany(statement, rows)
            if added := len(self) - before:
                self._database.mark_changed(self.name)
        return added


class LanguageLinks(_Table):
    """English Wikipedia titles with their Chinese Wikipedia titles."""

    name = "langlinks"

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return self._database.stream("SELECT english, chinese FROM langlinks")

    def add(self, pairs: Iterable[tuple[str, str]], owner: int = 0) -> int:
        cleaned = ((clean_title(english), clean_title(chinese)) for english, chinese in pairs)
        rows = ((title_key(en), en, zh, name_key(split_qualifier(zh)[0])) for en, zh in cleaned)
        return self._insert(4, rows, owner)

    def from_english(self, title: str) -> list[tuple[str, str]]:
        """The pairs of this English title in any letter case."""
        return self._database.rows(
            "SELECT english, chinese FROM langlinks WHERE english_key = ?", (title_key(title),)
        )

    def qualified(self, name: str) -> list[tuple[str, str]]:
        """The pairs of this name with a qualifier in brackets."""
        select = "SELECT english, chinese FROM langlinks WHERE english_key > ? AND english_key < ?"
        return self._database.rows(select, (f"{title_key(name)} (", f"{title_key(name)} )"))

    def from_chinese(self, name: str) -> list[tuple[str, str]]:
        """The pairs whose Chinese title is this name, with or without a qualifier."""
        return self._database.rows(
            "SELECT english, chinese FROM langlinks WHERE chinese_key = ?", (name_key(name),)
        )


class Headlines(_Table):
    """News headlines, from which comment linking learns which entities occur together."""

    name = "headlines"

    def __iter__(self) -> Iterator[str]:
        return (text for (text,) in self._database.stream("SELECT text FROM headlines"))

    def add(self, headlines: Iterable[str], owner: int = 0) -> int:
        return self._insert(1, ((headline,) for headline in headlines), owner)
