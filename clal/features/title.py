"""Features of the title alone, which say how much a lack of evidence should count."""

from math import log, log1p

from clal.features.pairs import each_query, feature
from clal.query.describe import Query
from indexer.kinds import Kind


@feature
@each_query
def query_words(query: Query) -> float:
    """Words in the title"""
    return log(len(query.words) or 1)


@feature
@each_query
def query_letters(query: Query) -> float:
    """Letters in the title"""
    return log(len(query.reorderings[0]) + 1)


@feature
@each_query
def query_is_common_noun(query: Query) -> float:
    """The title ends in a common noun"""
    return query.name.rpartition(" ")[2].islower() and query.name[:1].isupper()


@feature
@each_query
def query_has_lead(query: Query) -> float:
    """The English article has text"""
    return bool(query.lead_phrases)


@feature
@each_query
def query_has_qualifier(query: Query) -> float:
    """The title has a qualifier"""
    return bool(query.qualifier)


@feature
@each_query
def query_in_dictionary(query: Query) -> float:
    """The dictionary has the title"""
    return bool(query.translations)


@feature
@each_query
def query_is_term(query: Query) -> float:
    """The title is an ordinary word or term"""
    return query.is_term


@feature
@each_query
def query_is_abbreviation(query: Query) -> float:
    """The title is an abbreviation"""
    return bool(query.abbreviation)


@feature
@each_query
def query_is_person(query: Query) -> float:
    """The article is about a person"""
    return query.kind == Kind.PERSON


@feature
@each_query
def query_is_general(query: Query) -> float:
    """The title is a concept's, not a name"""
    return query.is_general


@feature
@each_query
def query_has_kind(query: Query) -> float:
    """What kind of thing it is, is known"""
    return bool(query.kind)


@feature
@each_query
def query_translations(query: Query) -> float:
    """Translations that the dictionary offers"""
    return log1p(len(query.translations))
