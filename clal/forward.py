"""English to Chinese, a block of titles at a time: resolve, translate, rank, decide."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from clal.online.errors import OnlineError
from clal.query.asking import ContextReader, is_about_another, is_borne_out, without_hints
from clal.query.context import Context
from clal.query.describe import Question
from clal.query.resolve import Resolver, Subject
from clal.query.translate import Translator
from clal.ranking.corrections import apply_title, doubt_if_taken, title_correction
from clal.ranking.decide import Thresholds, decide
from clal.ranking.scoring import Scored, Scorer
from clal.results import (
    BY_CONTEXT,
    Candidate,
    LinkResult,
    awaits_its_entry,
    blank_result,
    candidate_for,
    conclude,
    record_of,
)
from indexer.article import Article
from indexer.messages import Message
from indexer.store import Store
from indexer.store.correction import Correction
from indexer.text import name_key


@dataclass
class EnglishToChinese:
    store: Store
    resolver: Resolver
    translator: Translator
    scorer: Scorer
    thresholds: Thresholds

    def question(
        self, title: str, given: str = "", context: Context | None = None, *, links: bool = True
    ) -> Question:
        """Raises InputError for a title that cannot be used."""
        subject = self.resolver.resolve(title)
        translation = self.translator.translate(subject, given, links=links)
        may_split = links and not (translation.is_given or translation.online)
        if may_split and (split := self.translator.with_linked_senses(subject)) is not subject:
            subject, translation = split, self.translator.offline(split)
        question = Question(subject, translation)
        reader = ContextReader(self.scorer.indexes, self.resolver, self.translator)
        informed = reader.informed(question, context) if context else question
        # A glossary speaks of the word in general, and a context of this use.
        is_open = informed.subject is subject or translation.source == "given"
        may_name = subject.ambiguous and translation.is_given and is_open
        return (may_name and self._named_sense(question)) or informed

    def _named_sense(self, asked: Question) -> Question | None:
        """The one sense that is matched, unaided, to an entry that bears the user's translation."""
        names = set(map(name_key, asked.translation.stated))
        senses = self.resolver.senses_of(asked.subject)
        questions = [Question(sense, self.translator.offline(sense)) for sense in senses]
        named = [
            Question(question.subject, asked.translation)
            for question, result in zip(questions, self.answer(questions, 1), strict=True)
            if name_key(result["baike_title"] or "") in names
        ]
        return named[0] if len(named) == 1 else None

    def answer(
        self,
        questions: Sequence[Question],
        limit: int = 10,
        *,
        corrections: bool = True,
        decided: Correction | None = None,
    ) -> list[LinkResult]:
        """`decided` answers in place of any stored correction."""
        results = self._ranked(questions, limit)
        unsure = (at for at, result in enumerate(results) if result["status"] != "matched")
        plainer = {at: plain for at in unsure if (plain := without_hints(questions[at]))}
        for at, result in zip(plainer, self._ranked(list(plainer.values()), limit), strict=True):
            if result["status"] == "matched" and is_borne_out(plainer[at], result["candidates"][0]):
                results[at] = result
        for question, result in zip(questions, results, strict=True):
            if corrections:
                self._correct(result, question.subject, decided, limit)
            entry = self._sure_entry(result)
            subject = question.subject
            shown = question.translation.shown(subject, entry.title if entry else "")
            # The user chose an entry that is not stored, and it may be another than the link's.
            is_overruled = shown[1] == "language_link" and awaits_its_entry(result)
            if not is_overruled or shown[0] in unquote(" ".join(result["notices"])):
                result["translation"], result["translation_source"] = shown
            # A section is not the article that holds it.
            article = None if subject.section else subject.article
            name = subject.asked if subject.section else subject.headword or subject.title
            conclude(result, article or Article(name), entry)
        return results

    def correction(self, subject: Subject) -> Correction | None:
        return title_correction(self.store, self.resolver, subject)

    def _ranked(self, questions: Sequence[Question], limit: int) -> list[LinkResult]:
        if not questions:
            return []
        ranked = self.scorer.rank(questions, limit)
        rows = {scored.entry.row for each in ranked for scored in each}
        stored = self.store.baike.at(sorted(rows))
        blanks = {row: candidate_for(article, "baike") for row, article in stored.items()}
        return [self._result(*both, blanks) for both in zip(questions, ranked, strict=True)]

    def _sure_entry(self, result: LinkResult) -> Article | None:
        is_sure = result["status"] == "matched"
        return self.store.baike.get(result["candidates"][0]["id"]) if is_sure else None

    def _correct(
        self, result: LinkResult, subject: Subject, decided: Correction | None, limit: int
    ) -> None:
        if correction := decided or self.correction(subject):
            apply_title(result, self.store, correction, limit)
        elif result["status"] == "matched":
            doubt_if_taken(result, self.store, self.resolver, subject)

    def _result(
        self, question: Question, ranked: list[Scored], blanks: Mapping[int, Candidate]
    ) -> LinkResult:
        subject = question.subject
        # An entry may have been removed since the build.
        candidates = [with_score(blanks[s.entry.row], s) for s in ranked if s.entry.row in blanks]
        if candidates and is_about_another(question, candidates[0], self.scorer.indexes.dictionary):
            candidates[0]["against"] = ["other_topic", *candidates[0]["against"]]
        result = blank_result(subject.asked)
        result["resolved_title"] = subject.title
        result["article"] = record_of(subject.article, "wikipedia") if subject.article else None
        result["status"] = decide(question, candidates, self.thresholds)
        result["senses"] = subject.senses
        result["suggestions"] = subject.suggestions
        result["notices"] = list(subject.notices)
        if result["status"] != "ambiguous" and self._rests_on_context(question, candidates):
            result["notices"].append(BY_CONTEXT)
        result["candidates"] = candidates
        note_failures(result, [subject.failure, question.translation.failure])
        return result

    def _rests_on_context(self, question: Question, candidates: Sequence[Candidate]) -> bool:
        titles = [each["title"] for each in candidates[:1] if question.context]
        return question.is_settled or any(len(self.store.baike.titled(t)) > 1 for t in titles)


def note_failures(result: LinkResult, failures: Iterable[OnlineError | None]) -> None:
    distinct = {failure.message: failure for failure in failures if failure}
    result["notices"][:0] = distinct
    if distinct:
        result["degraded"] = Message("list", items=[each.cause for each in distinct.values()])


def with_score(blank: Candidate, scored: Scored) -> Candidate:
    entry, score, features, reasons, against = scored
    return {
        **blank,
        "kind": entry.kind,
        "score": score,
        "features": features,
        "reasons": reasons,
        "against": against,
    }
