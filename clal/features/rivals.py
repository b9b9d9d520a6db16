"""Features that ask whether an entry belongs to some other English title."""

from functools import lru_cache
from math import log1p

import numpy as np

from clal.indexes.profile import Entry
from clal.indexes.titles import TitleIndex
from clal.language.spelling import letters
from clal.language.titles import split_title
from clal.query.describe import Query
from indexer.store import Store
from indexer.text import split_qualifier

RIVAL_FEATURES = ("rival_cosine", "rival_lead", "rival_quoted", "rival_namesakes", "rival_linked")
_RIVALS = 3


class Rivals:
    """These cost a search each, so only a query's leading candidates get them."""

    def __init__(self, store: Store, titles: TitleIndex) -> None:
        self._store = store
        self._titles = titles
        self._nearest = lru_cache(maxsize=8192)(self._nearest_titles)

    def features(self, query: Query, entry: Entry, own_cosine: float) -> list[float]:
        """In the order of RIVAL_FEATURES. The title's own language link never counts."""
        size, name = len(query.name_vector), letters(query.name)
        nearest = self._nearest(entry.vectors[size : 2 * size])
        others = [(other, cosine) for title, other, cosine in nearest if title != query.title]
        best = max((cosine for other, cosine in others if other != name), default=0.0)
        linked = [
            chinese
            for english, chinese in self._store.langlinks.from_chinese(entry.profile.names[0])
            if english.lower() != query.title.lower()
        ]
        return [
            best,
            max(0.0, best - own_cosine),
            any(other != name and other in entry.profile.own_names for other, _ in others),
            log1p(sum(other == name for other, _ in others)),
            max((0.5 if split_qualifier(chinese)[1] else 1.0 for chinese in linked), default=0.0),
        ]

    def _nearest_titles(self, vector: bytes) -> list[tuple[str, str, float]]:
        cosines = self._titles.nearest.search(np.frombuffer(vector, np.int8)[None], _RIVALS)[0]
        titles = {self._store.wikipedia.id_at(row): cosine for row, cosine in cosines.items()}
        return [(title, letters(split_title(title)[0]), cosine) for title, cosine in titles.items()]
