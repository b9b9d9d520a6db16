"""The paper's model: four skip-gram tasks, with negative sampling and unit vectors."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch

from indexer.embeddings.matching import Neighbourhoods, Pairs
from indexer.embeddings.settings import EmbeddingSettings
from indexer.progress import track

_NORMALISE_EVERY = 10
# Products of unit vectors lie within ±1, which is too narrow to tell a link from a negative.
_SHARPNESS = 6.0


class _Task(NamedTuple):
    """Each context predicts its target. Both are places in one table, English entities first."""

    contexts: torch.Tensor
    targets: torch.Tensor
    target_side: range


def train_skipgram(
    english: Neighbourhoods, baike: Neighbourhoods, seeds: Pairs, settings: EmbeddingSettings
) -> tuple[np.ndarray, np.ndarray]:
    random = torch.Generator().manual_seed(settings.seed)
    table = torch.randn(english.size + baike.size, settings.dimensions, generator=random)
    torch.nn.functional.normalize(table, out=table)
    tasks = _tasks(english, baike, seeds)
    for epoch in track(range(settings.epochs), "training_skipgram", settings.epochs):
        rate = settings.learning_rate * (1 - epoch / settings.epochs)
        changed: list[torch.Tensor] = []
        for number, batch in enumerate(_batches(tasks, settings, random), 1):
            _descend(table, *batch, rate=rate)
            changed += batch
            if number % _NORMALISE_EVERY == 0:
                rows = torch.cat(changed).unique()
                table[rows] = torch.nn.functional.normalize(table[rows])
                changed = []
        torch.nn.functional.normalize(table, out=table)
    return table[: english.size].numpy(), table[english.size :].numpy()


def _tasks(english: Neighbourhoods, baike: Neighbourhoods, seeds: Pairs) -> list[_Task]:
    """Wikipedia to Baike, Baike to Wikipedia, and each to itself.

    A link crosses over when one of its ends is replaced by its known partner.
    """
    first = english.size
    sides = range(first), range(first, first + baike.size)
    partners = np.full(first + baike.size, -1)
    partners[seeds.english], partners[first + seeds.baike] = first + seeds.baike, seeds.english
    own = np.hstack([english.both.nonzero(), np.add(baike.both.nonzero(), first)]).astype(np.int64)
    links = np.hstack([own, [own[0], partners[own[1]]], [partners[own[0]], own[1]]])
    links = links[:, links.min(axis=0) >= 0]
    in_baike = links >= first
    tasks = []
    for context, target in ((0, 1), (1, 0), (0, 0), (1, 1)):
        chosen = torch.from_numpy(links[:, (in_baike[0] == context) & (in_baike[1] == target)])
        tasks.append(_Task(chosen[0], chosen[1], sides[target]))
    return [task for task in tasks if len(task.targets)]


def _batches(
    tasks: list[_Task], settings: EmbeddingSettings, random: torch.Generator
) -> Iterator[tuple[torch.Tensor, torch.Tensor, torch.Tensor]]:
    """Contexts, targets and the negatives that the batch shares."""
    for contexts, targets, side in tasks:
        for chosen in torch.randperm(len(targets), generator=random).split(settings.batch_size):
            negatives = torch.randint(side.start, side.stop, [settings.negatives], generator=random)
            yield contexts[chosen], targets[chosen], negatives


def _descend(
    table: torch.Tensor,
    contexts: torch.Tensor,
    targets: torch.Tensor,
    negatives: torch.Tensor,
    rate: float,
) -> None:
    """One step on the softmax of each target against the negatives."""
    context, target, negative = (table.index_select(0, at) for at in (contexts, targets, negatives))
    scores = torch.cat([(context * target).sum(dim=1, keepdim=True), context @ negative.T], dim=1)
    wrong = rate * torch.softmax(_SHARPNESS * scores, dim=1)[:, 1:]
    missed = wrong.sum(dim=1, keepdim=True)
    table.index_add_(0, contexts, target.mul_(missed).addmm_(wrong, negative, alpha=-1))
    table.index_add_(0, negatives, wrong.T @ context, alpha=-1)
    table.index_add_(0, targets, context.mul_(missed))
