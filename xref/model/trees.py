"""Boosted trees, fitted by scikit-learn and kept as plain arrays."""

from typing import NamedTuple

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
    def fit(cls, rows: np.ndarray, labels: np.ndarray, size: int, seed: int) -> "Trees":
        from sklearn.ensemble import HistGradientBoostingClassifier

        model = HistGradientBoostingClassifier(
            max_iter=size,
            learning_rate=10 / max(size, 100),
            max_depth=6,
            max_leaf_nodes=20,
            min_samples_leaf=15,
            l2_regularization=5,
            max_features=0.2,
            max_bins=63,
            early_stopping=False,
            random_state=seed,
        ).fit(rows, labels)
        trees = [predictors[0].nodes for predictors in model._predictors]
        sizes = [len(tree) for tree in trees]
        roots, nodes = np.cumsum([0, *sizes[:-1]]), np.concatenate(trees)
        children = np.stack([nodes["left"], nodes["right"]], 1) + np.repeat(roots, sizes)[:, None]
        leaves = np.flatnonzero(nodes["is_leaf"])
        children[leaves] = leaves[:, None]
        return cls(
            roots,
            nodes["feature_idx"].astype(np.int64),
            np.array(nodes["num_threshold"]),
            children.ravel().astype(np.int64),
            nodes["value"] + model._baseline_prediction.item() / len(trees),
            np.array([nodes["depth"].max()], np.int64),
        )

    def probabilities(self, rows: np.ndarray) -> np.ndarray:
        parts = [self._sum(rows[at : at + _BATCH_ROWS]) for at in range(0, len(rows), _BATCH_ROWS)]
        return (1 / (1 + np.exp(-np.concatenate([[], *parts])))).round(6)

    def _sum(self, rows: np.ndarray) -> np.ndarray:
        flat, starts = rows.ravel(), np.arange(len(rows))[:, None] * rows.shape[1]
        nodes = np.broadcast_to(self.roots, (len(rows), len(self.roots)))
        for _ in range(self.depth[0]):
            right = flat.take(starts + self.columns.take(nodes)) > self.thresholds.take(nodes)
            nodes = self.children.take(2 * nodes + right)
        return self.values.take(nodes).sum(axis=1)
