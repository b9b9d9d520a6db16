"""Making scores into probabilities, and choosing thresholds, on titles held out of the fit."""

from collections.abc import Callable

import msgspec
import numpy as np
from scipy.optimize import minimize

from clal.ranking.ranker import Ranker
from clal.training.examples import Examples

LEAST_TO_CALIBRATE = 200
PRECISIONS = (*(percent / 100 for percent in range(50, 100)), 0.995)


def stated_bonus(ranker: Ranker, examples: Examples) -> tuple[float, float]:
    """How far the ranker should trust an entry that bears a language link's title."""
    logits = ranker.network.scores(examples.columns) if ranker.network else examples.columns["svm"]
    stated = examples.columns["language_link"]
    lists = [at for at in examples.lists() if stated[at].any() and examples.right[at].any()]

    def surprise(slope: float, bias: float) -> float:
        trial = msgspec.structs.replace(ranker, stated_slope=slope, stated_bias=bias)
        raised = ((trial.raised(logits[at], stated[at]), examples.right[at]) for at in lists)
        return sum(
            np.logaddexp.reduce(all_) - np.logaddexp.reduce(all_[right]) for all_, right in raised
        )

    return _least(surprise, (ranker.stated_slope, ranker.stated_bias))


def logistic(logits: np.ndarray, right: np.ndarray) -> tuple[float, float]:
    """The slope and bias that make log odds fit the outcomes."""
    signs = np.where(right, -1, 1)
    return _least(lambda a, b: np.logaddexp(0, signs * (a * logits + b)).sum(), (1, 0))


def stricter_thresholds(scores: np.ndarray, right: np.ndarray) -> list[tuple[float, float]]:
    """For each precision, the score below which these titles fall clearly short of it."""
    order = np.argsort(-scores, kind="stable")
    accepted = np.arange(1, len(order) + 1)
    precision = right[order].cumsum() / accepted
    at_best = precision + np.sqrt(precision * (1 - precision) / accepted)
    return [
        (wanted, float(scores[order][at_best >= wanted].min(initial=1))) for wanted in PRECISIONS
    ]


def _least(
    loss: Callable[[float, float], float], start: tuple[float, float]
) -> tuple[float, float]:
    """The slope and bias with the least loss, staying near `start`."""

    def total(pair: np.ndarray) -> float:
        return loss(*pair) + float(((pair - start) ** 2).sum())

    slope, bias = minimize(total, start, bounds=[(0.05, 3), (-10, 10)], tol=1e-5).x
    return round(float(slope), 4), round(float(bias), 4)
