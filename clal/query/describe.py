"""What the ranker needs to know about the English side, worked out once for each title."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clal.encoder.model import shipped_encoder
from clal.language.definitions import english_kind, hypernym
from clal.language.dictionary import Dictionary
from clal.language.numbers import dates_in_chinese, numbers_in, years_in
from clal.language.spelling import as_pinyin, english_sounds, letters, plain_words
from clal.language.titles import split_title
from clal.query.resolve import Subject
from indexer.text import fold, name_key, split_qualifier

_LEAD_CHARACTERS = 320
_MOST_TITLE_WORDS = 12
_MOST_LINKS = 12
_ALTERNATIVES_IN_TEXT = 5
_CHINESE_NAME = re.compile("[\u3400-\u9fff][\u3400-\u9fff· ]*[\u3400-\u9fff]")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_FULL_NAME = re.compile(r"(?:The |An? )?(.{3,70}?)\s*(?:[(\[,]| is | was | are | were )")
_FUNCTION_WORDS = frozenset(
    plain_words("""
        a an the of in on at to for by with from as and or is was are were be been has have had it
        its he she his her they their that which who also known one most not but this than
    """)
)

Phrases = list[list[str]]


@dataclass(slots=True)
class Query:
    """Each of a `Phrases` lists the strings that would render it in a Chinese text."""

    title: str
    row: int
    name: str
    words: list[str]
    is_common_noun: bool
    is_pinyin: bool
    spellings: set[str]
    reorderings: list[str]
    sounds: str
    numbers: list[str]
    translations: list[str]
    name_phrases: Phrases
    qualifier: str
    qualifier_phrases: Phrases
    qualifier_years: list[int]
    lead_phrases: Phrases
    link_phrases: Phrases
    hypernyms: list[str]
    kind: str
    years: list[int]
    dates: list[str]
    chinese_names: set[str]
    name_vector: np.ndarray
    title_vector: np.ndarray
    qualifier_vector: np.ndarray
    lead_vector: np.ndarray
    word_vectors: np.ndarray


def describe_query(
    subject: Subject, translations: Sequence[str], hints: Sequence[str], dictionary: Dictionary
) -> Query:
    """Hints, such as a year or a type, count as part of the title's qualifier."""
    encoder = shipped_encoder()
    name, qualifier = split_title(subject.title)
    qualifier = " ".join([qualifier, *hints]).strip()
    unbracketed = split_qualifier(subject.title)[0]
    lead = subject.article.lead[:_LEAD_CHARACTERS] if subject.article else ""
    links = subject.article.links[:_MOST_LINKS] if subject.article else []
    quoting = "、".join([lead, *(subject.article.aliases if subject.article else ())])
    prose = _BRACKETS.sub("", _BRACKETS.sub("", lead))
    words = plain_words(name)[:_MOST_TITLE_WORDS]
    name_words = _content(words) or words
    lead_words = [word for word in _content(plain_words(prose)) if word not in words]
    qualifier_words = _content(plain_words(_CHINESE_NAME.sub("", qualifier)))
    spellings = [unbracketed, name, name.removeprefix("The "), *_FULL_NAME.findall(lead)[:1]]
    linked = [dictionary.look_up(" ".join(plain_words(split_title(link)[0]))) for link in links]
    name_vector = encoder.name(name)
    return Query(
        title=subject.title,
        row=subject.row,
        name=name,
        words=name_words,
        is_common_noun=name.rpartition(" ")[2].islower() and name[:1].isupper(),
        is_pinyin=len(words) > 1 and all(map(as_pinyin, words)),
        spellings=set(filter(None, map(letters, spellings))),
        reorderings=["".join(words), "".join(words[-1:] + words[:-1])],
        sounds="".join(map(english_sounds, name_words)),
        numbers=numbers_in(name),
        translations=[name_key(translation) for translation in translations],
        name_phrases=list(dictionary.phrases(name_words)),
        qualifier=qualifier,
        qualifier_phrases=_in_text(list(dictionary.phrases(qualifier_words)))
        + [[fold(hint)] for hint in _CHINESE_NAME.findall(qualifier)],
        qualifier_years=years_in(qualifier),
        lead_phrases=_in_text(list(dictionary.phrases(list(dict.fromkeys(lead_words))))),
        link_phrases=_in_text(linked),
        hypernyms=dictionary.look_up(hypernym(prose, qualifier))[:_ALTERNATIVES_IN_TEXT],
        kind=english_kind(name, qualifier, lead),
        years=years_in(lead),
        dates=dates_in_chinese(lead),
        chinese_names={name_key(quoted) for quoted in _CHINESE_NAME.findall(quoting)},
        name_vector=name_vector,
        title_vector=name_vector if unbracketed == name else encoder.name(unbracketed),
        qualifier_vector=encoder.name(qualifier),
        lead_vector=encoder.english_text(lead_words),
        word_vectors=np.array([encoder.english_text([word]) for word in name_words or [""]]),
    )


def _content(words: list[str]) -> list[str]:
    return [word for word in words if word not in _FUNCTION_WORDS]


def _in_text(phrases: Phrases) -> Phrases:
    """Drops single characters, which any running text would hold by chance."""
    kept = ([word for word in words if len(word) > 1][:_ALTERNATIVES_IN_TEXT] for words in phrases)
    return [words for words in kept if words]
