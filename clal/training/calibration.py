"""Making scores into probabilities, and choosing thresholds, on titles held out of the fit."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from clal.ranking.ranker import Ranker

_PRECISIONS = (*(percent / 100 for percent in range(50, 100)), 0.995)
_RIGHT_LEADERS_KEPT = 0.97
# However few titles were held out, a match is likelier than not and a review is not hopeless.
_LEAST_MATCH = 0.5
_REVIEW_RANGE = (0.1, 0.4)


class Outcome(NamedTuple):
    logits: np.ndarray
    right: np.ndarray
    stated: np.ndarray


def calibrated(ranker: Ranker, outcomes: Sequence[Outcome]) -> Ranker:
    """Scales and shifts the logits, then finds the least score that reaches each precision."""
    scale, shift = _fit(
        outcomes, (1, 0), lambda a, b, o: ranker.probabilities(a * o.logits + b, o.stated)
    )
    scores = [ranker.probabilities(scale * o.logits + shift, o.stated) for o in outcomes]
    leading = np.array([score.max() for score in scores])
    right = np.array([o.right[score.argmax()] for o, score in zip(outcomes, scores, strict=True)])
    review = np.quantile(leading[right], 1 - _RIGHT_LEADERS_KEPT) if right.any() else 0
    return replace(
        ranker,
        output=ranker.output * scale,
        output_bias=ranker.output_bias * scale + shift,
        thresholds=_thresholds(leading, right),
        review_threshold=round(float(np.clip(review, *_REVIEW_RANGE)), 4),
    )


def with_stated_bonus(ranker: Ranker, outcomes: Sequence[Outcome]) -> Ranker:
    """Learns how far to trust an entry that bears a language link's title."""

    def adjusted(slope: float, bias: float) -> Ranker:
        return replace(ranker, stated_slope=slope, stated_bias=bias)

    start = (ranker.stated_slope, ranker.stated_bias)
    best = _fit(outcomes, start, lambda a, b, o: adjusted(a, b).probabilities(o.logits, o.stated))
    return adjusted(*best)


def _fit(
    outcomes: Sequence[Outcome],
    start: tuple[float, float],
    probabilities: Callable[[float, float, Outcome], np.ndarray],
) -> tuple[float, float]:
    """The slope and bias that make the right answers likeliest, staying near `start`."""

    def surprise(pair: np.ndarray) -> float:
        total = float(((pair - start) ** 2).sum())
        for outcome in outcomes:
            scores = probabilities(pair[0], pair[1], outcome)
            likelihood = scores[outcome.right].sum() if outcome.right.any() else 1 - scores.sum()
            total -= np.log(max(likelihood, 1e-9))
        return total

    slope, bias = minimize(surprise, start, bounds=[(0.05, 3), (-10, 10)], tol=1e-5).x
    return round(float(slope), 4), round(float(bias), 4)


def _thresholds(scores: np.ndarray, right: np.ndarray) -> list[tuple[float, float]]:
    order = np.argsort(-scores)
    accepted = np.arange(1, len(order) + 1)
    precision = right[order].cumsum() / accepted
    # One standard error is given up, so that the precision usually holds on new titles too.
    assured = precision - np.sqrt((precision * (1 - precision) + 1 / accepted) / accepted)
    return [
        (wanted, round(max(float(scores[order][reached[-1]]), _LEAST_MATCH), 4))
        for wanted in _PRECISIONS
        if len(reached := np.flatnonzero(assured >= wanted))
    ]
