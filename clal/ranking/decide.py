"""Turning scores into a status that can be trusted, and features into reasons."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from clal.query.resolve import Subject
from clal.results import Candidate, Status

# Each reason is given when its feature reaches this value, the most telling first.
_REASONS = (
    ("language_link", "language_link", 1),
    ("quoted_name", "quoted_name", 1),
    ("chinese_name", "chinese_name", 1),
    ("translation", "translation_is_title", 1),
    ("pinyin", "pinyin", 1),
    ("similar_title", "alias_cosine", 0.55),
    ("same_year", "same_first_year", 1),
    ("hint", "qualifier_found", 0.5),
    ("same_kind", "same_kind", 1),
    ("similar_text", "lead_share", 0.2),
    ("shared_links", "shared_links", 1),
)
_EXACT_REASONS = frozenset({"language_link", "quoted_name", "translation", "pinyin"})


class Thresholds(NamedTuple):
    matched: float
    review: float

    def status(self, candidates: Sequence[Candidate]) -> Status:
        best = candidates[0]["score"] if candidates else -1
        return (
            "matched" if best >= self.matched else "review" if best >= self.review else "no_match"
        )


def decide(subject: Subject, candidates: Sequence[Candidate], thresholds: Thresholds) -> Status:
    if subject.ambiguous:
        return "ambiguous"
    status = thresholds.status(candidates)
    if status != "matched":
        return status
    # A near miss of a stored title sounds just like it, which is no reason to accept it unread.
    misspelled = subject.suggestions and _EXACT_REASONS.isdisjoint(candidates[0]["reasons"])
    return "review" if subject.section or misspelled else status


def reasons_for(features: Mapping[str, float]) -> list[str]:
    """Codes of `clal.results.REASONS`."""
    return [reason for reason, feature, least in _REASONS if features[feature] >= least]
