"""What is known of the English side, worked out once for each title."""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from clal.encoder.model import shipped_encoder
from clal.encoder.pieces import word_pieces
from clal.indexes import Indexes
from clal.indexes.profile import Entry
from clal.language.definitions import english_kind, hypernym, is_general
from clal.language.numbers import dates_in_chinese, numbers_in, years_in
from clal.language.readings import title_keys
from clal.language.spelling import as_pinyin, content_words, english_sounds, letters, plain_words
from clal.language.terms import is_abbreviation, term_key
from clal.language.titles import split_title
from clal.query.context import Context
from clal.query.resolve import Subject
from clal.query.translate import Translation
from indexer.embeddings.vectors import unit
from indexer.text import fold, has_chinese, name_key, split_qualifier

_LEAD_CHARACTERS = 320
_MOST_TITLE_WORDS = 12
_MOST_LINKS = 12
_ALTERNATIVES_IN_TEXT = 5
_CHINESE_NAME = re.compile("[\u3400-\u9fff][\u3400-\u9fff· ]*[\u3400-\u9fff]")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_FULL_NAME = re.compile(r"(?:The |An? )?(.{3,70}?)\s*(?:[(\[,]| is | was | are | were )")
_TRANSLATIONS_SEARCHED = 3
# The rows of a query's `vectors`. Those of its name's words follow.
NAME, TITLE, QUALIFIED, QUALIFIER, LEAD, NOUN, WORDS = range(7)

Phrases = list[list[str]]


class Question(NamedTuple):
    """Hints, such as a year or a type, count as part of the title's qualifier.

    `also` is a candidate whatever the search finds. `hidden` rows, and entries of `other_kinds`,
    never are. `lead` stands in for that of an article that is not stored. It `is_settled` if
    its context chose its article or its translation.
    """

    subject: Subject
    translation: Translation
    hints: Sequence[str] = ()
    also: Entry | None = None
    hidden: Container[int] = ()
    other_kinds: Container[str] = ()
    lead: str = ""
    context: Context | None = None
    is_settled: bool = False


@dataclass(slots=True)
class Query:
    """Each of a `Phrases` lists the strings that would render it in a Chinese text.

    `stated` has the rows that bear the name that the user or a language link gave.
    """

    question: Question
    title: str
    row: int
    name: str
    words: list[str]
    is_pinyin: bool
    is_term: bool
    is_general: bool
    abbreviation: str
    spellings: set[str]
    term: str
    readings: set[str]
    reorderings: list[str]
    sounds: str
    numbers: list[str]
    stated: list[int]
    translations: list[str]
    search_text: str
    name_phrases: Phrases
    qualifier: str
    qualifier_phrases: Phrases
    qualifier_years: list[int]
    lead_words: list[str]
    lead_phrases: Phrases
    link_phrases: Phrases
    noun: str
    hypernyms: list[str]
    kind: str
    years: list[int]
    dates: list[str]
    chinese_names: set[str]
    vectors: np.ndarray = field(init=False)


def describe_queries(questions: Sequence[Question], indexes: Indexes) -> list[Query]:
    encoder, queries = shipped_encoder(), list(map(partial(_describe, indexes), questions))
    wanted = [
        (q.name, split_qualifier(q.title)[0], f"{q.name} {q.qualifier}".strip(), q.qualifier)
        for q in queries
    ]
    names = _places(name for texts in wanted for name in texts)
    words = _places(
        word for query in queries for word in ["", query.noun, *query.words, *query.lead_words]
    )
    name_vectors = encoder.names(names)
    sums = encoder.sums([word_pieces(word) if word else [] for word in words])
    for query, texts in zip(queries, wanted, strict=True):
        lead = sums[[words[word] for word in query.lead_words]].sum(axis=0, keepdims=True)
        own = sums[[words[word] for word in [query.noun, *(query.words or [""])]]]
        query.vectors = unit(np.concatenate([name_vectors[[names[n] for n in texts]], lead, own]))
    return queries


def _describe(indexes: Indexes, question: Question) -> Query:
    subject, translation, dictionary = question.subject, question.translation, indexes.dictionary
    title, article = subject.headword or subject.title, subject.article
    name, qualifier = split_title(title)
    qualifier = " ".join([qualifier, *question.hints]).strip()
    lead = ((article and article.lead) or question.lead)[:_LEAD_CHARACTERS]
    links = article.links[:_MOST_LINKS] if article else []
    quoting = "、".join([lead, *(article.aliases if article else ())])
    prose = _BRACKETS.sub("", _BRACKETS.sub("", lead))
    words = plain_words(name)[:_MOST_TITLE_WORDS]
    name_words = content_words(" ".join(words)) or words
    lead_words = [word for word in content_words(prose) if word not in words]
    qualifier_words = content_words(_CHINESE_NAME.sub("", qualifier))
    spellings = [split_qualifier(title)[0], name, name.removeprefix("The ")]
    linked = [dictionary.look_up(" ".join(plain_words(split_title(link)[0]))) for link in links]
    stated = _bearing(indexes, translation.stated)
    # A stated name that no entry bears may still be close to one, as Taiwan's names are.
    guesses = translation.guesses if stated else translation.stated + translation.guesses
    translations = list(map(name_key, guesses))
    word_by_word = (renderings[0] for renderings in dictionary.phrases(words))
    is_term = dictionary.is_term(" ".join(words))
    return Query(
        question=question,
        title=title,
        row=subject.row,
        name=name,
        words=name_words,
        is_pinyin=len(words) > 1 and all(map(as_pinyin, words)),
        is_term=is_term,
        is_general=is_general(name, lead)
        if lead
        else name[1:].islower() and (is_term or " " in name),
        abbreviation="".join(words) if is_abbreviation(name) else "",
        spellings=set(filter(None, map(letters, [*spellings, *_FULL_NAME.findall(lead)[:1]]))),
        term=term_key(words),
        readings=title_keys(words) if name.istitle() or "-" in name else set(),
        reorderings=["".join(words), "".join(words[-1:] + words[:-1])],
        sounds="".join(map(english_sounds, name_words)),
        numbers=numbers_in(name),
        stated=stated,
        translations=translations,
        search_text=" ".join(translations[:_TRANSLATIONS_SEARCHED])
        or "".join(part if has_chinese(part) else f" {part} " for part in word_by_word),
        name_phrases=list(dictionary.phrases(name_words)),
        qualifier=qualifier,
        qualifier_phrases=_in_text(list(dictionary.phrases(qualifier_words)))
        + [[fold(hint)] for hint in _CHINESE_NAME.findall(qualifier)],
        qualifier_years=years_in(qualifier),
        lead_words=lead_words,
        lead_phrases=_in_text([dictionary.look_up(w) or [w] for w in dict.fromkeys(lead_words)]),
        link_phrases=_in_text(linked),
        noun=(noun := hypernym(prose, qualifier)),
        hypernyms=dictionary.look_up(noun)[:_ALTERNATIVES_IN_TEXT],
        kind=english_kind(name, qualifier, lead),
        years=years_in(lead),
        dates=dates_in_chinese(lead),
        chinese_names={name_key(quoted) for quoted in _CHINESE_NAME.findall(quoting)},
    )


def _bearing(indexes: Indexes, names: Sequence[str]) -> list[int]:
    baike = indexes.store.baike
    rows = [row for name in names for row in baike.titled(name)]
    return rows or [row for name in names for row in baike.aliased(name)]


def _places(items: Iterable[str]) -> dict[str, int]:
    return {item: place for place, item in enumerate(dict.fromkeys(items))}


def _in_text(phrases: Phrases) -> Phrases:
    """Drops single characters, which any running text would hold by chance."""
    kept = ([word for word in words if len(word) > 1][:_ALTERNATIVES_IN_TEXT] for words in phrases)
    return [words for words in kept if words]
