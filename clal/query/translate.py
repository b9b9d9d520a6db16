"""An English title's likely Chinese names."""

import re
from typing import NamedTuple

from clal.encoder.model import shipped_encoder
from clal.indexes import Indexes
from clal.language.spelling import plain_words
from clal.language.terms import is_abbreviation
from clal.language.titles import split_title
from clal.online.errors import OnlineError
from clal.online.services import OnlineServices
from clal.query.resolve import Subject
from clal.results import TranslationSource
from indexer.text import has_chinese, name_key, simplified, split_qualifier


class Translation(NamedTuple):
    """`stated` names come from the user or a language link, and `guesses` from a translator.

    They stay apart so that a language link can raise its entry without changing any feature.
    """

    stated: list[str]
    guesses: list[str]
    source: TranslationSource = "language_link"
    online: str = ""
    failure: OnlineError | None = None

    @property
    def is_given(self) -> bool:
        return self.source in ("given", "glossary")

    def shown(self, subject: Subject, answer: str) -> tuple[str, TranslationSource | None]:
        """The best of them, and its source. `answer` is the title of an entry that is sure."""
        if self.stated:
            fitting = (name for name in self.stated if name_key(name) == name_key(answer))
            return self.stated[0] if self.is_given else next(fitting, self.stated[0]), self.source
        if self.online:
            return self.online, "google"
        if answer:
            return answer, "entry"
        if len(self.guesses) < 2:
            return (self.guesses[0], "dictionary") if self.guesses else ("", None)
        # The dictionary does not say which of its words is the usual one.
        name, *guesses = shipped_encoder().names([_name(subject), *self.guesses])
        return self.guesses[int((guesses @ name).argmax())], "dictionary"


class Translator:
    def __init__(self, indexes: Indexes, online: OnlineServices | None) -> None:
        self._links, self._dictionary = indexes.store.langlinks, indexes.dictionary
        self._glossary, self._online = indexes.store.glossary, online

    def translate(self, subject: Subject, given: str = "", *, links: bool = True) -> Translation:
        if given:
            return Translation([given], [given], "given")
        if links and (terms := self._in_glossary(subject)):
            return Translation(terms, terms, "glossary")
        offline = self.offline(subject, links=links)
        if offline.stated or not self._online:
            return offline
        try:
            online = self._online.translate(_name(subject))
        except OnlineError as error:
            return offline._replace(failure=error)
        if not has_chinese(online):
            return offline
        return offline._replace(guesses=[online, *offline.guesses], online=online)

    def offline(self, subject: Subject, *, links: bool = True) -> Translation:
        return Translation(self._linked(subject) if links else [], self._looked_up(_name(subject)))

    def _in_glossary(self, subject: Subject) -> list[str]:
        """A glossary writes `stroke` for the article `Stroke`, but `who` is not `WHO`."""
        titles = [subject.asked, *([] if subject.section else [subject.headword or subject.title])]
        for title in dict.fromkeys(titles):
            pairs = self._glossary.from_english(title)
            exact = [chinese for english, chinese in pairs if english == title]
            alike = [zh for en, zh in pairs if is_abbreviation(en) == is_abbreviation(title)]
            if terms := exact or alike:
                return terms
        return []

    def _looked_up(self, name: str) -> list[str]:
        """WHO is not the word `who`."""
        if is_abbreviation(name):
            return self._dictionary.abbreviated(name)
        return self._dictionary.look_up(" ".join(plain_words(name)))

    def _linked(self, subject: Subject) -> list[str]:
        titles = [subject.asked, subject.headword or subject.title]
        # One word's plural is often another thing, as glasses are.
        is_plural = re.fullmatch(r"\w+s", subject.asked) and len(titles[1]) < len(subject.asked)
        for title in dict.fromkeys(titles[:1] if is_plural and not subject.article else titles):
            pairs = self._links.from_english(title)
            exact = [chinese for english, chinese in pairs if english == title]
            # `SEAT` must not borrow from `Seat`; only an unknown title may differ in case.
            is_loose = not (subject.article or is_abbreviation(title))
            if names := exact or [chinese for _, chinese in pairs if is_loose]:
                # Chinese Wikipedia lists an English word's senses under that word.
                usable = filter(has_chinese, names) if subject.ambiguous else names
                return list(dict.fromkeys(map(_chinese_name, usable)))
        return [_chinese_name(subject.linked)] if subject.linked else []


def _name(subject: Subject) -> str:
    return split_title(subject.headword or subject.title)[0]


def _chinese_name(title: str) -> str:
    """Chinese Wikipedia's titles are in either script."""
    return simplified(split_qualifier(title)[0])
