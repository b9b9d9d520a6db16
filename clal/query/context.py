"""What a user says beside a title, and which of the title's meanings that points to."""

import re
from collections.abc import Sequence, Set
from functools import cached_property
from typing import TypeVar

import numpy as np

from clal.language.definitions import english_kind, hypernym
from clal.language.spelling import content_words
from clal.language.titles import split_title
from clal.language.topics import shipped_topics, topic_words
from clal.query.resolve import Subject
from indexer.article import Article
from indexer.kinds import KNOWN, infer_kind, kinds_of_type
from indexer.limits import LIMITS
from indexer.text import clean_title, has_chinese

T = TypeVar("T")

_NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+(?: [A-Z]\w+)*")
_NUMBER = re.compile(r"\d+")
_FULL_STOP = re.compile(r"。|(?<=[a-z)])\. ")
_MOST_DETAILS, _READ_CHARACTERS = 100, 1000
_SENTENCE_WORDS, _SENTENCE_CHARACTERS = 5, 12
# Cosines of topics: unrelated texts stay under the first, and a clear fit is over the second.
_UNRELATED, _FITTING = 0.15, 0.25
_LEAST_LEAD = 0.15
_SHARED_WORDS_WEIGHT = 0.5


class Context:
    """`details` are sentences or single facts, such as a year. An unknown type is one more."""

    def __init__(self, title: str, details: Sequence[str], types: Sequence[str]) -> None:
        self._title = title
        self._details, self._types = _cleaned(details), _cleaned(types)
        self._text = " ".join([*self._details, *self._types])
        kinds = {kind for name in self._types for kind in kinds_of_type(name)}
        self.other_kinds: Set[str] = {kind for kind in KNOWN if kinds and kind not in kinds}

    def __bool__(self) -> bool:
        return bool(self._text)

    @property
    def hints(self) -> list[str]:
        short = (each for each in self._details if not _is_sentence(each))
        return [each[: LIMITS.title_characters] for each in (*self._types, *short)]

    @property
    def lead(self) -> str:
        """What describes the subject, as a lead does, and does not merely use its title."""
        sentences = filter(_is_sentence, self._details)
        return " ".join(s for s in sentences if hypernym(s, "") or s[-1].isalnum() or s[-1] == ")")

    @cached_property
    def definition(self) -> str:
        """A sentence such as `Naples is a city in Florida`, if the context says as much."""
        return next(filter(None, map(self._as_definition, self._details)), "")

    @property
    def is_general(self) -> bool:
        """Whether it only says what sort of thing is meant, with no sentence or bare name."""
        return all(_is_phrase(text) and not text.istitle() for text in self._details)

    @property
    def defining_names(self) -> list[str]:
        names = _NAME.findall(self.definition)
        return [name for name in names if name not in self._title and self._title not in name]

    def sense(self, senses: Sequence[Subject], chinese_names: Sequence[str]) -> Subject | None:
        described = [(each.title, each.article.lead if each.article else "") for each in senses]
        kinds = [english_kind(*split_title(title), lead) for title, lead in described]
        fits = self._agreement(list(map(" ".join, described)))
        return self._chosen(senses, np.maximum(fits, self._fits(chinese_names)), kinds)

    def entry(self, entries: dict[int, Article]) -> int | None:
        fits = self._agreement([f"{entry.sense} {entry.lead}" for entry in entries.values()])
        return self._chosen(list(entries), fits, list(map(infer_kind, entries.values())))

    def fitting(self, described: dict[str, list[str]]) -> tuple[list[str], list[str]]:
        """A word's translations that suit the context best, and all that suit it. Best first."""
        fits = {name: self._fits(texts).max() for name, texts in described.items()}
        related = sorted((name for name in fits if fits[name] >= _FITTING), key=lambda n: -fits[n])
        return [name for name in related if fits[name] >= fits[related[0]] - _LEAST_LEAD], related

    def is_unrelated(self, texts: Sequence[str]) -> bool:
        """Whether a whole sentence has nothing to do with any of these."""
        return any(map(_is_sentence, self._details)) and self._fits(texts).max() < _UNRELATED

    def denies(self, texts: Sequence[str], *, as_other_kind: bool) -> bool:
        """Whether it defines something other than what the texts describe."""
        least = _FITTING if as_other_kind else _UNRELATED
        says_enough = bool(self.definition and self._topic.any())
        return says_enough and self._agreement(_with_openings(texts)).max() < least

    def suits(self, texts: Sequence[str]) -> bool:
        """Whether the texts bear it out, numbers and all. Known types are checked by kind."""
        if not self._details and all(map(kinds_of_type, self._types)):
            return True
        has_numbers = set(_NUMBER.findall(self._text)) <= set(_NUMBER.findall(" ".join(texts)))
        return has_numbers and self._agreement(_with_openings(texts)).max() >= _FITTING

    def _as_definition(self, text: str) -> str:
        # One that names the title further on is about something else.
        if (named_at := text.lower().find(self._title.lower())) > len("the "):
            return ""
        if _is_sentence(text) and hypernym(text, ""):
            return text
        sentence = f"{self._title} is a {text}."
        noun = hypernym(sentence, "")
        # One word may be a field, and a capital marks a name.
        describes = noun.isalpha() and noun in text and (" " in text or english_kind("", noun, ""))
        return sentence if describes and named_at < 0 and _is_phrase(text) else ""

    def _chosen(self, options: Sequence[T], fits: np.ndarray, kinds: list[str]) -> T | None:
        """The one that the context clearly fits best, if any."""
        allowed = [at for at, kind in enumerate(kinds) if kind not in self.other_kinds]
        if not allowed or (self.other_kinds and len(allowed) == 1 and kinds[allowed[0]]):
            return options[allowed[0]] if allowed else None
        fits = fits[allowed]
        best, second = (*np.sort(fits)[::-1], 0)[:2]
        return (
            options[allowed[fits.argmax()]] if best >= max(_FITTING, second + _LEAST_LEAD) else None
        )

    def _agreement(self, texts: Sequence[str]) -> np.ndarray:
        """Names and years have no topic, and tell most."""
        own = set(content_words(self._text)) - set(content_words(self._title))
        shared = [len(own.intersection(content_words(text[:_READ_CHARACTERS]))) for text in texts]
        return self._fits(texts) + _SHARED_WORDS_WEIGHT * np.array(shared) / (len(own) or 1)

    def _fits(self, texts: Sequence[str]) -> np.ndarray:
        fits: np.ndarray = shipped_topics().of(map(self._words, texts)) @ self._topic
        return fits

    @cached_property
    def _topic(self) -> np.ndarray:
        words = (word for text in (*self._details, *self._types) for word in self._words(text))
        topic: np.ndarray = shipped_topics().of([words])[0]
        return topic

    def _words(self, text: str) -> set[str]:
        """The title itself is in every sense."""
        return set(topic_words(text[:_READ_CHARACTERS])) - set(topic_words(self._title))


def _cleaned(texts: Sequence[str]) -> list[str]:
    return [
        text for each in texts[:_MOST_DETAILS] if (text := clean_title(each[:_READ_CHARACTERS]))
    ]


def _with_openings(texts: Sequence[str]) -> list[str]:
    """A lead defines its subject first, and may then wander."""
    return [*texts, *(_FULL_STOP.split(text, 1)[0] for text in texts)]


def _is_phrase(text: str) -> bool:
    return text[-1] not in ".!?。" and not hypernym(text, "")


def _is_sentence(text: str) -> bool:
    return len(text.split()) >= _SENTENCE_WORDS or (
        has_chinese(text[-2:]) and len(text) >= _SENTENCE_CHARACTERS
    )
