"""What an import did, and what it could not do."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from indexer.dumps.dump import SAVED_PAGES
from indexer.files import BadRow, OnBadRow
from indexer.messages import Message
from indexer.problems import InputError
from indexer.store.correction import Correction
from indexer.store.history import History, Import

T = TypeVar("T")

_MOST_LISTED = 1000
_FEW = 5


class Conflict(NamedTuple):
    """A row that says otherwise than the home did. `stored` is empty if that was undone."""

    text: str
    stored: str
    imported: str
    replaced: bool


@dataclass
class ImportReport:
    """`read` counts the usable records and `changed` those that were new or different.

    `skipped` counts repeats and rows that hold nothing to import. `errors` name the files that
    could not be read to their end. `restated` are the steps of corrections that stood already.
    """

    announce: OnBadRow
    kind: str = ""
    files: Sequence[str] = ()
    id: int | None = None
    shapes: list[str] = field(default_factory=list)
    merged: int = 0
    read: int = 0
    changed: int = 0
    skipped: int = 0
    bad: int = 0
    bad_rows: list[BadRow] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    restated: list[int] = field(default_factory=list)
    _unusable: int = 0

    def bad_row(self, row: BadRow, *, is_repeat: bool = False) -> None:
        """Every bad row is announced; only the first ones are kept."""
        self.bad += 1
        self._unusable += not is_repeat
        self.announce(row)
        if len(self.bad_rows) < _MOST_LISTED:
            self.bad_rows.append(row)

    def conflict(self, row: Correction, stored: Correction | None, *, is_replaced: bool) -> None:
        said = (_answer(each, row.from_chinese) if each else "" for each in (stored, row))
        self.conflicts.append(Conflict(row.text, next(said), next(said), is_replaced))

    @property
    def all_notices(self) -> list[str]:
        replaced = [Message("was_now", **c._asdict()) for c in self.conflicts if c.replaced]
        kept = [conflict.text for conflict in self.conflicts if not conflict.replaced]
        return [
            *self.notices,
            *[Message("decisions_replaced", replaced=replaced)] * bool(replaced),
            *[Message("decisions_kept", kept=kept)] * bool(kept),
        ]

    def notice(self, *texts: str) -> None:
        for text in texts:
            if text not in self.notices and len(self.notices) < _MOST_LISTED:
                self.notices.append(text)

    def shape(self, name: str) -> None:
        self.shapes += [name] * (name not in self.shapes)

    @contextmanager
    def recorded_in(self, history: History) -> Iterator[Import]:
        """All that the block stores is one import, and one transaction."""
        with history.recording(self.kind, self.files) as made:
            yield made
            made.read, made.changed, made.restated = self.read, self.changed, self.restated
        self.id = made.id or None

    @contextmanager
    def going_on(self) -> Iterator[None]:
        """An unusable file is noted, and does not stop the files after it."""
        try:
            yield
        except InputError as error:
            self.errors.append(error.message)

    def until_break(self, rows: Iterable[T]) -> Iterator[T]:
        """Ends quietly at a break in a file, so that the rows before it are stored."""
        with self.going_on():
            yield from rows

    def require_usable_rows(self, *, may_be_empty: bool = False) -> None:
        """Mostly bad rows mean a wrong or misread file, whose few good ones are no better."""
        if self._unusable > max(usable := self.read + self.skipped, _FEW) and self.read:
            raise InputError(
                "mostly_bad_rows",
                unusable=self._unusable,
                total=self._unusable + usable,
                first=self.bad_rows[0].message,
            )
        if self.read:
            return
        if self.errors:
            raise InputError(Message.joined(self.errors))
        if self.bad:
            raise InputError("no_usable_row", first=self.bad_rows[0].message)
        if not may_be_empty:
            raise InputError("pages_without_entries" if SAVED_PAGES in self.shapes else "no_record")
        self.notice(Message("nothing_filled_in"))


def _answer(correction: Correction, from_chinese: bool) -> str:
    if from_chinese:
        return correction.english_title or "none"
    return " | ".join(correction.ids) or "none"
