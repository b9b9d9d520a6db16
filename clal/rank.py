"""Scoring candidates: the paper's SVM, then a small network that gives probabilities."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from clal.features import FeatureTable
from clal.spelling import WEIGHTS
from indexer.errors import HomeError

FORMAT_VERSION = 1
RANKER_FILE = "ranker.json"
LEADERS = 3
LIST_FEATURES = ("svm", "margin", "leader", "cosine_gap", "text_gap", "lead_gap")
_LEAST_STATED_BONUS = 1.0
_ARRAYS = ("svm", "hidden", "hidden_bias", "output")


@dataclass
class Ranker:
    """Weights apply to raw features, in the order of `features`; the SVM takes the first few.

    `thresholds` pairs each precision measured on held-out titles with the least score that gave it.
    """

    features: list[str]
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
        return table.values[:, : len(self.svm)] @ self.svm + self.svm_bias

    def logits(self, table: FeatureTable) -> np.ndarray:
        """Each candidate's log odds against there being no counterpart."""
        if list(table.names) != self.features:
            raise HomeError("The ranker was fitted on other features. Run `baikelink train` again.")
        hidden = np.maximum(table.values @ self.hidden + self.hidden_bias, 0)
        return (hidden @ self.output + self.output_bias).astype(np.float64)

    def probabilities(self, logits: np.ndarray, stated: np.ndarray) -> np.ndarray:
        """Entries that bear a stated name all rise by one amount, so none of them can fall."""
        if stated.any():
            together = np.logaddexp.reduce(logits[stated])
            bonus = (self.stated_slope - 1) * together + self.stated_bias
            logits = logits + stated * max(bonus, _LEAST_STATED_BONUS)
        return np.exp(logits - np.logaddexp.reduce(logits, initial=0.0))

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
            raise HomeError(f"A newer baikelink trained the ranker in {folder}. Upgrade baikelink.")
        return cls(**fields | {name: np.array(fields[name], np.float32) for name in _ARRAYS})


@cache
def shipped_ranker() -> Ranker:
    return Ranker.load(WEIGHTS)


def leaders(svm: np.ndarray) -> np.ndarray:
    return np.argsort(-svm, kind="stable")[:LEADERS]


def with_list_features(table: FeatureTable, svm: np.ndarray) -> FeatureTable:
    """Adds how each candidate stands against the others."""
    top = leaders(svm)
    margin = svm - svm[top[0]]
    margin[top[0]] = svm[top[0]] - (svm[top[1]] if len(top) > 1 else svm[top[0]] - 1)
    leader = np.zeros_like(svm)
    leader[top] = 1
    cosines = [table.column(name) for name in ("alias_cosine", "text_cosine", "lead_cosine")]
    gaps = [cosine - cosine.max() for cosine in cosines]
    return table.extended(LIST_FEATURES, np.array([svm, margin, leader, *gaps], np.float32).T)
