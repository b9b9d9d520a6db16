"""What a person has said about a title, a row, a wording or a mention."""

import hashlib
from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct

from indexer.article import Article
from indexer.text import fold, name_key, title_key

CorrectionKind = Literal["title", "entry", "row", "alias", "mention"]
KINDS: tuple[CorrectionKind, ...] = get_args(CorrectionKind)
# The id of a tracked name says all that is known of it: own:person:郑晓峰.
OWN = "own:"
_SUMMARY_CHARACTERS = 200


class Target(Struct, frozen=True, omit_defaults=True):
    """A Baike entry as it was when it was chosen, so that no other is ever taken for it.

    Until an entry is known there is only an `id`, which may be a URL or a title. `written` is
    such a reference where only the starter had the entry, or the id of its twin.
    """

    id: str
    row: int = 0
    title: str = ""
    sense: str = ""
    url: str = ""
    summary: str = ""
    written: str = ""

    @classmethod
    def of(cls, row: int, entry: Article, written: str = "") -> "Target":
        summary = entry.lead[:_SUMMARY_CHARACTERS]
        return cls(entry.id, row, entry.title, entry.sense, entry.url, summary, written)

    @property
    def as_article(self) -> Article:
        return Article(self.title, self.id, self.sense, self.url, self.summary)


class Correction(Struct, frozen=True, omit_defaults=True):
    """By `kind`, `text` is

    - title: an English title, whose entries are the `targets`;
    - entry: a Chinese title, with its entry in `targets` if stored, whose article is `english`;
    - row: the title in one `place` of a sheet, where it means the pair of `english` and `targets`;
    - alias: a wording that means one of the `targets` wherever it appears;
    - mention: a wording that means all the `targets`, from `start` in the comment at one `place`.

    An empty answer says that there is none, and `ignored` that the wording is no mention at all.
    `context` is a row's other cells or a mention's comment. `last_row` is where the collection
    ended at the time, and `step` numbers the change that made it.
    """

    kind: CorrectionKind
    text: str
    targets: tuple[Target, ...] = ()
    english: str = ""
    from_chinese: bool = False
    ignored: bool = False
    place: str = ""
    start: int = 0
    context: str = ""
    article: str = ""
    date: str = ""
    last_row: int = 0
    step: int = 0

    @property
    def ids(self) -> list[str]:
        return [target.id for target in self.targets]

    @property
    def answer(self) -> tuple[list[str], str, bool]:
        return self.ids, self.english, self.ignored

    @property
    def english_title(self) -> str:
        return self.text if self.kind == "title" else self.english

    @property
    def is_none(self) -> bool:
        return not (self.english if self.from_chinese else self.targets)

    @property
    def address(self) -> tuple[str, str, str]:
        """Its kind, the key that finds it, and what tells it from others of that key."""
        if self.kind == "alias":
            compact = compact_wording(self.text)
            return self.kind, compact[:2], compact
        if self.kind == "mention":
            return self.kind, self.place, f"{self.start}:{len(self.text)}"
        if self.kind == "entry":
            return self.kind, name_key(self.text), "".join(self.ids)
        return self.kind, title_key(self.text), self.place or self.text


def compact_wording(text: str) -> str:
    return "".join(fold(text).split())


def place_of(texts: Iterable[str]) -> str:
    """A name for some texts together, blind to their spacing."""
    joined = "\n".join(" ".join(text.split()) for text in texts)
    # The letter keeps a spreadsheet from reading it as a number.
    return "p" + hashlib.sha256(joined.encode(errors="surrogatepass")).hexdigest()[:20]


def own_id(kind: str, name: str) -> str:
    return f"{OWN}{kind}:{' '.join(name.split())}"


def own_entry(identifier: str) -> Article | None:
    """The entry of a tracked name."""
    kind, _, name = identifier.removeprefix(OWN).partition(":")
    return Article(name, identifier, type=kind) if identifier.startswith(OWN) and name else None
