"""Features from the two link graphs."""

from typing import NamedTuple

import numpy as np

from indexer.embeddings.graph import LinkGraph
from indexer.embeddings.vectors import EntityVectors


class Graphs(NamedTuple):
    english: LinkGraph
    baike: LinkGraph
    vectors: EntityVectors


def graph_features(graphs: Graphs, english_row: int, rows: list[int]) -> dict[str, np.ndarray]:
    counterparts = set(graphs.vectors.aligned(graphs.english.neighbours(english_row)).tolist())
    shared = [
        len(counterparts.intersection(graphs.baike.neighbours(row).tolist())) if counterparts else 0
        for row in rows
    ]
    return {"ceee": graphs.vectors.cosines(english_row, rows), "shared_links": np.log1p(shared)}
