"""Homes differ in what they have imported, so training sometimes takes each part away."""

import numpy as np

from clal.features import COSTLY
from clal.training.examples import Examples
from indexer.embeddings.vectors import MISSING

_SOMETIMES_ABSENT: tuple[tuple[float, dict[str, float]], ...] = (
    (0.25, {"ceee": MISSING, "shared_links": 0}),
    (0.5, {"rival_linked": 0}),
    (0.15, {name: 0 for name in COSTLY if name.startswith("rival_")}),
)


def with_absences(examples: Examples) -> Examples:
    chance, columns = np.random.default_rng(0), dict(examples.columns)
    for share, features in _SOMETIMES_ABSENT:
        lacking = (chance.random(examples.cases.max() + 1) < share)[examples.cases]
        columns |= {
            name: np.where(lacking, value, columns[name]) for name, value in features.items()
        }
    return examples._replace(columns=columns)
