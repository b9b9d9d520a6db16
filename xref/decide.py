"""From the scores of a mention's candidates to its entities."""

from typing import NamedTuple

import numpy as np

from xref.candidates import Query
from xref.knowledge.base import EDITOR, Entity
from xref.knowledge.kinds import PEOPLE
from xref.knowledge.memory import NIL, Memory
from xref.knowledge.wording import Wording

# How much XREF's own probability counts beside the second scorer's.
_XREF_WEIGHT = 0.3
_LABEL_WEIGHT = 0.95
_PLURAL_SHARE = 0.4
_PLURAL_AGAINST_NIL = 1.5
_LEAST_JOINT_CHANCE = 0.36
_SURE_SPAN = 0.85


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
        group = _group(query.wording, ranked)
        if len(group) > 1:
            is_likely = sum(chance for _, chance in group) * _PLURAL_AGAINST_NIL > nil
            return Decision([entity for entity, _ in group] if is_likely else [], ranked, nil)
    return Decision([best] if chance > nil else [], ranked, nil)


def reminded(query: Query, chances: np.ndarray, memory: Memory) -> np.ndarray:
    """Moves XREF's probabilities towards what a few labels said of this wording."""
    prior = {} if query.wording.shifts else memory.prior(query.wording)
    said = np.array([prior.get(NIL, 0), *(prior.get(e.id, 0) for e in query.candidates)])
    return (1 - _LABEL_WEIGHT * said.sum()) * chances + _LABEL_WEIGHT * said


def is_worth_marking(span_chance: float, decision: Decision) -> bool:
    """A sure span stays. A doubtful one must also be likely enough with its link."""
    linked = sum(chance for entity, chance in decision.ranked if entity in decision.entities)
    if not linked:
        return span_chance > 0.5
    return span_chance > _SURE_SPAN or span_chance * linked > _LEAST_JOINT_CHANCE


def _group(wording: Wording, ranked: list[tuple[Entity, float]]) -> list[tuple[Entity, float]]:
    """The best candidate and those like it. 他们 may be one band, but never one person."""
    best, chance = ranked[0]
    alike = [pair for pair in ranked if pair[0].group is best.group]
    near = sum(other >= _PLURAL_SHARE * chance for _, other in alike)
    return alike[: 2 if wording.is_pair else max(near, 1 + (best.group in PEOPLE))]


def _certain(query: Query, candidates: list[Entity]) -> np.ndarray:
    """The user's own alias and 小编 are not left to the model."""
    own = query.scene.comment.own_aliases.get((query.start, query.end), ())
    is_editor = query.wording.key == EDITOR
    return np.array(
        [False, *(e.row in own or (is_editor and e.name == EDITOR) for e in candidates)]
    )
