"""English to Chinese: resolve, translate, gather, compute features, rank, decide."""

from collections.abc import Sequence
from dataclasses import dataclass

from clal.decide import Thresholds, decide, reasons_for
from clal.known import apply_known, known_ids
from clal.resolve import Resolver
from clal.results import Candidate, LinkResult, blank_result, candidate_for, record_of
from clal.scoring import Scored, Scorer
from clal.translate import Translation, Translator
from indexer.article import Article, Side
from indexer.store import Store
from indexer.text import name_key

_LEAST_TRANSLATING_COSINE = 0.5


@dataclass
class EnglishToChinese:
    store: Store
    resolver: Resolver
    translator: Translator
    scorer: Scorer
    thresholds: Thresholds

    def link(
        self, title: str, limit: int, given: str, hints: Sequence[str], *, corrections: bool = True
    ) -> LinkResult:
        subject = self.resolver.resolve(title)
        translation = self.translator.translate(subject, given)
        evidence = self.scorer.evidence(subject, translation, hints)
        ranked = self.scorer.rank(evidence, limit) if evidence else []
        entries = self.store.baike.at([scored.row for scored in ranked])
        candidates = [scored_candidate(entries[scored.row], "baike", scored) for scored in ranked]

        result = blank_result(title)
        result["resolved_title"] = subject.title
        result["article"] = subject.article and record_of(subject.article, "wikipedia")
        result["translation"] = _shown(translation, candidates)
        result["status"] = decide(subject, candidates, self.thresholds)
        result["senses"] = subject.senses
        result["suggestions"] = subject.suggestions
        result["notices"] = subject.notices + translation.notices
        result["candidates"] = candidates
        if subject.section:
            result["notices"].append(
                f"{subject.asked} is only a section of {subject.title}, and may be another thing."
            )
        if corrections and (ids := known_ids(self.store, self.resolver, subject)) is not None:
            apply_known(result, self.store, ids, limit)
        return result


def scored_candidate(article: Article, side: Side, scored: Scored) -> Candidate:
    candidate = candidate_for(article, side)
    candidate["score"] = round(scored.score, 4)
    candidate["features"] = scored.features
    candidate["reasons"] = reasons_for(scored.features)
    return candidate


def _shown(translation: Translation, candidates: Sequence[Candidate]) -> str:
    """Of several translations, the leading entry's; with none, the encoder's nearest title."""
    leader = candidates[0] if candidates else None
    if names := translation.stated or translation.guesses:
        leading = name_key(leader["title"]) if leader else ""
        return next((name for name in names if name_key(name) == leading), names[0])
    if leader and leader["features"]["title_cosine"] >= _LEAST_TRANSLATING_COSINE:
        return leader["title"]
    return translation.word_by_word
