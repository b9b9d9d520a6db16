"""From a title as someone typed it to the English article that it names."""

from dataclasses import dataclass, field, replace

from rapidfuzz import fuzz

from clal.indexes import Indexes
from clal.language.terms import headword
from clal.language.titles import is_disambiguation, split_title
from clal.online.errors import OnlineError
from clal.online.services import OnlineServices
from indexer.addresses import is_web_address, parse_baike_address
from indexer.article import Article
from indexer.limits import LIMITS
from indexer.messages import Message
from indexer.problems import InputError
from indexer.text import clean_title, split_qualifier

_MOST_REDIRECTS = 5
_MOST_SENSES = 50
# A percent-encoded Chinese character takes nine characters of a URL.
_URL_GROWTH = 9


@dataclass
class Subject:
    """What a title names. `asked` is the title before any redirect; `row` is 0 if not stored.

    `headword` is an unknown term in its usual form, and `linked` a live article's Chinese title.
    """

    asked: str
    title: str
    article: Article | None = None
    row: int = 0
    section: str = ""
    headword: str = ""
    linked: str = ""
    ambiguous: bool = False
    senses: list[str] = field(default_factory=list)
    suggestions: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    failure: OnlineError | None = None


def checked(text: str, what: str = "title") -> str:
    """The text without stray spaces, if it is neither blank nor overlong."""
    if not isinstance(text, str):
        raise InputError("not_text", what=Message(what), name=type(text).__name__)
    longest = LIMITS.title_characters * (
        _URL_GROWTH if is_web_address(text) or parse_baike_address(text) else 1
    )
    if len(text.strip()) > longest:
        raise InputError("too_long", what=Message(what), limit=LIMITS.title_characters)
    if not (cleaned := clean_title(text)):
        raise InputError("blank", what=Message(what))
    return cleaned


class Resolver:
    def __init__(self, indexes: Indexes, online: OnlineServices | None) -> None:
        self._articles, self._titles = indexes.store.wikipedia, indexes.titles
        self._dictionary, self._online = indexes.dictionary, online

    def resolve(self, typed: str) -> Subject:
        title = checked(self._articles.title_in(typed))
        subject = self._follow(title)
        if subject.article is None and subject.title == title:
            term = headword(title, self._dictionary.is_word, self._dictionary.is_term)
            if term.lower() != title.lower() and (headed := self._follow(term)).article:
                subject = replace(headed, asked=title)
            else:
                subject.headword = term
        if subject.article is None and self._online:
            self._fetch(subject, self._online)
        if subject.article is None:
            qualified = self._qualified(subject.title)
            subject.ambiguous = len(qualified) > 1
            if subject.ambiguous:
                subject.senses = qualified
            else:
                subject.suggestions = qualified or self._suggestions(subject.title)
        elif is_disambiguation(subject.article):
            subject.ambiguous = True
            subject.senses = self._senses(subject.article)
        if subject.section:
            subject.notices.append(
                Message("only_a_section", asked=subject.asked, title=subject.title)
            )
        return subject

    def senses_of(self, subject: Subject) -> list[Subject]:
        """The articles that a title with no qualifier may mean, its own among them."""
        if subject.section or (split_title(subject.asked)[1] and not subject.ambiguous):
            return []
        listing = None if subject.ambiguous else self.stored(f"{subject.asked} (disambiguation)")
        titles = (
            self._senses(listing[1])
            if listing
            else subject.senses or self._qualified(subject.asked)
        )
        others = (each for each in map(self._follow, titles) if not each.section)
        own = [subject] if subject.article and not subject.ambiguous else []
        return list({each.title: each for each in (*others, *own)}.values())

    def stored(self, title: str) -> tuple[int, Article] | None:
        """The article in any letter case. An exact one wins, then Wikipedia's own rule."""
        capitalised = title[:1].upper() + title[1:]
        return max(
            self._articles.at(self._articles.titled(title)).items(),
            key=lambda found: (found[1].title == title, fuzz.ratio(found[1].title, capitalised)),
            default=None,
        )

    def _follow(self, title: str) -> Subject:
        found = self.stored(title)
        subject = Subject(asked=found[1].title if found else title, title=title)
        if not found and len(rows := self._articles.aliased(title)) == 1:
            found = rows[0], self._articles.at(rows)[rows[0]]
        page, _, section = title.partition("#")
        if not found and section and (found := self.stored(page)):
            subject.section = section
        for _ in range(_MOST_REDIRECTS):
            if not found:
                break
            row, article = found
            if not article.redirect:
                subject.title, subject.article, subject.row = article.title, article, row
                break
            target, _, section = article.redirect.partition("#")
            subject.title = clean_title(target) or subject.title
            subject.section = subject.section or section
            found = self.stored(subject.title)
        return subject

    def _fetch(self, subject: Subject, online: OnlineServices) -> None:
        try:
            subject.article = online.article(subject.title)
        except OnlineError as error:
            subject.failure = error
        if subject.article:
            subject.title, subject.headword = subject.article.title, ""
            subject.linked = next(iter(subject.article.aliases), "")
            subject.section = subject.section or subject.article.redirect.partition("#")[2]

    def _qualified(self, name: str) -> list[str]:
        rows = [
            row
            for opening in (f"{name} (", f"{name},")
            for row in self._articles.starting_with(opening, _MOST_SENSES)
        ]
        return [
            article.title
            for article in self._articles.at(rows).values()
            if split_title(article.title)[1]
            and not (article.redirect or is_disambiguation(article))
        ]

    def _senses(self, page: Article) -> list[str]:
        name = split_qualifier(page.title)[0]
        # The page also links to whatever describes its senses, so those that bear the name lead.
        linked = sorted(page.links, key=lambda title: name.lower() not in title.lower())
        senses = dict.fromkeys([*self._qualified(name), *linked])
        return [title for title in senses if title != page.title][:_MOST_SENSES]

    def _suggestions(self, title: str) -> list[str]:
        return [
            article.title
            for article in self._articles.at(self._titles.spelled_like(title)).values()
        ]
