"""Fitting the tagger and the filter that find mentions."""

import copy
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from torch import Tensor, nn

from indexer.trees import Trees
from xref.context import Scene
from xref.knowledge.characters import Characters
from xref.knowledge.memory import Memory
from xref.mentions.clues import character_clues
from xref.mentions.proposals import propose
from xref.mentions.tagger import END, INSIDE, START, Tagger, tag
from xref.threads import Span
from xref.training.descent import Schedule, descend, fit_trees
from xref.training.modules import TaggerModule

TAGGING = Schedule("training_tagger", 10, 32, 4e-3)
_TREES = 150


class Marked(NamedTuple):
    """A comment with its mentions, also as the tagger's input and target."""

    scene: Scene
    spans: Collection[Span]
    clues: np.ndarray
    tags: np.ndarray


def mark(scene: Scene, spans: Collection[Span], characters: Characters) -> Marked:
    tags = np.zeros((len(scene.comment.text), 3), np.float32)
    for start, end in spans:
        tags[start, START] = tags[end - 1, END] = tags[start:end, INSIDE] = 1
    return Marked(scene, spans, character_clues(scene, characters), tags)


def fit_tagger(
    start: TaggerModule, comments: Sequence[Marked], dev: Sequence[Marked], schedule: Schedule
) -> Tagger:
    """Trains a copy."""
    tagger = copy.deepcopy(start)

    def loss(batch: list[Marked]) -> Tensor:
        logits = tag(tagger, [comment.clues for comment in batch])
        tags = tagger.padded([comment.tags for comment in batch])
        present = tagger.padded([np.ones_like(comment.tags) for comment in batch])
        total = nn.functional.binary_cross_entropy_with_logits(
            logits, tags, present, reduction="sum"
        )
        return total / len(batch)

    descend(tagger, loss, lambda comment: len(comment.clues), comments, dev, schedule)
    return tagger.stored()


def fit_span_filter(tagged: Sequence[tuple[Marked, np.ndarray, Memory]], seed: int) -> Trees:
    """Each comment comes with tags and a memory that were learned without its thread."""
    rows, labels = [], []
    for comment, tags, memory in tagged:
        proposals = propose(comment.scene, tags, memory)
        rows += proposals.rows
        labels += [span in comment.spans for span in proposals.spans]
    return fit_trees(np.array(rows, np.float32), np.array(labels), _TREES, seed)
