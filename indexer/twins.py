"""Telling two crawls of one entry from two entries of one name, where no lemma id says."""

import re
from dataclasses import replace
from typing import NamedTuple

from indexer.article import FIELDS, LIST_FIELDS, Article
from indexer.kinds import Kind, infer_kind
from indexer.text import fold, name_key, split_qualifier

_READ_CHARACTERS = 400
_CITATION = re.compile(r"\[[\d-]+\]")
_DATE = r"(\d{4})[年/.-]0?(\d\d?)[月/.-]0?(\d\d?)日?"
_BORN = re.compile(rf"{_DATE}[^。，\d]{{0,12}}生|生于[^。，\d]{{0,12}}{_DATE}|\({_DATE}\s*[-~]")
_WORK = re.compile("《([^《》]+)》")
_NUMBER = re.compile(r"\d+")
_BETWEEN_VALUES = re.compile("[、,;/]")
# Shorter texts are so formulaic that namesakes share most of theirs.
_LONG_TEXT, _TELLING_TEXT = 80, 20
_SAME_TEXT, _SAME_NUMBERS = 0.8, 0.7
_LEAST_SHARED = 3


class _Told(NamedTuple):
    """What a record says, without its title, punctuation or citations."""

    sense: str
    text: str
    sentence: str
    born: tuple[str, ...]
    works: set[str]
    facts: set[str]

    @classmethod
    def of(cls, entry: Article) -> "_Told":
        title, qualifier = split_qualifier(entry.title)
        lead = fold(_CITATION.sub("", entry.lead[:_READ_CHARACTERS]))

        def plain(text: str) -> str:
            return name_key(text).replace(name_key(title), "") if text.strip() else ""

        born = _BORN.search(lead) or _BORN.search(fold(entry.infobox.get("出生日期", "")) + "生")
        values = (part for v in entry.infobox.values() for part in _BETWEEN_VALUES.split(fold(v)))
        return cls(
            name_key(entry.sense or qualifier),
            plain(lead),
            plain(lead.partition("。")[0]),
            tuple(filter(None, born.groups())) if born else (),
            set(map(plain, _WORK.findall(lead))) - {""},
            {fact for fact in map(plain, values) if len(fact) > 2},
        )


def are_twins(first: Article, second: Article) -> bool:
    """For two records of one title. In doubt they are not, as a wrong merge gives wrong answers."""
    if first.disambiguation or second.disambiguation:
        return False
    if first.lemma_id and second.lemma_id:
        return first.lemma_id == second.lemma_id
    one, other = sorted(map(_Told.of, (first, second)), key=lambda told: len(told.text))
    if len(one.text) >= _LONG_TEXT and _is_copy(one.text, other.text):
        return True
    if one.born and other.born:
        return one.born == other.born
    if one.sense and other.sense:
        years = {match[0] for told in (one, other) if (match := re.search(r"\d{4}", told.text))}
        return one.sense == other.sense and len(years) < 2
    if not one.text:
        return _confirms(other, one) or _confirms(one, other)
    if other.text.startswith(one.text) and not facts_differ(first, second):
        return one.text == other.text or len(one.text) >= _TELLING_TEXT
    if len(one.sentence) >= _TELLING_TEXT and one.sentence == other.sentence:
        return True
    are_people = {infer_kind(first), infer_kind(second)} == {Kind.PERSON}
    return are_people and len(one.works & other.works) >= _LEAST_SHARED


def facts_differ(first: Article, second: Article) -> bool:
    """Whether two infoboxes disagree on most of what both give, as namesakes' do."""
    both = first.infobox.keys() & second.infobox.keys()
    differing = sum(name_key(first.infobox[n]) != name_key(second.infobox[n]) for n in both)
    return differing >= _LEAST_SHARED and 2 * differing > len(both)


def joined(first: Article, twin: Article) -> Article:
    """The first keeps all that it says, so that its answers stay, and gains what it lacks."""
    both = replace(first, **{name: getattr(first, name) or getattr(twin, name) for name in FIELDS})
    for name in LIST_FIELDS:
        setattr(both, name, list(dict.fromkeys([*getattr(first, name), *getattr(twin, name)])))
    if twin.lemma_id and not first.lemma_id:
        both.url = twin.url
    both.infobox = {**first.infobox, **twin.infobox, **first.infobox}
    ids = dict.fromkeys([*first.other_ids, twin.id, *twin.other_ids])
    both.other_ids = [each for each in ids if each not in ("", first.id)]
    return both


def _is_copy(shorter: str, longer: str) -> bool:
    """Villages of one name are described in the same words, with other numbers."""
    pieces = {shorter[at : at + 3] for at in range(len(shorter) - 2)}
    numbers = set(_NUMBER.findall(shorter))
    has_its_numbers = len(numbers & set(_NUMBER.findall(longer))) >= _SAME_NUMBERS * len(numbers)
    return has_its_numbers and sum(piece in longer for piece in pieces) >= _SAME_TEXT * len(pieces)


def _confirms(told: _Told, bare: _Told) -> bool:
    """Whether a record gives most of the facts of one that has only an infobox."""
    found = sum(fact in told.facts or fact in told.text for fact in bare.facts)
    return found >= _LEAST_SHARED and 2 * found >= len(bare.facts)
