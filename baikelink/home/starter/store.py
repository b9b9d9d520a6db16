"""The sample's articles beside the user's own lists, which are kept in the user's store."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from baikelink.home import starter
from indexer.article import Article
from indexer.store import Store
from indexer.store.baike import BaikeCollection
from indexer.store.lists import Aliases, KnownLink, KnownLinks
from indexer.text import title_key

_FILLED = "starter filled"


class StarterStore(Store):
    def __init__(self, path: Path, own: Store) -> None:
        super().__init__(path)
        if not self.database.note(_FILLED):
            self.baike.add(map(Article.from_record, starter.records("baike")))
            self.wikipedia.add(map(Article.from_record, starter.records("wikipedia")))
            self.database.set_note(_FILLED, 1)
        if len(self.links) and own.database.is_writable and self.database.is_writable:
            self._hand_over(own)
        # Only a home of format 1 that cannot be written to still has lists of its own here.
        if not len(self.links):
            self.links, self.aliases = _Links(own, self.baike), _Aliases(own, self.baike)
        self.langlinks, self.headlines = own.langlinks, own.headlines

    def _hand_over(self, own: Store) -> None:
        """Format 1 kept decisions on the sample here, among the sample's own pairs."""
        links = dict(self.links)
        with self.database.transaction(), own.database.transaction():
            seen = dict(_Links(own, self.baike))
            own.links.remove(title for title, _ in own.links if title not in links)
            own.links.add(
                KnownLink(title, ids) for title, ids in links.items() if seen.get(title) != ids
            )
            own.aliases.add(set(self.aliases) - set(_Aliases(own, self.baike)))
            self.links.remove(links)


class _Links(KnownLinks):
    """The user's corrections over the sample's pairs. What is added goes to the user's store."""

    def __init__(self, own: Store, baike: BaikeCollection) -> None:
        super().__init__(own.database)
        self._own, self._baike = own.links, baike
        self._seen: tuple[int, dict[str, list[KnownLink]]] = -1, {}

    def __iter__(self) -> Iterator[KnownLink]:
        return iter(sorted(link for links in self._by_key().values() for link in links))

    def __len__(self) -> int:
        return sum(map(len, self._by_key().values()))

    def add(self, links: Iterable[KnownLink]) -> int:
        return self._own.add(links)

    def remove(self, titles: Iterable[str]) -> int:
        return self._own.remove(titles)

    def like(self, title: str) -> list[KnownLink]:
        return self._by_key().get(title_key(title), [])

    def titles_of(self, baike_id: str) -> list[str]:
        return [title for title, ids in self if baike_id in ids]

    def _by_key(self) -> dict[str, list[KnownLink]]:
        if self._seen[0] != (revision := self.revision):
            own = {t: [starter.as_id(self._baike, each) for each in ids] for t, ids in self._own}
            by_key: dict[str, list[KnownLink]] = {}
            for title, ids in (starter.known_pairs() | own).items():
                by_key.setdefault(title_key(title), []).append(KnownLink(title, ids))
            self._seen = revision, by_key
        return self._seen[1]


class _Aliases(Aliases):
    def __init__(self, own: Store, baike: BaikeCollection) -> None:
        super().__init__(own.database)
        self._baike = baike

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return ((alias, starter.as_id(self._baike, each)) for alias, each in super().__iter__())
