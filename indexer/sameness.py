"""Whether two Baike records describe one thing, and what they say together."""

import re
from dataclasses import replace

from indexer.article import FIELDS, Article
from indexer.text import bigrams, name_key

_YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?!\d)")
_COMPARED_CHARACTERS = 200


def may_be_same(first: Article, second: Article) -> bool:
    """Lemma ids decide where both have one. Else nothing in the names and senses may differ."""
    if first.lemma_id and second.lemma_id:
        return first.lemma_id == second.lemma_id
    named = _bears(first, second.title) or _bears(second, first.title)
    return named and senses_agree(first, second)


def senses_agree(first: Article, second: Article) -> bool:
    """Editors lengthen a sense, from 女演员 to 中国女演员; a changed word makes another."""
    shorter, longer = sorted((name_key(first.sense), name_key(second.sense)), key=len)
    rest = iter(longer)
    return all(character in rest for character in shorter)


def resemblance(first: Article, second: Article) -> float:
    """The share of the shorter opening that the other has too; 0 if their first years differ."""
    openings = [_opening(first), _opening(second)]
    if len({found[0] for text in openings if (found := _YEAR.search(text))}) > 1:
        return 0.0
    ours, theirs = (set(bigrams(text)) for text in openings)
    return len(ours & theirs) / (min(len(ours), len(theirs)) or 1)


def merged(old: Article, new: Article) -> Article:
    """What `new` gives replaces what `old` had, and the rest stays, as do all its names."""
    given = {name: value for name in FIELDS if (value := getattr(new, name))}
    if old.lemma_id and not new.lemma_id:
        given.pop("url", None)
    both = replace(old, **given)
    renamed = [old.title] if old.title != both.title else []
    both.aliases = list(dict.fromkeys([*old.aliases, *new.aliases, *renamed]))
    both.infobox = old.infobox | new.infobox
    if new.lead:
        both.disambiguation, both.version = new.disambiguation, new.version
    return both


def newer_page(old: Article, new: Article) -> Article:
    """Of two records of one Wikipedia title. A redirect and an article have nothing to merge."""
    if 0 < new.version < old.version:
        return old
    return new if new.redirect or (old.redirect and new.lead) else merged(old, new)


def _bears(entry: Article, name: str) -> bool:
    return name_key(name) in map(name_key, (entry.title, *entry.aliases))


def _opening(entry: Article) -> str:
    return f"{entry.sense} {entry.lead[:_COMPARED_CHARACTERS]}".replace(entry.title, " ")
