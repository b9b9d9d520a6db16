"""Telling identity from likeness: the chance that a candidate is the very thing that was asked for.

The judge ships, and reads nothing of the ranker's. So a ranker that learned only from matches is as
safe as any other.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from safetensors.numpy import load, save

from clal.language.spelling import WEIGHTS
from clal.ranking.layers import Columns, Linear, Network, as_json, from_json, table
from indexer.trees import Trees

_FILE, _TREES_FILE = "judge.json", "judge.safetensors"


class Judge(msgspec.Struct):
    """Candidates under `floor` by the `screen` cannot win, and get no costly feature.

    `thresholds` pair a precision with the least score that reaches it.
    """

    screen: Linear
    floor: float
    network: Network
    slope: float = 1
    bias: float = 0
    stated_slope: float = 1
    stated_bias: float = 0
    thresholds: list[tuple[float, float]] = msgspec.field(default_factory=list)
    review_threshold: float = 0
    trees: Any = None

    def logits(self, columns: Columns) -> np.ndarray:
        """The mean of the network's and the trees' log odds, which err differently."""
        by_trees = self.trees.logits(table(columns, self.network.features).astype(np.float32))
        return self.slope * (self.network.scores(columns) + by_trees) / 2 + self.bias

    def raised(self, logits: np.ndarray) -> np.ndarray:
        """For entries that bear a stated name."""
        return np.maximum(logits, self.stated_slope * logits + self.stated_bias)

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_bytes(as_json(msgspec.structs.replace(self, trees=None)) + b"\n")
        (folder / _TREES_FILE).write_bytes(save(self.trees._asdict()))

    @classmethod
    def load(cls, folder: Path) -> "Judge":
        judge: Judge = from_json(json.loads((folder / _FILE).read_bytes()), cls)
        judge.trees = Trees(**load((folder / _TREES_FILE).read_bytes()))
        return judge


@cache
def shipped_judge() -> Judge:
    return Judge.load(WEIGHTS)
