"""Baike entries, which users also refer to by URL, by another file's id, or by title and sense."""

import re

from indexer.addresses import BaikeAddress, is_web_address, parse_baike_address
from indexer.article import Article
from indexer.store.collection import ADDRESS, OTHER_ID, Collection, Name
from indexer.store.database import Database
from indexer.text import clean_title, name_key, without_reading

_OPENING = re.compile("[(（]")


class BaikeCollection(Collection):
    def __init__(self, database: Database) -> None:
        super().__init__(database, "baike", name_key)

    def row_of(self, identifier: str) -> int | None:
        return super().row_of(identifier) or next(iter(self.named((identifier, OTHER_ID))), None)

    def referred_to(self, reference: str) -> list[int]:
        """The rows that an id, or anything that `called` takes, may mean."""
        row = self.row_of(reference)
        return [row] if row else self.called(reference)

    def called(self, name: str) -> list[int]:
        """The rows that a URL, a title, `title（sense）` or `title（id）` may mean."""
        if address := parse_baike_address(name):
            return self._at_address(address)
        if is_web_address(name):
            return self.named((name, ADDRESS))
        if rows := self.titled(name := without_reading(name)):
            return rows
        # A title and a sense may each hold brackets of their own.
        for opening in _OPENING.finditer(name if name.endswith((")", "）")) else ""):
            entries = self.at(self.titled(name[: opening.start()])).items()
            sense = name[opening.end() : -1]
            same = [row for row, e in entries if e.sense and name_key(e.sense) == name_key(sense)]
            if rows := same or [row for row, entry in entries if entry.id == sense]:
                break
        return rows

    def with_lemma(self, lemma_id: str) -> list[int]:
        return self.named(lemma_name(lemma_id))

    def _at_address(self, address: BaikeAddress) -> list[int]:
        title, lemma_id, old_path = address
        if old_path:
            return self.named((old_path, ADDRESS))
        if not lemma_id:
            entries = self.at([*self.titled(title), *self.named(_item_name(title))])
            exact = [row for row, entry in entries.items() if _is_page(entry, title)]
            return exact or list(entries)
        if rows := self.with_lemma(lemma_id):
            return rows
        whole = f"{title}/{lemma_id}"
        entries = self.at([*self.titled(whole), *self.titled(title), *self.aliased(title)])
        exact = [row for row, e in entries.items() if e.title == whole or e.id == lemma_id]
        # An entry with another lemma id, as its id may be, is another sense; others may be this.
        return exact or [
            row
            for row, entry in entries.items()
            if name_key(entry.title) == name_key(title)
            and not (entry.lemma_id or entry.id.isdigit())
        ]

    def _names(self, article: Article) -> list[Name]:
        names = super()._names(article) + [(other, OTHER_ID) for other in article.other_ids]
        address = parse_baike_address(article.url)
        if address is None:
            return [*names, (article.url, ADDRESS)] if is_web_address(article.url) else names
        if address.old_path:
            return [*names, (address.old_path, ADDRESS)]
        if address.lemma_id and (lemma_id := article.lemma_id):
            names.append(lemma_name(lemma_id))
        return names if address.title == article.title else [*names, _item_name(address.title)]


def lemma_name(lemma_id: str) -> Name:
    return f"lemma/{lemma_id}", ADDRESS


def _item_name(title: str) -> Name:
    return f"item/{name_key(title)}", ADDRESS


def _is_page(entry: Article, title: str) -> bool:
    """Whether `/item/title` is the entry's own address."""
    own = parse_baike_address(entry.address("baike"))
    return own is not None and not own.lemma_id and clean_title(own.title) == clean_title(title)
