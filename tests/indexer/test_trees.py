import lightgbm
import numpy as np

from indexer.trees import Trees


def test_stored_trees_answer_as_lightgbm_does():
    rows = np.random.default_rng(0).normal(size=(600, 5)).round(1).astype(np.float32)
    labels = rows[:, 0] * rows[:, 1] > rows[:, 2]
    settings = {"objective": "binary", "use_missing": False, "verbose": -1}
    booster = lightgbm.train(settings, lightgbm.Dataset(rows, labels), 30)
    assert np.allclose(Trees.of(booster).probabilities(rows), booster.predict(rows), atol=1e-6)
