"""An English title's likely Chinese names."""

from typing import NamedTuple

from clal.dictionary import Dictionary
from clal.online.errors import OnlineError
from clal.online.services import OnlineServices
from clal.resolve import Subject
from clal.spelling import plain_words
from clal.titles import split_title
from indexer.store import Store
from indexer.text import has_chinese, split_qualifier


class Translation(NamedTuple):
    """`stated` comes from the user or a language link, and `guesses` from a translator.

    They stay apart so that a stated name can raise its entry without changing any feature.
    """

    stated: list[str]
    guesses: list[str]
    word_by_word: str
    notices: list[str]


class Translator:
    def __init__(self, store: Store, dictionary: Dictionary, online: OnlineServices | None) -> None:
        self._store = store
        self._dictionary = dictionary
        self._online = online

    def translate(self, subject: Subject, given: str = "", *, links: bool = True) -> Translation:
        name = split_title(subject.title)[0]
        words = plain_words(name)
        stated = [given] if given else self._linked(subject) if links else []
        guesses, notices = self._dictionary.look_up(" ".join(words)), []
        if self._online and not stated:
            try:
                guesses = list(filter(has_chinese, [self._online.translate(name)])) + guesses
            except OnlineError as error:
                notices.append(str(error))
        parts = [alternatives[0] for alternatives in self._dictionary.phrases(words)]
        word_by_word = "".join(part if has_chinese(part) else f" {part} " for part in parts)
        return Translation(stated, guesses, " ".join(word_by_word.split()), notices)

    def _linked(self, subject: Subject) -> list[str]:
        for title in (subject.asked, subject.title):
            pairs = self._store.langlinks.from_english(title)
            exact = [chinese for english, chinese in pairs if english == title]
            # `SEAT` must not borrow from `Seat`; only an unknown title may differ in case.
            if names := exact or ([] if subject.article else [chinese for _, chinese in pairs]):
                return list(dict.fromkeys(split_qualifier(name)[0] for name in names))
        return []
