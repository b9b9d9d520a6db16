"""The evidence for each candidate, as a table with one named column a feature."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

from clal.candidates.gather import Candidates
from clal.features.context import kind_features, wording_features, year_features
from clal.features.graph import Graphs, graph_features
from clal.features.names import quotation_features, sound_features, translation_features
from clal.features.vectors import encoder_features
from clal.query.describe import Query

PAPER_FEATURES = ("bm25", "ht", "eto", "ceee")
# To add a feature, return it from one of these and fit the ranker again.
_PAIRWISE = (
    translation_features,
    sound_features,
    quotation_features,
    wording_features,
    year_features,
    kind_features,
)


class FeatureTable(NamedTuple):
    names: tuple[str, ...]
    values: np.ndarray

    def column(self, name: str) -> np.ndarray:
        return self.values[:, self.names.index(name)]

    def columns(self, names: Sequence[str]) -> np.ndarray:
        if tuple(names) == self.names:
            return self.values
        return self.values[:, [self.names.index(name) for name in names]]

    def extended(self, names: tuple[str, ...], values: np.ndarray) -> "FeatureTable":
        return FeatureTable(self.names + names, np.hstack([self.values, values]))


def compute_features(query: Query, candidates: Candidates, graphs: Graphs) -> FeatureTable:
    """There must be at least one candidate."""
    entries = candidates.entries
    titles = [entry.profile.names[0] for entry in entries]
    about_query = _query_features(query)
    rows = []
    for entry in entries:
        row = {
            "bm25": candidates.bm25.get(entry.row, 0.0),
            "english_bm25": candidates.english_bm25.get(entry.row, 0.0),
            "namesakes": log(titles.count(entry.profile.names[0])),
            **about_query,
        }
        for features in _PAIRWISE:
            row.update(features(query, entry.profile))
        rows.append(list(row.values()))
    columns = encoder_features(query, entries)
    columns |= graph_features(graphs, query.row, [entry.row for entry in entries])
    table = FeatureTable(tuple(row), np.array(rows, np.float32))
    return table.extended(tuple(columns), np.array(list(columns.values()), np.float32).T)


def _query_features(query: Query) -> dict[str, float]:
    """The same for every candidate: they say how much a lack of evidence should count."""
    return {
        "query_words": log(len(query.words) or 1),
        "query_letters": log(len(query.reorderings[0]) + 1),
        "query_is_common_noun": query.is_common_noun,
        "query_has_lead": bool(query.lead_phrases),
        "query_has_qualifier": bool(query.qualifier),
        "query_in_dictionary": bool(query.translations),
    }
