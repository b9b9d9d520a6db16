"""English to Chinese: resolve, translate, gather, compute features, rank, decide."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from clal.online.errors import OnlineError
from clal.query.resolve import Resolver
from clal.query.translate import Translator
from clal.ranking.corrections import apply_known, known_ids
from clal.ranking.decide import Thresholds, decide, reasons_for
from clal.ranking.scoring import Scored, Scorer
from clal.results import Candidate, LinkResult, blank_result, candidate_for, record_of
from indexer.article import Article, Side
from indexer.messages import Message
from indexer.store import Store


@dataclass
class EnglishToChinese:
    store: Store
    resolver: Resolver
    translator: Translator
    scorer: Scorer
    thresholds: Thresholds

    def link(
        self,
        title: str,
        limit: int = 10,
        given: str = "",
        hints: Sequence[str] = (),
        *,
        corrections: bool = True,
    ) -> LinkResult:
        subject = self.resolver.resolve(title)
        translation = self.translator.translate(subject, given)
        evidence = self.scorer.evidence(subject, translation, hints)
        ranked = self.scorer.rank(evidence, limit) if evidence else []
        entries = self.store.baike.at([scored.row for scored in ranked])
        candidates = [
            scored_candidate(entries[scored.row], "baike", scored)
            for scored in ranked
            if scored.row in entries
        ]

        result = blank_result(title)
        result["resolved_title"] = subject.title
        result["article"] = record_of(subject.article, "wikipedia") if subject.article else None
        result["status"] = decide(subject, candidates, self.thresholds)
        result["senses"] = subject.senses
        result["suggestions"] = subject.suggestions
        result["notices"] = list(subject.notices)
        note_failures(result, [subject.failure, translation.failure])
        result["candidates"] = candidates
        if corrections and (ids := known_ids(self.store, self.resolver, subject)) is not None:
            apply_known(result, self.store, ids, limit)
        result["translation"] = translation.shown(next(iter(result["candidates"]), None))
        return result


def note_failures(result: LinkResult, failures: Iterable[OnlineError | None]) -> None:
    distinct = {failure.message: failure for failure in failures if failure}
    result["notices"][:0] = distinct
    if distinct:
        result["degraded"] = Message("list", items=[each.cause for each in distinct.values()])


def scored_candidate(article: Article, side: Side, scored: Scored) -> Candidate:
    candidate = candidate_for(article, side)
    candidate["score"] = round(scored.score, 4)
    candidate["features"] = scored.features
    candidate["reasons"] = reasons_for(scored.features)
    return candidate
