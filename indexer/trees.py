"""Boosted trees, fitted by LightGBM and kept as plain arrays.

They run in NumPy, because LightGBM needs an OpenMP library that macOS and slim images lack.
"""

from typing import Any, NamedTuple

import numpy as np

_BATCH_ROWS = 256


class Trees(NamedTuple):
    """All trees' nodes in one list. A leaf is its own child, so every descent is equally long."""

    roots: np.ndarray
    columns: np.ndarray
    thresholds: np.ndarray
    children: np.ndarray
    values: np.ndarray
    depth: np.ndarray

    @classmethod
    def fit(
        cls,
        rows: np.ndarray,
        labels: np.ndarray,
        size: int,
        weights: np.ndarray | None = None,
        **settings: Any,
    ) -> "Trees":
        """For yes-or-no labels. `settings` are LightGBM's."""
        import lightgbm

        fixed = {"objective": "binary", "use_missing": False, "deterministic": True, "verbose": -1}
        return cls.of(
            lightgbm.train(fixed | settings, lightgbm.Dataset(rows, labels, weight=weights), size)
        )

    @classmethod
    def of(cls, booster: Any) -> "Trees":
        nodes = [(tree["tree_structure"], 0) for tree in booster.dump_model()["tree_info"]]
        roots, children = np.arange(len(nodes)), []
        for at, (node, depth) in enumerate(nodes):
            if "leaf_value" in node:
                children += [at, at]
            else:
                children += [len(nodes), len(nodes) + 1]
                nodes += [(node[side], depth + 1) for side in ("left_child", "right_child")]
        return cls(
            roots,
            np.array([node.get("split_feature", 0) for node, _ in nodes], np.int64),
            np.array([node.get("threshold", 0) for node, _ in nodes], float),
            np.array(children, np.int64),
            np.array([node.get("leaf_value", 0) for node, _ in nodes], float),
            np.array([nodes[-1][1]], np.int64),
        )

    def logits(self, rows: np.ndarray) -> np.ndarray:
        parts = [self._sum(rows[at : at + _BATCH_ROWS]) for at in range(0, len(rows), _BATCH_ROWS)]
        return np.concatenate([[], *parts])

    def probabilities(self, rows: np.ndarray) -> np.ndarray:
        return (1 / (1 + np.exp(-self.logits(rows)))).round(6)

    def _sum(self, rows: np.ndarray) -> np.ndarray:
        flat, starts = rows.ravel(), np.arange(len(rows))[:, None] * rows.shape[1]
        nodes = np.broadcast_to(self.roots, (len(rows), len(self.roots)))
        for _ in range(self.depth[0]):
            right = flat.take(starts + self.columns.take(nodes)) > self.thresholds.take(nodes)
            nodes = self.children.take(2 * nodes + right)
        return self.values.take(nodes).sum(axis=1)
