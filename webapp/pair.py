"""A link result laid out for reading: English on the left, Baike on the right."""

from dataclasses import dataclass
from typing import NamedTuple

from flask import url_for
from markupsafe import Markup

from baikelink.home import starter
from baikelink.jobs.titles import search_url
from clal.features import MEANINGS, PAPER_FEATURES
from clal.results import AGAINST, REASONS, Candidate, LinkResult, candidate_for
from indexer.article import Article, Side
from indexer.store.history import Import
from webapp.context import linkers
from webapp.facts import mark, shared_facts
from webapp.language import gettext

# The paper's four, then those that move a score most.
SHOWN_FEATURES = (
    *PAPER_FEATURES,
    *("alias_cosine", "sound_similarity", "words_in_title", "quoted_similarity", "lead_cosine"),
    *("shared_years", "words_left", "characters_left"),
)
_LIKELY = ("matched", "review")


@dataclass(frozen=True)
class Pair:
    """The asked article and the chosen candidate. Either may be missing."""

    result: LinkResult
    chosen: Candidate | None
    english: Article | None
    chinese: Article | None
    facts: list[str]

    @classmethod
    def of(cls, result: LinkResult, pick: str | None = None) -> "Pair":
        """The leader is shown unasked only when it may be right."""
        candidates = result["candidates"]
        likely = candidates[:1] if result["status"] in _LIKELY else []
        from_english = result["direction"] == "en-zh"
        offered = linkers().store.collection("baike" if from_english else "wikipedia")
        picked = [each for each in candidates if each["id"] == pick]
        if (
            pick
            and not picked
            and (other := offered.get(pick) or (not from_english and Article(pick)))
        ):
            picked = [candidate_for(other, offered.side)]
        chosen = next(iter(picked + likely), None)
        asked = Article.from_record(result["article"]) if result["article"] else None
        answer = (offered.get(chosen["id"]) or Article.from_record(chosen)) if chosen else None
        english, chinese = (asked, answer) if from_english else (answer, asked)
        facts = shared_facts(english, chinese) if english and chinese else []
        return cls(result, chosen, english, chinese, facts)

    @property
    def is_answer(self) -> bool:
        """Whether what is shown is what the status speaks of, and no mere preview."""
        if self.chosen is None:
            return True
        leads = self.result["candidates"][:1] == [self.chosen]
        return "known" in self.chosen["reasons"] or (leads and self.result["status"] in _LIKELY)

    @property
    def asked_title(self) -> str:
        return self.result["resolved_title"] or self.result["title"]

    @property
    def terms(self) -> tuple[str, str]:
        """The English title, then the Chinese one."""
        term = self.result["lookup_url"] and self.result["translation"]
        return (
            self.english.title if self.english else self.asked_title,
            self.chinese.title if self.chinese else term or self.asked_title,
        )

    @property
    def reasons(self) -> list[str]:
        return [gettext(REASONS[code]) for code in self.chosen["reasons"]] if self.chosen else []

    @property
    def doubts(self) -> list[str]:
        return [gettext(AGAINST[code]) for code in self.chosen["against"]] if self.chosen else []

    @property
    def measures(self) -> dict[str, float]:
        found = self.chosen["features"] if self.chosen else {}
        return {gettext(MEANINGS[name]): found.get(name, 0) for name in SHOWN_FEATURES if found}

    @property
    def search_url(self) -> str:
        return search_url(self.result)

    @property
    def imports(self) -> list[Import]:
        row = self.chinese and linkers().store.baike.row_of(self.chinese.id)
        return linkers().imports_behind(row) if row else []

    def marked(self, text: str) -> Markup:
        return mark(text, self.facts)

    def is_sample(self, article: Article, side: Side) -> bool:
        """What was fetched online is real, even beside the starter set."""
        stored = (
            starter.entry(article.id)
            if side == "baike"
            else linkers().store.wikipedia.row_of(article.title)
        )
        return bool(linkers().sample_size and stored)


class Sense(NamedTuple):
    """One meaning of an ambiguous title, with its likely counterpart's title if that was asked."""

    article: Article | None
    counterpart: str


def senses_of(result: LinkResult, *, linked: bool = False) -> dict[str, Sense]:
    store, names, direction = linkers().store, result["senses"], result["direction"]
    answers = linkers().offline_articles.link_many(names * linked, limit=1, direction=direction)
    likely = {a["title"]: a["candidates"][0]["title"] for a in answers if a["status"] in _LIKELY}

    def article(name: str) -> Article | None:
        if direction == "en-zh":
            return store.wikipedia.get(name)
        return next(iter(store.baike.at(store.baike.called(name)).values()), None)

    def counterpart(name: str) -> str:
        is_bare = direction == "en-zh" and not article(name)
        return likely.get(name) or (linkers().offline_articles.linked_term(name) if is_bare else "")

    return {name: Sense(article(name), counterpart(name)) for name in names}


def entry_url(entry_id: str, title: str, sense: str) -> str:
    """An entry's side-by-side page, under the plainest name that means only this entry."""
    baike = linkers().store.baike
    row = baike.row_of(entry_id)
    names = (name for name in (title, f"{title}（{sense}）") if baike.called(name) == [row])
    return url_for("search.page", q=next(names, f"{title}（{entry_id}）"), direction="zh-en")
