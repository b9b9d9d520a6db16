"""Features from the two link graphs."""

import numpy as np

from clal.features.pairs import Pairs, feature


@feature
def ceee(pairs: Pairs) -> np.ndarray:
    """The entity embeddings' cosine"""
    english = [query.row for query in pairs.queries]
    return pairs.indexes.vectors.cosines(english, [entry.row for entry in pairs.entries])


@feature
def shared_links(pairs: Pairs) -> np.ndarray:
    """Subjects that both link to"""
    indexes, shared = pairs.indexes, []
    for query, entries, _ in pairs.lists:
        linked = indexes.english_graph.neighbours(query.row)
        counterparts = set(indexes.vectors.aligned(linked).tolist()) - {0} if len(linked) else None
        shared += [
            len(counterparts.intersection(indexes.baike_graph.neighbours(entry.row).tolist()))
            if counterparts
            else 0
            for entry in entries
        ]
    return np.log1p(shared)
