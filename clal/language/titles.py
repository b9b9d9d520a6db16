"""English Wikipedia's conventions for titles and disambiguation pages."""

import re

from indexer.article import Article
from indexer.text import split_qualifier

# `Weed, California`, but not `Apple, Inc.` or `Guns, Germs, and Steel`.
_WITH_REGION = re.compile(r"([^,]+), ((?!Inc\b|Jr\b|Ltd\b)[^\W\d_a-z][^ ,]*(?: [^ ,]+){0,2})")
# Ordinary leads say "can also refer to" too, but they do not open a list with it.
_OPENS_A_LIST = re.compile(
    r"\b(?:refers? to|may (?:mean|be)|stands? for)(?: (?:any of |one of )?the following)?\s*(?::|$)"
)
# Pages that list a name's bearers. A dump without templates shows them only by their lead.
_ABOUT_A_NAME = re.compile(
    r"\b(?:is|are) (?:both )?(?:an?|the) "
    r"(?:(?!(?:of|for|with|by|who|that|which|in)\b)[\w/,-]+ ){0,6}"
    r"(?:surnames?|(?:given|family|first) names?)\b(?! of\b)"
    r"|\bis the name of several\b|\b(?:people|persons) with (?:the|this) (?:\w+ )?\w*name\b"
    r"|\bships (?:of|in) .{3,60} have (?:been named|borne the name|carried the name)"
)
_LEAD_CHARACTERS = 300


def split_title(title: str) -> tuple[str, str]:
    """The name, and the qualifier that follows it in brackets or after a comma."""
    name, qualifier = split_qualifier(title)
    place = None if qualifier else _WITH_REGION.fullmatch(title)
    return (place[1], place[2]) if place else (name, qualifier)


def is_disambiguation(article: Article) -> bool:
    opening = _OPENS_A_LIST.search(article.lead)
    return (
        article.disambiguation
        or article.title.endswith("(disambiguation)")
        or article.lead.startswith(f"{article.title} may refer to")
        or (opening is not None and opening.start() < _LEAD_CHARACTERS)
        or bool(_ABOUT_A_NAME.search(article.lead[:_LEAD_CHARACTERS].partition(". ")[0]))
    )
