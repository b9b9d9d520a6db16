"""Turning a mention and its candidates into the network's input."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xref.candidates import Query
from xref.knowledge.base import Entity
from xref.knowledge.characters import ENTITY_WIDTH, Characters
from xref.model.network import Example

# The network reads this many characters each side of a mention.
REACH = 24


class KeptVectors:
    """A model's own copy of the entity vectors, by id: the next build's lie in another basis."""

    def __init__(self, ids: list[str], vectors: np.ndarray) -> None:
        self.ids, self.vectors = ids, vectors
        self._slots = {identifier: slot for slot, identifier in enumerate(ids, 1)}

    @classmethod
    def none(cls) -> "KeptVectors":
        return cls([], np.zeros((1, 0), np.int8))

    @classmethod
    def copy(cls, ids: list[str], vectors: np.ndarray) -> "KeptVectors":
        return cls(ids, np.pad(np.rint(vectors * 127).astype(np.int8), ((1, 0), (0, 0))))

    @property
    def width(self) -> int:
        return int(self.vectors.shape[1])

    def of(self, entities: Sequence[Entity]) -> np.ndarray:
        return self.vectors[[self._slots.get(entity.id, 0) for entity in entities]] / 127


class Encoder(NamedTuple):
    characters: Characters
    vectors: KeptVectors

    def example(self, query: Query, features: np.ndarray) -> Example:
        first = max(query.start - REACH, 0)
        text = query.scene.comment.text[first : min(query.end, query.start + REACH) + REACH]
        span_mask = np.zeros(len(text), np.float32)
        span_mask[query.start - first : query.end - first] = 1
        article = query.scene.article.entities
        places = {entity.row: place for place, entity in enumerate(article, 1)}
        return Example(
            np.array(self.characters.numbers(text)),
            span_mask,
            self._table(article),
            self._table(query.candidates),
            features,
            np.array([0, *(places.get(entity.row, 0) for entity in query.candidates)]),
        )

    def _table(self, entities: Sequence[Entity]) -> np.ndarray:
        table = np.zeros((len(entities) + 1, ENTITY_WIDTH + self.vectors.width), np.float16)
        if entities:
            table[1:, :ENTITY_WIDTH] = [self.characters.describe(entity) for entity in entities]
            table[1:, ENTITY_WIDTH:] = self.vectors.of(entities)
        return table
