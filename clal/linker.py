"""The article linker that pages, API and commands all call."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, get_args

from clal.forward import EnglishToChinese
from clal.indexes import Indexes
from clal.online.services import OnlineServices
from clal.query.context import Context
from clal.query.describe import Question
from clal.query.resolve import Resolver, Subject, checked
from clal.query.translate import Translator
from clal.ranking.corrections import entry_corrections
from clal.ranking.decide import Thresholds
from clal.ranking.judge import Judge, shipped_judge
from clal.ranking.ranker import Ranker
from clal.ranking.scoring import Scorer
from clal.results import Counterpart, Direction, LinkResult, error_result
from clal.reverse import ChineseToEnglish
from indexer.addresses import is_web_address, parse_baike_address
from indexer.article import Article
from indexer.limits import LIMITS
from indexer.parallel import batched
from indexer.problems import InputError
from indexer.store.collection import ALIAS
from indexer.store.correction import Correction, Target
from indexer.text import clean_title, has_chinese, name_key, well_formed

BLOCK_TITLES = 256
_COMPLETIONS_COMPARED = 200


class Title(NamedTuple):
    """A title with what the user knows of it: sentences or other details, and its types."""

    text: str
    translation: str = ""
    details: Sequence[str] = ()
    types: Sequence[str] = ()


class Asked(NamedTuple):
    """What a title names. `title` is the one that a correction is kept under.

    From Chinese, `entry` is the stored one. `correction` is the one that answers now.
    """

    title: str
    from_chinese: bool
    is_ambiguous: bool
    entry: Target | None = None
    correction: Correction | None = None


class ArticleLinker:
    """Safe to call from several threads."""

    def __init__(
        self,
        indexes: Indexes,
        ranker: Ranker,
        precision: float,
        online: OnlineServices | None = None,
        judge: Judge | None = None,
    ) -> None:
        judge = judge or shipped_judge()
        self._store, self._indexes = indexes.store, indexes
        self.forward = EnglishToChinese(
            indexes.store,
            Resolver(indexes, online),
            Translator(indexes, online),
            Scorer(indexes, ranker, judge),
            Thresholds.reaching(precision, judge, ranker),
        )
        self._reverse = ChineseToEnglish(self.forward, indexes)
        self._counterpart = lru_cache(maxsize=20_000)(self._find_counterpart)

    def link(
        self, title: str | Title, *, limit: int = 10, direction: Direction | None = None
    ) -> LinkResult:
        """Without a direction, a Chinese title or a Baike URL is linked to English."""
        _check_options(limit, direction)
        title = title if isinstance(title, Title) else Title(title)
        return next(self._finish([title], [self._begin(title, limit, direction)], limit))

    def link_many(
        self, titles: Iterable[str | Title], *, limit: int = 10, direction: Direction | None = None
    ) -> Iterator[LinkResult]:
        """A bad title gives a result with the status `error`, and the others go on."""
        _check_options(limit, direction)
        for block in batched(
            (t if isinstance(t, Title) else Title(t) for t in titles), BLOCK_TITLES
        ):
            begun: list[Question | LinkResult] = []
            for title in block:
                try:
                    begun.append(self._begin(title, limit, direction))
                except InputError as error:
                    begun.append(error_result(title.text, error.message, direction or "en-zh"))
            yield from self._finish(block, begun, limit)

    def link_as(self, decided: Correction, limit: int) -> LinkResult:
        """The answer that a row's own correction gives."""
        if not decided.from_chinese:
            question = self.forward.question(decided.english or decided.text)
            return self.forward.answer([question], limit, decided=decided)[0]
        entries = self._store.corrections.entries(decided).items()
        row, entry = next(iter(entries), (0, Article(decided.text)))
        return self._reverse.link_entry(row, entry, limit, decided=[decided])

    def asked(self, title: str, direction: Direction | None = None) -> Asked:
        """Without ranking anything."""
        checked(title)
        if (direction or self._direction(title := well_formed(title))) == "en-zh":
            subject = self.forward.resolver.resolve(title)
            known = self.forward.correction(subject)
            own = subject.asked if subject.section else subject.headword or subject.title
            return Asked(known.text if known else own, False, subject.ambiguous, None, known)
        name, entries = self._reverse.named(title)
        if len(entries) > 1:
            return Asked(name, True, True)
        row, entry = next(iter(entries.items()), (0, Article(name)))
        found = entry_corrections(self._store, self.forward.resolver, row, entry)
        target = Target.of(row, entry) if row else None
        return Asked(entry.title, True, False, target, next(iter(found), None))

    def linked_term(self, title: str) -> str:
        """What a language link calls this English title, if any does."""
        return next(iter(self.forward.translator.offline(Subject(title, title)).stated), "")

    def complete(self, prefix: str, limit: int) -> list[str]:
        """Titles that start with the prefix, shortest first; then those whose other names do."""
        if not clean_title(prefix):
            return []
        articles = self._store.baike if has_chinese(prefix) else self._store.wikipedia
        rows = articles.starting_with(prefix, _COMPLETIONS_COMPARED)
        others = articles.starting_with(prefix, limit, ALIAS)
        if has_chinese(prefix):
            others += self._indexes.entries.names.starting_with(name_key(prefix), limit)
        titles = sorted((article.title for article in articles.at(rows).values()), key=len)
        titles += (article.title for article in articles.at(others).values())
        return list(dict.fromkeys(titles))[:limit]

    def counterpart(self, baike_id: str) -> Counterpart | None:
        """The English article of a Baike entry, if one is sure."""
        return self._counterpart(
            baike_id, (self._store.links.revision, self._store.glossary.revision)
        )

    def _begin(
        self, asked: Title, limit: int, direction: Direction | None
    ) -> Question | LinkResult:
        """An English title's question, or the answer to a Chinese one, which is a block itself."""
        checked(asked.text)
        title, given = well_formed(asked.text), clean_title(asked.translation)
        given, context = (
            given and checked(given, "translation"),
            Context(title, asked.details, asked.types),
        )
        if (direction or self._direction(title)) == "zh-en":
            return self._reverse.link(title, limit, given, context)
        return self.forward.question(title, given, context)

    def _finish(
        self, titles: Sequence[Title], begun: Sequence[Question | LinkResult], limit: int
    ) -> Iterator[LinkResult]:
        answers = iter(self.forward.answer([q for q in begun if isinstance(q, Question)], limit))
        for title, each in zip(titles, begun, strict=True):
            yield (
                {**next(answers), "title": well_formed(title.text)}
                if isinstance(each, Question)
                else each
            )

    def _direction(self, title: str) -> Direction:
        if parse_baike_address(title) or (
            is_web_address(title) and self._store.baike.called(title.strip())
        ):
            return "zh-en"
        named = self._store.wikipedia.title_in(title)
        return (
            "zh-en" if has_chinese(named) and not self._store.wikipedia.titled(named) else "en-zh"
        )

    def _find_counterpart(self, baike_id: str, _revisions: object) -> Counterpart | None:
        if (row := self._store.baike.row_of(baike_id)) is None:
            return None
        result = self._reverse.link_entry(row, self._store.baike.at([row])[row], limit=1)
        if result["status"] != "matched":
            return None
        best = result["candidates"][0]
        return {
            "title": best["title"],
            "url": best["url"],
            "summary": best["summary"],
            "score": best["score"],
            "status": "matched",
            "wikidata": result["wikidata"],
        }


def _check_options(limit: int, direction: str | None) -> None:
    if not 1 <= limit <= LIMITS.candidates:
        raise InputError("limit_out_of_range", limit=LIMITS.candidates)
    if direction not in (None, *get_args(Direction)):
        raise InputError("unknown_direction")
