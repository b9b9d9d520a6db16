"""The article linker that pages, API and commands all call."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, get_args

from clal.candidates.gather import Gatherer
from clal.features.graph import Graphs
from clal.features.rivals import Rivals
from clal.forward import EnglishToChinese
from clal.indexes.entries import EntryIndex
from clal.indexes.titles import TitleIndex
from clal.language.dictionary import Dictionary
from clal.online.services import OnlineServices
from clal.query.resolve import Resolver, checked
from clal.query.translate import Translator
from clal.ranking.decide import Thresholds
from clal.ranking.ranker import Ranker
from clal.ranking.scoring import Scorer
from clal.results import Counterpart, Direction, LinkResult, error_result
from clal.reverse import ChineseToEnglish
from indexer.addresses import is_web_address, parse_baike_address
from indexer.limits import LIMITS
from indexer.problems import InputError
from indexer.search.interface import TextIndex
from indexer.store import Store
from indexer.text import clean_title, has_chinese, well_formed

_COMPLETIONS_COMPARED = 200


class Indexes(NamedTuple):
    """What a build has worked out."""

    text: TextIndex
    dictionary: Dictionary
    entries: EntryIndex
    titles: TitleIndex
    graphs: Graphs


class ArticleLinker:
    """Safe to call from several threads."""

    def __init__(
        self,
        store: Store,
        indexes: Indexes,
        ranker: Ranker,
        precision: float,
        online: OnlineServices | None = None,
    ) -> None:
        text, dictionary, entries, titles, graphs = indexes
        self._store = store
        gatherer = Gatherer(store.baike, entries, text)
        self.forward = EnglishToChinese(
            store,
            Resolver(store.wikipedia, titles, online),
            Translator(store, dictionary, online),
            Scorer(dictionary, gatherer, graphs, Rivals(store, titles), ranker),
            Thresholds(ranker.match_threshold(precision), ranker.review_threshold),
        )
        self._reverse = ChineseToEnglish(self.forward, titles)
        self._counterpart = lru_cache(maxsize=20_000)(self._find_counterpart)

    def link(
        self,
        title: str,
        *,
        limit: int = 10,
        translation: str | None = None,
        direction: Direction | None = None,
        hints: Sequence[str] = (),
    ) -> LinkResult:
        """Without a direction, a Chinese title or a Baike URL is linked to English."""
        _check_options(limit, direction)
        checked(title)
        title = well_formed(title)
        given = clean_title(translation or "")
        given = given and checked(given, "translation")
        details = [clean_title(hint)[: LIMITS.title_characters] for hint in hints]
        way = self._reverse if (direction or self._direction(title)) == "zh-en" else self.forward
        return way.link(title, limit, given, details)

    def link_many(
        self, titles: Iterable[str], *, limit: int = 10, direction: Direction | None = None
    ) -> Iterator[LinkResult]:
        """A bad title gives a result with the status `error`, and the others go on."""
        _check_options(limit, direction)
        for title in titles:
            try:
                yield self.link(title, limit=limit, direction=direction)
            except InputError as error:
                yield error_result(title, error.message, direction or "en-zh")

    def complete(self, prefix: str, limit: int) -> list[str]:
        """Stored titles that start with the prefix, shortest first."""
        articles = self._store.baike if has_chinese(prefix) else self._store.wikipedia
        rows = articles.starting_with(prefix, _COMPLETIONS_COMPARED) if clean_title(prefix) else []
        titles = dict.fromkeys(article.title for article in articles.at(rows).values())
        return sorted(titles, key=len)[:limit]

    def counterpart(self, baike_id: str) -> Counterpart | None:
        """The English article of a Baike entry, if one is likely."""
        return self._counterpart(baike_id, self._store.links.revision)

    def _direction(self, title: str) -> Direction:
        if parse_baike_address(title) or (
            is_web_address(title) and self._store.baike.called(title.strip())
        ):
            return "zh-en"
        named = self._store.wikipedia.title_in(title)
        return (
            "zh-en" if has_chinese(named) and not self._store.wikipedia.titled(named) else "en-zh"
        )

    def _find_counterpart(self, baike_id: str, _corrections: int) -> Counterpart | None:
        if (row := self._store.baike.row_of(baike_id)) is None:
            return None
        result = self._reverse.link_entry(row, self._store.baike.at([row])[row], limit=1)
        if result["status"] == "no_match":
            return None
        best = result["candidates"][0]
        return {
            "title": best["title"],
            "url": best["url"],
            "summary": best["summary"],
            "score": best["score"],
            "status": "matched" if result["status"] == "matched" else "review",
        }


def _check_options(limit: int, direction: str | None) -> None:
    if not 1 <= limit <= LIMITS.candidates:
        raise InputError("limit_out_of_range", limit=LIMITS.candidates)
    if direction not in (None, *get_args(Direction)):
        raise InputError("unknown_direction")
