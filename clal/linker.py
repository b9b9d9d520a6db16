"""The article linker that pages, API and commands all call."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import get_args

from clal.forward import EnglishToChinese
from clal.query.resolve import checked
from clal.results import Counterpart, Direction, LinkResult, error_result
from clal.reverse import ChineseToEnglish
from indexer.addresses import is_web_address, parse_baike_address
from indexer.limits import LIMITS
from indexer.problems import InputError
from indexer.search.interface import TextIndex
from indexer.text import clean_title, has_chinese, well_formed

_COMPLETIONS_COMPARED = 200


class ArticleLinker:
    """Safe to call from several threads."""

    def __init__(
        self,
        forward: EnglishToChinese,
        reverse: ChineseToEnglish,
        offline: ChineseToEnglish,
        text: TextIndex,
    ) -> None:
        self.store = forward.store
        self.forward = forward
        self._reverse = reverse
        self._text = text
        # What every answer must say of the home, such as that its build is out of date.
        self.notices: Callable[[], list[str]] = list
        self._offline = offline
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
        result = way.link(title, limit, given, details)
        result["notices"] += self.notices()
        return result

    def link_many(
        self, titles: Sequence[str], *, limit: int = 10, direction: Direction | None = None
    ) -> list[LinkResult]:
        """A bad title gives a result with the status `error`, and the others go on."""
        return list(self.link_each(titles, limit=limit, direction=direction))

    def link_each(
        self, titles: Iterable[str], *, limit: int = 10, direction: Direction | None = None
    ) -> Iterator[LinkResult]:
        _check_options(limit, direction)
        for title in titles:
            try:
                yield self.link(title, limit=limit, direction=direction)
            except InputError as error:
                yield error_result(title, str(error), direction or "en-zh")

    def complete(self, prefix: str, limit: int) -> list[str]:
        """Stored titles that start with the prefix, shortest first."""
        articles = self.store.baike if has_chinese(prefix) else self.store.wikipedia
        rows = articles.starting_with(prefix, _COMPLETIONS_COMPARED) if clean_title(prefix) else []
        titles = dict.fromkeys(article.title for article in articles.at(rows).values())
        return sorted(titles, key=len)[:limit]

    def counterpart(self, baike_id: str) -> Counterpart | None:
        """Never online: which entries a user's comments mention is nobody else's business."""
        return self._counterpart(baike_id, self.store.links.revision)

    def check(self) -> None:
        """Raises unless titles can be linked now."""
        self._text.check()

    def _direction(self, title: str) -> Direction:
        if parse_baike_address(title) or (
            is_web_address(title) and self.store.baike.called(title.strip())
        ):
            return "zh-en"
        named = self.store.wikipedia.title_in(title)
        return "zh-en" if has_chinese(named) and not self.store.wikipedia.titled(named) else "en-zh"

    def _find_counterpart(self, baike_id: str, _corrections: int) -> Counterpart | None:
        if (row := self.store.baike.row_of(baike_id)) is None:
            return None
        result = self._offline.link_entry(row, self.store.baike.at([row])[row], limit=1)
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
        raise InputError(f"The limit must be from 1 to {LIMITS.candidates}.")
    if direction not in (None, *get_args(Direction)):
        raise InputError("The direction must be en-zh or zh-en.")
