"""An English title's likely Chinese names."""

import re
from dataclasses import replace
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
from indexer.text import fold, has_chinese, name_key, simplified, split_qualifier

_AROUND_A_TERM = re.compile(r"^(?:the|an?) | \([A-Z]{2,6}\)|[.,;:]$")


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

    def with_linked_senses(self, subject: Subject) -> Subject:
        """Where no article is stored, language links still show that a word has several."""
        title = subject.headword or subject.title
        if subject.article or subject.ambiguous or not (own := self._links.from_english(title)):
            return subject
        others = {en: zh for en, zh in self._links.qualified(title) if not _is_listing(en, zh)}
        # Chinese Wikipedia lists an English word's senses under that word.
        is_word = self._is_word(title)
        is_listed = all(
            _is_listing(english, chinese) or (is_word and others and not has_chinese(chinese))
            for english, chinese in own
        )
        # In lower case it is the word, and Wikipedia's first sense may not be the dictionary's.
        usual = self._looked_up(title) if subject.asked.islower() and is_word else []
        rivals = set(map(_chinese_name, others.items())) - set(map(_chinese_name, own))
        if not (is_listed or rivals.intersection(usual)):
            return subject
        senses = [*(english for english, _ in own if not is_listed), *others]
        return replace(subject, ambiguous=True, senses=senses, suggestions=[])

    def _is_word(self, title: str) -> bool:
        return not is_abbreviation(title) and self._dictionary.is_term(title.lower())

    def _in_glossary(self, subject: Subject) -> list[str]:
        """A glossary writes `stroke` for the article `Stroke`, but `who` is not `WHO`."""
        titles = [subject.asked, *([] if subject.section else [subject.headword or subject.title])]
        for title in dict.fromkeys([*titles, *_plain_forms(subject)]):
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
        titles = titles[:1] if is_plural and not subject.article else titles
        for title in dict.fromkeys([*titles, *_plain_forms(subject)]):
            pairs = self._links.from_english(title)
            exact = [pair for pair in pairs if pair[0] == title]
            # `SEAT` must not borrow from `Seat`; only an unknown title may differ in case.
            is_loose = not (subject.article or is_abbreviation(title))
            if found := exact or pairs * is_loose:
                names = dict.fromkeys(map(_chinese_name, found))
                # SAP is not the Chinese for sap.
                needs_chinese = subject.ambiguous or (not exact and self._is_word(title))
                return [name for name in names if has_chinese(name) or not needs_chinese]
        return [_chinese_name((subject.title, subject.linked))] if subject.linked else []


def _name(subject: Subject) -> str:
    return split_title(subject.headword or subject.title)[0]


def _plain_forms(subject: Subject) -> list[str]:
    """A term as it was copied from a text: `the heat-pump (HP).`"""
    bare = _AROUND_A_TERM.sub("", subject.asked)
    return [bare, bare.replace("-", " ")] if bare[1:].islower() and not subject.article else []


def _is_listing(english: str, chinese: str) -> bool:
    return english.endswith("(disambiguation)") or fold(split_qualifier(chinese)[1]) == "消歧义"


def _chinese_name(link: tuple[str, str]) -> str:
    """Chinese Wikipedia's titles are in either script. Read qián, 乾 is simplified already."""
    english, name = link[0], split_qualifier(link[1])[0]
    parts = name.split("乾") if "qian" in english.lower() else [name]
    return "乾".join(map(simplified, parts))
