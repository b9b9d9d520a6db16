"""Chinese to English: find the English titles that might link to an entry, and ask each."""

from collections.abc import Sequence
from dataclasses import dataclass

from clal.forward import EnglishToChinese, note_failures, with_score
from clal.indexes import Indexes
from clal.indexes.profile import Entry, describe_entries
from clal.query.context import Context
from clal.query.describe import Question
from clal.query.resolve import Subject, checked
from clal.ranking.corrections import entry_corrections, put_first
from clal.results import (
    Candidate,
    LinkResult,
    blank_result,
    candidate_for,
    conclude,
    record_of,
    withdraw,
)
from indexer.addresses import is_web_address, parse_baike_address
from indexer.article import Article
from indexer.problems import InputError
from indexer.store.correction import Correction
from indexer.text import name_key, split_qualifier

_BY_VECTOR = 6
_MOST_QUOTED = 4
_MOST_SUGGESTIONS = 5


@dataclass
class ChineseToEnglish:
    forward: EnglishToChinese
    indexes: Indexes

    def named(self, title: str) -> tuple[str, dict[int, Article]]:
        """The name that a title or a URL gives, and the stored entries that it may mean."""
        baike = self.forward.store.baike
        address, rows = parse_baike_address(title), baike.called(title.strip())
        if address and not (rows or address.title):
            raise InputError("address_without_title")
        name = address.title if address else ""
        if not rows and not address:
            name = checked(self.forward.store.wikipedia.title_in(title))
            rows = baike.called(name) or baike.aliased(name)
        entries = baike.at(rows)
        return name or (
            entries[rows[0]].title if is_web_address(title) else checked(title)
        ), entries

    def link(self, title: str, limit: int, given: str, context: Context) -> LinkResult:
        name, entries = self.named(title)
        if len(entries) > 1 and context and (meant := context.entry(entries)):
            entries = {meant: entries[meant]}
        row, entry = next(iter(entries.items()), (0, Article(name)))
        # What was said of one sense is no answer for a name that has several.
        decided: list[Correction] | None = None if len(entries) < 2 else []
        result = self.link_entry(row, entry, limit, given, context.hints, decided)
        if len(entries) > 1:
            withdraw(result, "ambiguous")
            result["article"] = result["wikidata"] = None
            result["resolved_title"] = name
            result["senses"] = [f"{e.title}（{e.sense or e.id}）" for e in entries.values()]
        elif not entries and result["source"] != "known":
            result["suggestions"] = self._suggestions(name_key(name))
        result["title"] = title
        return result

    def link_entry(
        self,
        row: int,
        article: Article,
        limit: int,
        given: str = "",
        hints: Sequence[str] = (),
        decided: Sequence[Correction] | None = None,
    ) -> LinkResult:
        """`row` is 0 for a name that no entry bears. `decided` replaces the stored corrections."""
        [entry] = describe_entries({row: article})
        questions = [
            Question(subject, self.forward.translator.translate(subject, stated), hints, entry)
            for subject, stated in self._subjects(entry, article, given)
        ]
        candidates = _exclusive(
            [
                with_score(_unscored(question.subject), scored)
                for question, ranked in zip(
                    questions, self.forward.scorer.rank(questions), strict=True
                )
                for scored in ranked
                if scored.entry.row == row
            ]
        )
        result = blank_result(article.title, "zh-en")
        note_failures(
            result, [f for q in questions for f in (q.subject.failure, q.translation.failure)]
        )
        result["resolved_title"] = article.title
        result["article"] = record_of(article, "baike") if row else None
        result["candidates"] = candidates[:limit]
        result["status"] = self.forward.thresholds.status(candidates)
        store, resolver = self.forward.store, self.forward.resolver
        if (
            found := entry_corrections(store, resolver, row, article)
            if decided is None
            else decided
        ):
            titles = (each.english_title for each in found)
            confirmed = {s.title: _unscored(s) for s in map(self._meant, filter(None, titles))}
            put_first(result, store, found[0], list(confirmed.values()), limit)
        sure = result["candidates"][0]["title"] if result["status"] == "matched" else ""
        if term := given or self._in_glossary(article):
            result["translation"] = term
            result["translation_source"] = "given" if given else "glossary"
        elif sure:
            is_linked = not row and sure in dict(store.langlinks.from_chinese(article.title))
            result["translation"] = sure
            result["translation_source"] = "language_link" if is_linked else "entry"
        english = store.wikipedia.get(sure) or Article(sure)
        conclude(result, english, article if sure and row else None)
        return result

    def _in_glossary(self, entry: Article) -> str:
        pairs = self.forward.store.glossary.from_chinese(split_qualifier(entry.title)[0])
        return next((english for english, _ in pairs), "")

    def _meant(self, title: str) -> Subject:
        """A section is not the article that holds it."""
        subject = self.forward.resolver.resolve(title)
        return Subject(subject.asked, subject.asked) if subject.section else subject

    def _suggestions(self, key: str) -> list[str]:
        """Entries that hold the name as a part, then those that it is a slip away from."""
        names, most = self.indexes.entries.names, _MOST_SUGGESTIONS
        rows = names.equal_to(key, most) + names.spelled_like(key, int(len(key) > 3), most)
        if len(key) > 1:
            rows += names.starting_with(key, most) + names.ending_with(key, most)
        titles = (entry.title for entry in self.forward.store.baike.at(rows).values())
        return list(dict.fromkeys(titles))[:most]

    def _subjects(self, entry: Entry, article: Article, given: str) -> list[tuple[Subject, str]]:
        """Each with the entry's title, if the user gave it as the translation."""
        store, resolver = self.forward.store, self.forward.resolver
        rows = list(self.indexes.titles.nearest.search(entry.name_vectors()[:1], _BY_VECTOR)[0])
        for name in entry.own_names[:_MOST_QUOTED] + entry.spellings:
            rows += self.indexes.titles.named(name)
        rows += store.wikipedia.aliased(article.title)[:_MOST_QUOTED]
        name = split_qualifier(article.title)[0]
        titles = [
            *(english for english, _ in store.langlinks.from_chinese(name)[:_MOST_QUOTED]),
            *(english for english, _ in store.glossary.from_chinese(name)[:_MOST_QUOTED]),
            *store.wikipedia.ids_at(rows).values(),
        ]
        subjects = {subject.title: (subject, "") for subject in map(resolver.resolve, titles)}
        if given and (meant := resolver.resolve(given)).article:
            subjects[meant.title] = meant, name
        return [
            (subject, stated)
            for subject, stated in subjects.values()
            if not (subject.ambiguous or subject.section)
            # A title that the user confirmed for something else, or for nothing, is out.
            and ((known := self.forward.correction(subject)) is None or article.id in known.ids)
        ]


def _unscored(subject: Subject) -> Candidate:
    return candidate_for(subject.article or Article(subject.title), "wikipedia")


def _exclusive(candidates: list[Candidate]) -> list[Candidate]:
    """Each title was asked alone, but only one of them can be right."""
    odds = [candidate["score"] / max(1 - candidate["score"], 1e-4) for candidate in candidates]
    for candidate, own in zip(candidates, odds, strict=True):
        candidate["score"] = round(own / (1 + sum(odds)), 4)
    return sorted(candidates, key=lambda candidate: -candidate["score"])
