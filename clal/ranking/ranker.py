"""Scoring candidates: the paper's SVM, then a small network that gives probabilities."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from clal.features import FeatureTable
from clal.language.spelling import WEIGHTS
from indexer.problems import HomeError

FORMAT_VERSION = 1
RANKER_FILE = "ranker.json"
LIST_FEATURES = ("svm", "margin", "leader", "cosine_gap", "text_gap", "lead_gap")
_MOST_LEADERS = 3
_LEADERS_WITHIN = 0.5
_WIDEST_MARGIN = 2.0
# Together, the entries that bear a stated name are always likelier than not.
_LEAST_STATED_ODDS = 0.05
_ARRAYS = ("svm", "hidden", "hidden_bias", "output")


@dataclass
class Ranker:
    """Weights go by the names in `features`, so a stored ranker outlives the addition of others.

    `thresholds` pairs each precision measured on held-out titles with the least score that gave it.
    """

    features: list[str]
    # The first stage sees only the first of the features.
    svm: np.ndarray
    svm_bias: float
    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: float
    stated_slope: float
    stated_bias: float
    thresholds: list[tuple[float, float]]
    review_threshold: float

    def first_stage(self, table: FeatureTable) -> np.ndarray:
        return table.columns(self.features[: len(self.svm)]) @ self.svm + self.svm_bias

    def logits(self, table: FeatureTable) -> np.ndarray:
        """Each candidate's log odds against there being no counterpart."""
        hidden = np.maximum(table.columns(self.features) @ self.hidden + self.hidden_bias, 0)
        return (hidden @ self.output + self.output_bias).astype(np.float64)

    def probabilities(self, logits: np.ndarray, stated: np.ndarray) -> np.ndarray:
        """Entries that bear a stated name all rise by one amount, so none of them can fall."""
        if stated.any():
            odds = np.logaddexp.reduce(logits[stated]) - _with_none(logits[~stated])
            raised = max(self.stated_slope * odds + self.stated_bias, odds, _LEAST_STATED_ODDS)
            logits = logits + stated * (raised - odds)
        return np.exp(logits - _with_none(logits))

    def match_threshold(self, precision: float) -> float:
        return min((score for reached, score in self.thresholds if reached >= precision), default=1)

    def save(self, folder: Path) -> None:
        arrays = {name: getattr(self, name).astype(float).round(5).tolist() for name in _ARRAYS}
        fields = {"format": FORMAT_VERSION} | vars(self) | arrays
        (folder / RANKER_FILE).write_text(json.dumps(fields) + "\n")

    @classmethod
    def load(cls, folder: Path) -> "Ranker":
        fields = json.loads((folder / RANKER_FILE).read_bytes())
        if fields.pop("format") > FORMAT_VERSION:
            raise HomeError("newer_model", folder=folder)
        return cls(**fields | {name: np.array(fields[name], np.float32) for name in _ARRAYS})


@cache
def shipped_ranker() -> Ranker:
    return Ranker.load(WEIGHTS)


def _with_none(logits: np.ndarray) -> float:
    """The log of the summed odds, with "no counterpart" as one more candidate."""
    return float(np.logaddexp.reduce(logits, initial=0.0))


def leaders(svm: np.ndarray) -> np.ndarray:
    """The SVM's best candidate and those close behind it."""
    top = np.argsort(-svm, kind="stable")[:_MOST_LEADERS]
    return top[svm[top] >= svm[top[0]] - _LEADERS_WITHIN]


def with_list_features(table: FeatureTable, svm: np.ndarray) -> FeatureTable:
    """Adds how each candidate stands against the others."""
    top = leaders(svm)
    margin = svm - svm[top[0]]
    margin[top[0]] = -np.delete(margin, top[0]).max(initial=-_WIDEST_MARGIN)
    leader = np.zeros_like(svm)
    leader[top] = 1
    cosines = [table.column(name) for name in ("alias_cosine", "text_cosine", "lead_cosine")]
    gaps = [cosine - cosine.max() for cosine in cosines]
    return table.extended(LIST_FEATURES, np.array([svm, margin, leader, *gaps], np.float32).T)
