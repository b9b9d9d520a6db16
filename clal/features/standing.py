"""How each candidate stands against the others of its query, once a first score ranks them."""

import numpy as np

from clal.features import vectors
from clal.features.pairs import Pairs

MEANINGS = {
    "svm": "The first stage's score",
    "margin": "Its lead over the best other candidate",
    "leader": "It is among the first stage's best",
    "examined": "It was likely enough for a closer look",
    "cosine_gap": "Another candidate's name is closer",
    "text_gap": "Another's opening fits the title better",
    "lead_gap": "Another's opening fits the English lead better",
    "language_link": "A language link or your translation gives its name",
    "linked_elsewhere": "A language link gives an unlike name",
}
RANKING = ("svm", "margin", "leader", "examined", "cosine_gap", "text_gap", "lead_gap")
_MOST_LEADERS = 3
_LEADERS_WITHIN = 0.5
_WIDEST_MARGIN = 2.0
_GAPS = {
    "cosine_gap": vectors.alias_cosine,
    "text_gap": vectors.text_cosine,
    "lead_gap": vectors.lead_cosine,
}


def standing(pairs: Pairs, svm: np.ndarray) -> dict[str, np.ndarray]:
    lines = pairs.by_query(svm)
    places = np.argsort(np.argsort(-lines, kind="stable"))
    second, best = np.sort(lines)[:, -2:, None].swapaxes(0, 1)
    margin = np.where(places == 0, np.minimum(best - second, _WIDEST_MARGIN), lines - best)
    leader = (places < _MOST_LEADERS) & (lines >= best - _LEADERS_WITHIN)
    columns = {"svm": svm, "margin": pairs.by_pair(margin), "leader": pairs.by_pair(leader)}
    for name, column in _GAPS.items():
        cosines = pairs.of(column)
        columns[name] = cosines - pairs.by_query(cosines).max(axis=1)[pairs.owners]
    return columns
