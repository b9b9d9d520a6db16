"""All of a mention's features in one table: a row for NIL, then one for each candidate."""

import numpy as np

from xref.candidates import Query
from xref.features import mention, paper
from xref.features.names import NameFeatures, name_features
from xref.features.surroundings import Surroundings, surroundings
from xref.knowledge.memory import NIL, Memory
from xref.knowledge.vectors import JoinedVectors

_OWN = (
    *paper.NAMES,
    *NameFeatures._fields,
    *Surroundings._fields,
    *("node2vec_cosine", "svd_cosine", "ceee_cosine"),
    *("likeness_in_context", "fitting_salience", "likeness_in_family"),
)
# Each of these is also given as the best of the mention, and as the lead over the next best.
_COMPARED = ("likeness", "likeness_in_context", "fitting_salience", "likeness_in_family", "prior")
NAMES = (
    *_OWN,
    *(f"best_{name}" for name in _COMPARED),
    *(f"lead_in_{name}" for name in _COMPARED),
    *("is_nil", "labelled_uses"),
    *mention.NAMES,
)
COLUMN = {name: column for column, name in enumerate(NAMES)}
DECIMALS = 4
_COMPARED_COLUMNS = [COLUMN[name] for name in _COMPARED]


def feature_table(query: Query, vectors: JoinedVectors, memory: Memory) -> np.ndarray:
    scene, start, end, wording, candidates = query
    table = np.zeros((len(candidates) + 1, len(NAMES)))
    prior = memory.prior(wording)
    if candidates:
        table[1:, : len(_OWN)] = _own_features(query, vectors, prior)
        compared = table[:, _COMPARED_COLUMNS]
        second, best = np.sort(compared, axis=0)[-2:]
        lead = compared - np.where(compared == best, second, best)
        table[:, len(_OWN) : COLUMN["is_nil"]] = np.hstack(
            [np.broadcast_to(best, lead.shape), lead]
        )
    table[0, [COLUMN["is_nil"], COLUMN["prior"]]] = 1, prior.get(NIL, 0)
    shared = (memory.uses(wording), *mention.mention_features(scene, start, end, wording))
    table[:, -len(shared) :] = shared
    return table.round(DECIMALS).astype(np.float32)


def _own_features(
    query: Query, vectors: JoinedVectors, prior: dict[str, float]
) -> list[tuple[float, ...]]:
    scene, candidates = query.scene, query.candidates
    context = [entity.row for entity in scene.article.entities + scene.nearby[:5]]
    cosines = vectors.cosines([entity.row for entity in candidates], context).tolist()
    names = [name_features(query.wording, entity) for entity in candidates]
    return [
        (
            *of_paper,
            *name,
            *place,
            *cosine,
            name.likeness * min(place.salience + place.family_support / 4, 1),
            place.salience * (name.fit + 1) / 2,
            name.likeness**2 * (1 + place.family_support + place.salience),
        )
        for of_paper, name, place, cosine in zip(
            paper.paper_features(query, prior), names, surroundings(query), cosines, strict=True
        )
    ]
