"""The sample's articles beside the user's own lists, which are kept in the user's store."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from baikelink.home import starter
from indexer.article import Article
from indexer.store import Store
from indexer.store.correction import Correction, Target
from indexer.store.corrections import Corrections
from indexer.store.lists import LanguageLinks

_FILLED, _FILLING = "starter filled", 2


class StarterStore(Store):
    def __init__(self, path: Path, own: Store) -> None:
        super().__init__(path)
        if self.database.note(_FILLED) != _FILLING:
            self.baike.add(map(Article.from_record, starter.records("baike")))
            self.wikipedia.add(map(Article.from_record, starter.records("wikipedia")))
            self.langlinks.add(starter.language_links())
            self.database.set_note(_FILLED, _FILLING)
        kept_here = self.corrections
        self.corrections = Corrections(own.database, self.baike, self.wikipedia, is_sample=True)
        self.langlinks, self.headlines = _LanguageLinks(own, self.langlinks), own.headlines
        self.glossary, self.fetched, self.history = own.glossary, own.fetched, own.history
        if len(kept_here):
            self._hand_over(kept_here)

    def _hand_over(self, kept_here: Corrections) -> None:
        """Format 1 kept decisions here, among the sample's pairs, and imports in both stores."""
        own, sample = self.corrections, starter.known_pairs()
        with self.database.transaction(), own.database.transaction():
            decisions = kept_here.newest_first()
            imports = {each.address: each for each in own.newest_first(["title", "alias"])}
            # The starter's side has the last word on them, removals included.
            own.change(ended=imports.values())
            for decision in decisions:
                imported = imports.get(decision.address)
                if (
                    imported
                    or decision.kind == "alias"
                    or sample.get(decision.text) != decision.ids
                ):
                    targets = (self._as_written(each, imported) for each in decision.targets)
                    own.change([replace(decision, targets=tuple(targets))])
            kept_here.change(ended=decisions)

    def _as_written(self, target: Target, imported: Correction | None) -> Target:
        for reference in imported.ids if imported else ():
            if reference != target.id and self.baike.referred_to(reference) == [target.row]:
                return replace(target, written=reference)
        return target


class _LanguageLinks(LanguageLinks):
    """The user's, and the sample's where they have none. What is added or counted is the user's."""

    def __init__(self, own: Store, sample: LanguageLinks) -> None:
        super().__init__(own.database)
        self._sample = sample

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return chain(super().__iter__(), self._sample)

    def from_english(self, title: str) -> list[tuple[str, str]]:
        return super().from_english(title) or self._sample.from_english(title)

    def from_chinese(self, name: str) -> list[tuple[str, str]]:
        return super().from_chinese(name) + self._sample.from_chinese(name)
