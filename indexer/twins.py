"""Telling two crawls of one entry from two entries of one name, where no lemma id says."""

import re
from dataclasses import replace
from typing import NamedTuple

from indexer.article import FIELDS, LIST_FIELDS, Article
from indexer.kinds import WORKS, Kind, infer_kind
from indexer.sameness import senses_agree
from indexer.text import fold, name_key, split_qualifier

_READ_CHARACTERS = 400
_CITATION = re.compile(r"\[[\d-]+\]")
_DATE = r"(\d{4})[年/.-](?:0?(\d\d?)[月/.-]?(?:0?(\d\d?)日?)?)?"
_BORN = re.compile(rf"{_DATE}[^。，\d]{{0,12}}生|生于[^。，\d]{{0,12}}{_DATE}|\({_DATE}\s*[-~]")
_WORK = re.compile("《([^《》]+)》")
_NUMBER = re.compile(r"\d+")
_BETWEEN_VALUES = re.compile("[、,;/]")
# Shorter texts are so formulaic that namesakes share most of theirs.
_LONG_TEXT, _TELLING_TEXT = 80, 20
_SAME_TEXT, _REWORDED, _ONE_SUBJECT = 0.8, 0.3, 0.1
_SAME_NUMBERS = 0.7
_LEAST_SHARED = 3
# The kinds that a rewritten lead does not slip between.
_DISTINCT_KINDS = {
    Kind.PERSON,
    Kind.PLACE,
    Kind.SPECIES,
    Kind.FILM,
    Kind.SERIES,
    Kind.BOOK,
    Kind.MUSIC,
}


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
    may_be_one = senses_agree(*map(_with_sense, (first, second)))
    # A bracket may also number a part, as in 修正案（八）, so the other's sense must bear it out.
    if name_key(first.title) != name_key(second.title) and not (
        one.sense and other.sense and may_be_one
    ):
        return False
    is_copy = len(one.text) >= _LONG_TEXT and _is_copy(one.text, other.text)
    if is_copy and (may_be_one or one.sentence == other.sentence):
        return True
    kinds = {infer_kind(first), infer_kind(second)}
    if _born_apart(one, other) or len(kinds & _DISTINCT_KINDS) > 1:
        return False
    if len(one.born) == len(other.born) == 3 and kinds.isdisjoint(WORKS):
        return True
    if not may_be_one:
        return False
    if kinds == {Kind.PERSON} and len(one.works & other.works) >= _LEAST_SHARED:
        return True
    return _differing_facts(first, second) < 2 and _is_plainly_one(one, other)


def contradict(first: Article, second: Article) -> bool:
    """Whether their kinds, dates of birth or most of their facts show them to be namesakes."""
    is_edited = bool(first.lead) and first.lead == second.lead
    births = _Told.of(first), _Told.of(second)
    if is_edited:
        return False
    kinds = {infer_kind(each) for each in (first, second) if each.lead} & _DISTINCT_KINDS
    return len(kinds) > 1 or _born_apart(*births) or facts_differ(first, second)


def is_another(old: Article, new: Article) -> bool:
    """Whether `new` is a namesake that came with the same row number or URL."""
    if old.lemma_id and new.lemma_id:
        return False
    return _overlap(old, new) < _REWORDED and contradict(old, new)


def are_unlike(first: Article, second: Article) -> bool:
    """Whether both have leads, with next to nothing in common."""
    return _overlap(first, second) < _ONE_SUBJECT


def facts_differ(first: Article, second: Article) -> bool:
    """Whether two infoboxes disagree on most of what both give, as namesakes' do."""
    differing, both = _differing_facts(first, second), first.infobox.keys() & second.infobox.keys()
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


def _overlap(first: Article, second: Article) -> float:
    """The share of the shorter lead that the other has too. 1 if either has none."""
    shorter, longer = sorted((_Told.of(first).text, _Told.of(second).text), key=len)
    return _shared(shorter, longer) if shorter else 1


def _with_sense(entry: Article) -> Article:
    return replace(entry, sense=entry.sense or split_qualifier(entry.title)[1])


def _born_apart(one: _Told, other: _Told) -> bool:
    """Either may give only the year, or the month."""
    return any(map(str.__ne__, one.born, other.born))


def _differing_facts(first: Article, second: Article) -> int:
    """A value that was only lengthened is the same."""
    both = first.infobox.keys() & second.infobox.keys()
    pairs = ((name_key(first.infobox[n]), name_key(second.infobox[n])) for n in both)
    return sum(a not in b and b not in a for a, b in pairs)


def _is_plainly_one(one: _Told, other: _Told) -> bool:
    """`one` has the shorter text."""
    if one.sense and one.sense == other.sense:
        years = {match[0] for told in (one, other) if (match := re.search(r"\d{4}", told.text))}
        is_unlike = len(one.text) >= _TELLING_TEXT and _shared(one.text, other.text) < _ONE_SUBJECT
        return len(years) < 2 and not is_unlike
    if not one.text:
        return _confirms(other, one) or _confirms(one, other)
    is_opening = len(one.text) >= _TELLING_TEXT and other.text.startswith(one.text)
    return is_opening or one.text == other.text


def _is_copy(shorter: str, longer: str) -> bool:
    """Villages of one name are described in the same words, with other numbers."""
    numbers = set(_NUMBER.findall(shorter))
    has_its_numbers = len(numbers & set(_NUMBER.findall(longer))) >= _SAME_NUMBERS * len(numbers)
    return has_its_numbers and _shared(shorter, longer) >= _SAME_TEXT


def _shared(shorter: str, longer: str) -> float:
    pieces = {shorter[at : at + 3] for at in range(len(shorter) - 2)}
    return sum(piece in longer for piece in pieces) / (len(pieces) or 1)


def _confirms(told: _Told, bare: _Told) -> bool:
    """Whether a record gives most of the facts of one that has only an infobox."""
    found = sum(fact in told.facts or fact in told.text for fact in bare.facts)
    return found >= _LEAST_SHARED and 2 * found >= len(bare.facts)
