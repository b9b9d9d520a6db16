"""Turning scores into a status that can be trusted."""

from collections.abc import Sequence
from typing import NamedTuple

from clal.query.describe import Question
from clal.ranking.judge import Judge
from clal.ranking.ranker import Ranker
from clal.ranking.reasons import EXACT
from clal.results import Candidate, Status


class Thresholds(NamedTuple):
    matched: float
    review: float

    @classmethod
    def reaching(cls, precision: float, judge: Judge, ranker: Ranker) -> "Thresholds":
        """A user's own held-out titles can make `matched` stricter, and never looser."""
        shipped = min((s for reached, s in judge.thresholds if reached >= precision), default=1)
        own = max((s for wanted, s in ranker.thresholds if wanted <= precision), default=0)
        return cls(max(shipped, own), judge.review_threshold)

    def status(self, candidates: Sequence[Candidate]) -> Status:
        best = candidates[0]["score"] if candidates else -1
        return (
            "matched" if best >= self.matched else "review" if best >= self.review else "no_match"
        )


def decide(question: Question, candidates: Sequence[Candidate], thresholds: Thresholds) -> Status:
    subject = question.subject
    if subject.ambiguous:
        return "ambiguous"
    status = thresholds.status(candidates)
    if status != "matched":
        is_stated = candidates and "language_link" in candidates[0]["reasons"]
        return "review" if is_stated and question.translation.is_given else status
    # A near miss of a stored title sounds just like it, which is no reason to accept it unread.
    misspelled = subject.suggestions and EXACT.isdisjoint(candidates[0]["reasons"])
    is_contradicted = not {"linked_elsewhere", "other_topic"}.isdisjoint(candidates[0]["against"])
    # Only the user can say whether an entry of unknown kind is of the type that they asked for.
    is_untyped = question.other_kinds and not candidates[0]["kind"]
    return "review" if subject.section or misspelled or is_contradicted or is_untyped else status
