"""The second stage: small networks that choose one of a title's candidates, or none."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

from clal.features import FeatureTable
from clal.features.rivals import RIVAL_FEATURES
from indexer.embeddings.vectors import MISSING
from indexer.progress import track

_MEMBERS = 6
_WIDTH = 32
_PASSES = 24
_BATCH = 64
_LEARNING_RATE = 0.004
_WEIGHT_DECAY = 0.1
_INPUT_NOISE = 0.2
# Homes differ in what they have imported, so each of these is sometimes taken away.
_SOMETIMES_ABSENT: tuple[tuple[float, dict[str, float]], ...] = (
    (0.25, {"ceee": MISSING, "shared_links": 0}),
    (0.4, {"rival_linked": 0}),
    (0.1, dict.fromkeys(RIVAL_FEATURES, 0)),
)


class Network(NamedTuple):
    """The members side by side in one hidden layer, taking unscaled features."""

    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: float


def fit_network(tables: Sequence[FeatureTable], right: Sequence[np.ndarray], seed: int) -> Network:
    torch.manual_seed(seed)
    names = tables[0].names
    everything = np.concatenate([table.values for table in tables])
    # A rare yes-or-no feature has a tiny spread, which would make each yes a huge value.
    mean, spread = torch.tensor(everything.mean(0)), torch.tensor(everything.std(0)).clamp(0.12)
    hidden = torch.nn.Linear(len(names), _MEMBERS * _WIDTH)
    output = torch.nn.Parameter(torch.randn(_MEMBERS, _WIDTH) / _WIDTH**0.5)
    bias = torch.nn.Parameter(torch.zeros(_MEMBERS))
    optimiser = torch.optim.AdamW(
        [*hidden.parameters(), output, bias], _LEARNING_RATE, weight_decay=_WEIGHT_DECAY
    )
    steps = _PASSES * -(-len(tables) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _LEARNING_RATE, total_steps=steps)

    for _ in track(range(_PASSES), "fitting_ranker", _PASSES):
        for batch in torch.randperm(len(tables)).split(_BATCH):
            values = pad_sequence([torch.from_numpy(tables[at].values) for at in batch], True)
            labels = pad_sequence([torch.from_numpy(right[at]).int() for at in batch], True, -1)
            scaled = (_with_absences(values, names) - mean) / spread
            units = hidden(scaled + _INPUT_NOISE * torch.randn_like(scaled)).relu()
            logits = (units.unflatten(-1, output.shape) * output).sum(-1) + bias
            optimiser.zero_grad()
            _loss(logits, labels).backward()
            optimiser.step()
            schedule.step()

    with torch.no_grad():
        weights = hidden.weight / spread
        return Network(
            weights.T.numpy(),
            (hidden.bias - weights @ mean).numpy(),
            (output.flatten() / _MEMBERS).numpy(),
            float(bias.mean()),
        )


def _with_absences(values: torch.Tensor, names: Sequence[str]) -> torch.Tensor:
    for chance, features in _SOMETIMES_ABSENT:
        titles = torch.rand(len(values)) < chance
        for name, absent in features.items():
            values[titles, :, names.index(name)] = absent
    return values


def _loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """Each member's own cross-entropy, with "none" as one more candidate whose logit is 0."""
    logits = torch.nn.functional.pad(logits, (0, 0, 0, 1))
    labels = torch.cat([labels, (labels != 1).all(1, keepdim=True)], 1).unsqueeze(-1)
    everything = logits.masked_fill(labels < 0, -torch.inf).logsumexp(1)
    return (everything - logits.masked_fill(labels != 1, -torch.inf).logsumexp(1)).mean()
