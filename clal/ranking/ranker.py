"""Ordering a title's candidates: the paper's SVM and, in the full method, a small network."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from clal.features import MEANINGS
from clal.language.spelling import WEIGHTS
from clal.ranking.layers import Linear, Network, as_json, from_json
from clal.ranking.methods import METHODS
from indexer.problems import HomeError

FORMAT_VERSION = 2
RANKER_FILE = "ranker.json"
# Together, the entries that bear a stated name are always likelier than all others.
_LEAST_STATED_ODDS = 0.05


class Ranker(msgspec.Struct):
    """`thresholds` pair a precision with the least score that the user's own titles called for."""

    method: str
    svm: Linear
    network: Network | None
    stated_slope: float
    stated_bias: float
    thresholds: list[tuple[float, float]]
    format: int = FORMAT_VERSION

    @property
    def features(self) -> list[str]:
        return (self.network or self.svm).features

    def raised(self, logits: np.ndarray, stated: np.ndarray) -> np.ndarray:
        """Entries that bear a stated name all rise by one amount, so none of them can fall."""
        odds = np.logaddexp.reduce(logits[stated]) - np.logaddexp.reduce(logits[~stated], initial=0)
        raised = max(self.stated_slope * odds + self.stated_bias, odds, _LEAST_STATED_ODDS)
        return logits + stated * (raised - odds)

    def save(self, folder: Path) -> None:
        (folder / RANKER_FILE).write_bytes(as_json(self) + b"\n")

    @classmethod
    def load(cls, folder: Path) -> "Ranker":
        fields = json.loads((folder / RANKER_FILE).read_bytes())
        if fields["format"] > FORMAT_VERSION or fields.get("method", "full") not in METHODS:
            raise HomeError("newer_model", folder=folder)
        ranker: Ranker = from_json(_from_format_1(fields) if fields["format"] == 1 else fields, cls)
        if unknown := [
            name for name in ranker.svm.features + ranker.features if name not in MEANINGS
        ]:
            raise HomeError("other_features", folder=folder, names=unknown)
        return ranker


@cache
def shipped_ranker() -> Ranker:
    return Ranker.load(WEIGHTS)


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    """Every weight stays. Its thresholds were for its own scores, and the judge now gives those."""
    first = old["features"][: len(old["svm"])]
    return {
        "method": "full",
        "svm": {"features": first, "weights": old["svm"], "bias": old["svm_bias"]},
        "network": {name: old[name] for name in Network.__struct_fields__},
        "stated_slope": old["stated_slope"],
        "stated_bias": old["stated_bias"],
        "thresholds": [],
    }
