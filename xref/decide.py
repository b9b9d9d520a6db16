"""From the scores of a mention's candidates to its entities."""

from typing import NamedTuple

import numpy as np

from xref.candidates import Query
from xref.knowledge.base import EDITOR, Entity

# How much XREF's own probability counts beside the second scorer's.
_XREF_WEIGHT = 0.3
_PLURAL_SHARE = 0.4
_PLURAL_AGAINST_NIL = 1.5
_LEAST_JOINT_CHANCE = 0.36


class Decision(NamedTuple):
    """`ranked` holds the shortlisted candidates with their probabilities, best first."""

    entities: list[Entity]
    ranked: list[tuple[Entity, float]]
    nil: float


def decide(query: Query, places: list[int], first: np.ndarray, second: np.ndarray) -> Decision:
    """`first` and `second` are XREF's and the trees' scores of the `places`, NIL leading."""
    scores = (first + 1e-6) ** _XREF_WEIGHT * (second + 1e-6) ** (1 - _XREF_WEIGHT)
    candidates = [query.candidates[place - 1] for place in places[1:]]
    if (certain := _certain(query, candidates)).any():
        scores *= certain
    nil, *chances = (scores / scores.sum()).round(4).tolist()
    ranked = sorted(zip(candidates, chances, strict=True), key=lambda pair: -pair[1])
    if not ranked:
        return Decision([], ranked, nil)
    best, chance = ranked[0]
    if query.wording.is_plural and query.wording.key not in best.names:
        group = [pair for pair in ranked if pair[1] >= _PLURAL_SHARE * chance]
        if len(group) > 1 and sum(c for _, c in group) * _PLURAL_AGAINST_NIL > nil:
            return Decision([entity for entity, _ in group], ranked, nil)
    return Decision([best] if chance > nil else [], ranked, nil)


def is_worth_marking(span_chance: float, decision: Decision) -> bool:
    """A found span stays if it is probably a mention, or doubtful but surely linked."""
    linked = sum(chance for entity, chance in decision.ranked if entity in decision.entities)
    return span_chance * linked > _LEAST_JOINT_CHANCE if linked else span_chance > 0.5


def _certain(query: Query, candidates: list[Entity]) -> np.ndarray:
    """The user's own alias and 小编 are not left to the model."""
    own = query.scene.comment.own_aliases.get((query.start, query.end), ())
    is_editor = query.wording.key == EDITOR
    return np.array(
        [False, *(e.row in own or (is_editor and e.name == EDITOR) for e in candidates)]
    )
