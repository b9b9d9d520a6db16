"""Chinese to English: find the English titles that might link to an entry, and ask each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clal.encoder.model import shipped_encoder
from clal.forward import EnglishToChinese, note_failures, scored_candidate
from clal.indexes.profile import Entry, describe_entry
from clal.indexes.titles import TitleIndex
from clal.query.resolve import Subject, checked
from clal.query.translate import Translation
from clal.ranking.corrections import known_ids, put_first
from clal.results import Candidate, LinkResult, blank_result, candidate_for, record_of
from indexer.addresses import is_web_address, parse_baike_address
from indexer.article import Article
from indexer.problems import InputError
from indexer.text import split_qualifier

_BY_VECTOR = 6
_MOST_QUOTED = 4
_MOST_SUGGESTIONS = 5


@dataclass
class ChineseToEnglish:
    forward: EnglishToChinese
    titles: TitleIndex

    def link(self, title: str, limit: int, given: str, hints: Sequence[str]) -> LinkResult:
        baike = self.forward.store.baike
        address, rows = parse_baike_address(title), baike.called(title.strip())
        if address and not (rows or address.title):
            raise InputError("address_without_title")
        name = address.title if address else ""
        if not rows and not address:
            name = checked(self.forward.store.wikipedia.title_in(title))
            rows = baike.called(name) or baike.aliased(name)
        entries = baike.at(rows)
        name = name or (entries[rows[0]].title if is_web_address(title) else checked(title))
        row, entry = next(iter(entries.items()), (0, Article(name)))

        result = self.link_entry(row, entry, limit, given, hints)
        result["title"] = title
        if len(entries) > 1:
            result["status"], result["source"], result["article"] = "ambiguous", "ranker", None
            result["resolved_title"] = name
            result["senses"] = [
                f"{sense.title}（{sense.sense or sense.id}）" for sense in entries.values()
            ]
        elif not entries:
            longer = baike.at(baike.starting_with(name, _MOST_SUGGESTIONS)).values()
            result["suggestions"] = list(dict.fromkeys(other.title for other in longer))
        return result

    def link_entry(
        self, row: int, article: Article, limit: int, given: str = "", hints: Sequence[str] = ()
    ) -> LinkResult:
        """`row` is 0 for a name that no stored entry bears."""
        entry = describe_entry(row, article, shipped_encoder())
        subjects = self._subjects(entry, article, given)
        translations = list(map(self.forward.translator.translate, subjects))
        candidates = _exclusive(
            [self._ask(*pair, entry, hints) for pair in zip(subjects, translations, strict=True)]
        )
        result = blank_result(article.title, "zh-en")
        note_failures(result, [s.failure for s in subjects] + [t.failure for t in translations])
        result["resolved_title"] = article.title
        result["article"] = record_of(article, "baike") if row else None
        result["candidates"] = candidates[:limit]
        result["status"] = self.forward.thresholds.status(candidates)
        if titles := self.forward.store.links.titles_of(article.id):
            confirmed = {s.title: _unscored(s) for s in map(self.forward.resolver.resolve, titles)}
            put_first(result, list(confirmed.values()), limit)
        found = result["status"] != "no_match"
        result["translation"] = given or (result["candidates"][0]["title"] if found else "")
        return result

    def _subjects(self, entry: Entry, article: Article, given: str) -> list[Subject]:
        store, resolver = self.forward.store, self.forward.resolver
        title_vector = np.frombuffer(entry.vectors, np.int8).reshape(
            -1, shipped_encoder().dimensions
        )[1:2]
        rows = list(self.titles.nearest.search(title_vector, _BY_VECTOR)[0])
        for name in entry.profile.own_names[:_MOST_QUOTED] + entry.profile.spellings:
            rows += self.titles.named(name)
        rows += store.wikipedia.aliased(article.title)[:_MOST_QUOTED]
        linked = store.langlinks.from_chinese(split_qualifier(article.title)[0])
        titles = [
            *filter(None, [given]),
            *(english for english, _ in linked[:_MOST_QUOTED]),
            *(found.title for found in store.wikipedia.at(rows).values()),
        ]
        subjects = {subject.title: subject for subject in map(resolver.resolve, titles)}
        return [
            subject
            for subject in subjects.values()
            if not (subject.ambiguous or subject.section)
            # A title that the user confirmed for something else, or for nothing, is out.
            and ((ids := known_ids(store, resolver, subject)) is None or article.id in ids)
        ]

    def _ask(
        self, subject: Subject, translation: Translation, entry: Entry, hints: Sequence[str]
    ) -> Candidate:
        scorer = self.forward.scorer
        evidence = scorer.evidence(subject, translation, hints, also=entry)
        assert evidence is not None
        ranked = scorer.rank(evidence, len(evidence.entries))
        scored = next(scored for scored in ranked if scored.row == entry.row)
        return scored_candidate(subject.article or Article(subject.title), "wikipedia", scored)


def _unscored(subject: Subject) -> Candidate:
    return candidate_for(subject.article or Article(subject.title), "wikipedia")


def _exclusive(candidates: list[Candidate]) -> list[Candidate]:
    """Each title was asked alone, but only one of them can be right."""
    odds = [candidate["score"] / max(1 - candidate["score"], 1e-4) for candidate in candidates]
    for candidate, own in zip(candidates, odds, strict=True):
        candidate["score"] = round(own / (1 + sum(odds)), 4)
    return sorted(candidates, key=lambda candidate: -candidate["score"])
