"""Features that tell namesakes apart, from what each side says about its subject."""

from math import log1p

import numpy as np

from clal.features.pairs import Pairs, costly, each_pair, each_query, feature
from clal.indexes.profile import Entry
from clal.query.describe import Phrases, Query
from indexer.kinds import Kind


@feature
@each_pair
def ht(query: Query, entry: Entry) -> float:
    """The entry uses the article's defining noun"""
    return log1p(max(map(entry.text.count, query.hypernyms))) if query.hypernyms else 0


@feature
@each_pair
def words_in_opening(query: Query, entry: Entry) -> float:
    """The title's words are translated in the opening"""
    return _rendered(query.name_phrases, entry.opening) / (len(query.name_phrases) or 1)


@feature
@each_pair
def lead_words(query: Query, entry: Entry) -> float:
    """Words of the English lead in the entry"""
    return log1p(_rendered(query.lead_phrases, entry.text)) if query.lead_phrases else 0


@each_query
def _lead_length(query: Query) -> float:
    return len(query.lead_phrases)


@feature
def lead_share(pairs: Pairs) -> np.ndarray:
    """Their share of the lead"""
    return np.expm1(pairs.of(lead_words)) / (pairs.of(_lead_length) + 3)


@feature
@each_pair
def qualifier_found(query: Query, entry: Entry) -> float:
    """The opening agrees with the qualifier"""
    phrases = query.qualifier_phrases
    return _rendered(phrases, entry.opening) / len(phrases) if phrases else 0


@feature
@each_pair
def linked_words(query: Query, entry: Entry) -> float:
    """The entry names what the article links to"""
    return log1p(_rendered(query.link_phrases, entry.text)) if query.link_phrases else 0


@feature
@each_pair
def same_date(query: Query, entry: Entry) -> float:
    """Both give the same date"""
    return bool(query.dates) and (entry.date in query.dates or _rendered([query.dates], entry.text))


@feature
@each_pair
def same_first_year(query: Query, entry: Entry) -> float:
    """Both open with the same year"""
    return bool(query.years) and query.years[:1] == entry.years[:1]


@feature
@each_pair
def shared_years(query: Query, entry: Entry) -> float:
    """Years that both give"""
    return log1p(len(set(query.years).intersection(entry.years))) if query.years else 0


@feature
@each_pair
def qualifier_year(query: Query, entry: Entry) -> float:
    """The qualifier's year is the entry's"""
    if not (query.qualifier_years and entry.years):
        return 0
    return -1 if set(query.qualifier_years).isdisjoint(entry.years[:3]) else 1


@feature
@each_pair
def same_kind(query: Query, entry: Entry) -> float:
    """Both are the same kind of thing"""
    return bool(query.kind) and query.kind == entry.kind


@feature
@each_pair
def entry_is_person(query: Query, entry: Entry) -> float:
    """The entry is about a person"""
    return entry.kind == Kind.PERSON


@feature
@each_pair
def entry_is_place(query: Query, entry: Entry) -> float:
    """The entry is about a place"""
    return entry.kind == Kind.PLACE


@feature
@each_pair
def entry_is_organisation(query: Query, entry: Entry) -> float:
    """The entry is about an organisation"""
    return entry.kind == Kind.ORGANISATION


@feature
@each_pair
def entry_is_species(query: Query, entry: Entry) -> float:
    """The entry is about a species"""
    return entry.kind == Kind.SPECIES


@feature
@each_pair
def entry_is_product(query: Query, entry: Entry) -> float:
    """The entry is about a product"""
    return entry.kind == Kind.PRODUCT


@feature
@each_pair
def both_general(query: Query, entry: Entry) -> float:
    """Both are about a sort of thing, and not about one with a name"""
    return query.is_general and entry.kind in (Kind.CONCEPT, Kind.SPECIES)


@feature
@each_pair
def entry_is_dated(query: Query, entry: Entry) -> float:
    """The entry opens with a year"""
    return bool(entry.years) and str(entry.years[0]) in entry.opening


@feature
@each_pair
def entry_is_concept(query: Query, entry: Entry) -> float:
    """The entry is about a concept"""
    return entry.kind == Kind.CONCEPT


@costly
@each_pair
def translation_in_opening(query: Query, entry: Entry) -> float:
    """The entry's opening uses another translation of the title"""
    others = (each for each in query.translations if len(each) > 1 and each not in entry.names[0])
    return any(each in entry.opening for each in others)


@costly
@each_pair
def name_in_opening(query: Query, entry: Entry) -> float:
    """The entry's first words hold the English name"""
    return query.name.lower() in entry.opening[: len(query.name) + 4]


def _rendered(phrases: Phrases, text: str) -> int:
    """How many of the phrases the text holds in some rendering. This loop is the hottest."""
    count = 0
    for renderings in phrases:
        for rendering in renderings:
            if rendering in text:
                count += 1
                break
    return count
