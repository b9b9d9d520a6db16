"""Finds and marks the names and years that both sides of a pair give."""

import re

from markupsafe import Markup

from indexer.article import Article
from indexer.text import split_qualifier

_YEAR = re.compile(r"(?<![\d.])(?:1\d|20)\d\d(?!\d)")
_MOST_ALIASES = 20


def shared_facts(first: Article, second: Article) -> list[str]:
    """Only openings and infoboxes count: two long bodies share years by chance."""
    texts = [_opening(first), _opening(second)]
    names = [name for article in (first, second) for name in _names(article)]
    possible = {fact.lower(): fact for fact in [*names, *sorted(_YEAR.findall(texts[0]))]}
    return [
        fact
        for fact in possible.values()
        if len(fact) > 1 and all(_pattern([fact]).search(text) for text in texts)
    ]


def mark(text: str, facts: list[str]) -> Markup:
    """The text as HTML, with each fact in a `mark` element."""
    pieces = _pattern(facts).split(text) if facts else [text]
    return Markup().join(
        Markup("<mark>{}</mark>").format(piece) if position % 2 else piece
        for position, piece in enumerate(pieces)
    )


def _names(article: Article) -> list[str]:
    return [split_qualifier(article.title)[0], *article.aliases[:_MOST_ALIASES]]


def _opening(article: Article) -> str:
    return "\n".join(
        [article.title, article.sense, *_names(article), article.lead, *article.infobox.values()]
    )


def _pattern(facts: list[str]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(facts, key=len, reverse=True)))
    return re.compile(rf"(?<![a-z\d])({longest_first})(?![a-z\d])", re.IGNORECASE)
