"""The two kinds of weights that rank and judge. Each names the features that it reads."""

from collections.abc import Mapping
from typing import Any

import msgspec
import numpy as np

Columns = Mapping[str, np.ndarray]


class Linear(msgspec.Struct):
    features: list[str]
    weights: np.ndarray
    bias: float

    def scores(self, columns: Columns) -> np.ndarray:
        return _rounded(table(columns, self.features) @ self.weights + self.bias)


class Network(msgspec.Struct):
    """One hidden layer, over unscaled features."""

    features: list[str]
    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: float

    def scores(self, columns: Columns) -> np.ndarray:
        units = table(columns, self.features) @ self.hidden
        units += self.hidden_bias
        return _rounded(np.maximum(units, 0, out=units) @ self.output + self.output_bias)


def table(columns: Columns, names: list[str]) -> np.ndarray:
    return np.array([columns[name] for name in names], float).T


def as_json(model: msgspec.Struct) -> bytes:
    return msgspec.json.encode(model, enc_hook=lambda array: array.astype(float).round(5).tolist())


def from_json(fields: Any, shape: Any) -> Any:
    return msgspec.convert(fields, shape, dec_hook=lambda _type, values: np.array(values, float))


def _rounded(scores: np.ndarray) -> np.ndarray:
    """Hides the order of a sum, which depends on how many titles share a block."""
    return scores.round(6)
