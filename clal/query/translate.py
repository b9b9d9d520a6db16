"""An English title's likely Chinese names."""

from typing import NamedTuple

from clal.language.dictionary import Dictionary
from clal.language.spelling import plain_words
from clal.language.titles import split_title
from clal.online.errors import OnlineError
from clal.online.services import OnlineServices
from clal.query.resolve import Subject
from clal.results import Candidate
from indexer.store import Store
from indexer.text import has_chinese, name_key, split_qualifier

_LIKELY = 0.5
_LEAST_TRANSLATING_COSINE = 0.5


class Translation(NamedTuple):
    """`stated` names come from the user or a language link, and `guesses` from a translator.

    They stay apart so that a language link can raise its entry without changing any feature.
    """

    stated: list[str]
    guesses: list[str]
    word_by_word: str = ""
    online: str = ""
    failure: OnlineError | None = None

    def shown(self, leader: Candidate | None) -> str:
        """The best of them, which may be the title of the entry that the ranker found."""
        title = leader["title"] if leader else ""
        fitting = [name for name in self.stated if name_key(name) == name_key(title)]
        likely = leader and leader["score"] >= _LIKELY
        near = leader and leader["features"].get("title_cosine", 0) >= _LEAST_TRANSLATING_COSINE
        names = [*fitting, *self.stated, self.online, title if likely else "", *self.guesses]
        return next(filter(None, names), title if near else self.word_by_word)


class Translator:
    def __init__(self, store: Store, dictionary: Dictionary, online: OnlineServices | None) -> None:
        self._store = store
        self._dictionary = dictionary
        self._online = online

    def translate(self, subject: Subject, given: str = "", *, links: bool = True) -> Translation:
        if given:
            return Translation([given], [given])
        name = split_title(subject.title)[0]
        words = plain_words(name)
        parts = [renderings[0] for renderings in self._dictionary.phrases(words)]
        spaced = "".join(part if has_chinese(part) else f" {part} " for part in parts)
        offline = Translation(
            self._linked(subject) if links else [],
            self._dictionary.look_up(" ".join(words)),
            " ".join(spaced.split()) if has_chinese(spaced) else name,
        )
        if offline.stated or not self._online:
            return offline
        try:
            online = self._online.translate(name)
        except OnlineError as error:
            return offline._replace(failure=error)
        if not has_chinese(online):
            return offline
        return offline._replace(guesses=[online, *offline.guesses], online=online)

    def _linked(self, subject: Subject) -> list[str]:
        for title in (subject.asked, subject.title):
            pairs = self._store.langlinks.from_english(title)
            exact = [chinese for english, chinese in pairs if english == title]
            # `SEAT` must not borrow from `Seat`; only an unknown title may differ in case.
            if names := exact or ([] if subject.article else [chinese for _, chinese in pairs]):
                return list(dict.fromkeys(split_qualifier(name)[0] for name in names))
        return []
