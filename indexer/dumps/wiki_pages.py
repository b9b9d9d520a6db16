"""What Wikipedia's dumps share: whose pages they are, and which of those only list others."""

import re
from collections.abc import Iterable

from indexer.article import Article
from indexer.dumps.wiki_titles import is_article_title
from indexer.problems import InputError

_WIKIMEDIA = re.compile(r"[a-z_]*[a-z]wik(?:i|tionary|i(?:books|news|quote|source|versity|voyage))")
_ENGLISH = ("enwiki", "simplewiki")
_LISTS_SENSES = re.compile(
    r"(?!italic |needs )(.* )?disambiguation|disambig|disamb|dab|(hn|geo|number|road|school)dis"
    r"|surnames?|given ?names?|forename|nickname|sia|set ?index( article)?|(.* )?common name"
    r"|(ship|submarine|mountain|lake|river|road|sport|storm|enzyme|chemistry|molecular formula"
    r"|locomotive|media|given name|surname) ?index"
)


def check_wiki(database: str, language: str) -> None:
    """Either may be empty. Raises unless the pages may be English Wikipedia's."""
    if language.partition("-")[0] not in ("", "en", "simple"):
        named = f" ({database})" if database else ""
        raise InputError("other_language_dump", language=language, named=named)
    if _WIKIMEDIA.fullmatch(database) and database not in _ENGLISH:
        raise InputError("other_wiki_dump", database=database)


def lists_senses(template: str) -> bool:
    """Whether the template marks a disambiguation page, a name's bearers or a set index."""
    return bool(_LISTS_SENSES.fullmatch(" ".join(template.lower().replace("_", " ").split())))


def with_redirects(article: Article, names: Iterable[str]) -> list[Article]:
    others = (name for name in names if is_article_title(name) and name != article.title)
    return [
        article,
        *(Article.from_record({"title": n, "redirect": article.title}) for n in others),
    ]
