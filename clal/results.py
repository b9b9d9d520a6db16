"""The link result, the same from Python, the commands and the JSON API."""

from typing import Any, Literal, NotRequired, TypedDict

from indexer.article import Article, Side, baike_address
from indexer.messages import Message
from indexer.records import Probability

Status = Literal["matched", "review", "no_match", "ambiguous", "error"]
Change = Literal["gained", "lost", "changed"]
Direction = Literal["en-zh", "zh-en"]
TranslationSource = Literal["given", "glossary", "language_link", "google", "entry", "dictionary"]

# The notice of an answer that need not hold for the same title elsewhere.
BY_CONTEXT = Message("by_context")

# Why a candidate leads, by code, so that pages can also say it in Chinese.
REASONS = {
    "known": "you confirmed this pair",
    "language_link": "a language link, your translation or the context gives this title",
    "quoted_name": "the entry gives this English name as its own",
    "abbreviation": "the title is the initials of the entry's English name",
    "translation": "the title is the translation",
    "chinese_name": "the English article quotes this Chinese name",
    "pinyin": "the English title is this name in pinyin",
    "reading": "the English title is this name as Korean, Cantonese or older spellings give it",
    "similar_title": "the titles mean or sound the same",
    "same_year": "both open with the same year",
    "same_kind": "both describe the same kind of thing",
    "similar_text": "the summaries say similar things",
    "shared_links": "they link to the same subjects",
    "hint": "it agrees with the qualifier or details given",
}
# And why it may be wrong.
AGAINST = {
    "corrected_otherwise": "a correction gives this entry another English article, or none",
    "linked_elsewhere": "a language link or your translation names something else",
    "other_topic": "the row's context is about something else",
    "other_name": "the entry gives another English name",
    "other_number": "the titles have different numbers",
    "other_year": "the years or dates differ",
    "other_kind": "they describe different kinds of thing",
    "unasked_work": "the entry is a work that bears this word as its title",
    "only_quoted": "the entry only mentions this English name",
    "words_left": "a word of the English title has no part in the Chinese one",
    "characters_left": "part of the Chinese title is left unexplained",
    "better_title": "another English title fits the entry better",
}


class Candidate(TypedDict):
    """A Baike entry or, from Chinese to English, a Wikipedia article, whose id is its title.

    `kind` is the Baike entry's, or empty if unknown. `features` leaves out most that are 0.
    """

    id: str
    title: str
    sense: str
    url: str
    summary: str
    kind: str
    score: Probability
    features: dict[str, float]
    reasons: list[str]
    against: list[str]


class LinkResult(TypedDict):
    """`article` is the record on the query's side, with its `url` filled in.

    In an ambiguous result from Chinese, `senses` are written `title（sense）` or `title（id）`.
    The three `baike_` fields and `wikipedia_url` are the final answer, and null unless `matched`.
    `lookup_url` is Baike's own page for a known translation that no stored entry matches.
    `change` is null unless a batch is compared with an earlier one.
    `degraded` says how an online service failed, where the answer was made without it.
    """

    title: str
    direction: Direction
    resolved_title: str
    article: dict[str, Any] | None
    translation: str
    translation_source: TranslationSource | None
    status: Status
    source: Literal["ranker", "known"]
    baike_id: str | None
    baike_title: str | None
    baike_url: str | None
    wikipedia_url: str | None
    wikidata: str | None
    lookup_url: str | None
    change: Change | None
    senses: list[str]
    suggestions: list[str]
    notices: list[str]
    candidates: list[Candidate]
    error: NotRequired[str]
    degraded: NotRequired[str]


class Counterpart(TypedDict):
    """The English article that a Baike entry is linked to."""

    title: str
    url: str
    summary: str
    score: Probability
    status: Literal["matched"]
    wikidata: str | None


def blank_result(title: str, direction: Direction = "en-zh") -> LinkResult:
    return {
        "title": title,
        "direction": direction,
        "resolved_title": "",
        "article": None,
        "translation": "",
        "translation_source": None,
        "status": "no_match",
        "source": "ranker",
        "baike_id": None,
        "baike_title": None,
        "baike_url": None,
        "wikipedia_url": None,
        "wikidata": None,
        "lookup_url": None,
        "change": None,
        "senses": [],
        "suggestions": [],
        "notices": [],
        "candidates": [],
    }


def error_result(title: str, message: str, direction: Direction = "en-zh") -> LinkResult:
    """Stands for a bad row of a batch, which must not stop the others."""
    result = blank_result(title, direction)
    result["status"] = "error"
    result["error"] = message
    return result


def awaits_its_entry(result: LinkResult) -> bool:
    """Whether the user confirmed an entry that is not stored."""
    return any(getattr(each, "code", "") == "confirmed_not_imported" for each in result["notices"])


def conclude(result: LinkResult, english: Article, entry: Article | None) -> None:
    """Gives a result its final answer. `entry` is the Baike side, if that is sure."""
    if result["direction"] == "en-zh" or result["status"] == "matched":
        result["wikidata"] = english.wikidata or (entry and entry.wikidata) or None
    if result["status"] == "matched":
        title = english.title[:1].upper() + english.title[1:]
        result["wikipedia_url"] = Article(title, url=english.url).address("wikipedia")
    if entry:
        result["baike_id"], result["baike_title"] = entry.id, entry.title
        result["baike_url"] = entry.address("baike")
    elif result["direction"] == "en-zh" and result["translation_source"] in (
        "glossary",
        "language_link",
    ):
        result["lookup_url"] = baike_address(result["translation"])


def withdraw(result: LinkResult, status: Status) -> None:
    """Takes the final answer back."""
    result["status"] = status
    result["baike_id"] = result["baike_title"] = result["baike_url"] = None
    result["wikipedia_url"] = None


def candidate_for(article: Article, side: Side) -> Candidate:
    """With no score, features or reasons yet."""
    return {
        "id": article.id if side == "baike" else article.title,
        "title": article.title,
        "sense": article.sense,
        "url": article.address(side),
        "summary": article.lead,
        "kind": "",
        "score": 0.0,
        "features": {},
        "reasons": [],
        "against": [],
    }


def record_of(article: Article, side: Side) -> dict[str, Any]:
    return article.to_record() | {"url": article.address(side), "summary": article.lead}
