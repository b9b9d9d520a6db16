"""Small networks that choose one of a title's candidates, or none."""

from collections.abc import Sequence

import numpy as np
import torch

from clal.ranking.layers import Network, table
from clal.training.examples import Examples
from indexer.progress import track

_MEMBERS = 6
_WIDTH = 32
_LEARNING_RATE = 0.004
_WEIGHT_DECAY = 0.1
_INPUT_NOISE = 0.2


def fit_network(
    examples: Examples,
    names: Sequence[str],
    weights: np.ndarray | None = None,
    passes: int = 24,
    batch_size: int = 64,
) -> Network:
    """The members end side by side in one hidden layer. `weights` has one for each case."""
    torch.manual_seed(0)
    values = torch.tensor(table(examples.columns, list(names))).float()
    # A rare yes-or-no feature has a tiny spread, which would make each yes a huge value.
    mean, spread = values.mean(0), values.std(0).clamp(0.12)
    values = (values - mean) / spread
    lists = [torch.from_numpy(places) for places in examples.lists()]
    places = torch.nn.utils.rnn.pad_sequence(lists, True, -1)
    labels = torch.tensor(examples.right).int()[places].masked_fill(places < 0, -1)
    worth = torch.ones(len(lists)) if weights is None else torch.tensor(weights).float()
    hidden = torch.nn.Linear(len(names), _MEMBERS * _WIDTH)
    output = torch.nn.Parameter(torch.randn(_MEMBERS, _WIDTH) / _WIDTH**0.5)
    bias = torch.nn.Parameter(torch.zeros(_MEMBERS))
    optimiser = torch.optim.AdamW(
        [*hidden.parameters(), output, bias], _LEARNING_RATE, weight_decay=_WEIGHT_DECAY
    )
    steps = passes * -(-len(lists) // batch_size)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _LEARNING_RATE, total_steps=steps)

    for _ in track(range(passes), "fitting_ranker", passes):
        for batch in torch.randperm(len(lists)).split(batch_size):
            filled = places[batch] >= 0
            rows = values[places[batch][filled]]
            units = hidden(rows + _INPUT_NOISE * torch.randn_like(rows)).relu()
            logits = torch.zeros(*filled.shape, _MEMBERS)
            logits[filled] = (units.unflatten(-1, output.shape) * output).sum(-1) + bias
            optimiser.zero_grad()
            (_losses(logits, labels[batch]) * worth[batch, None]).mean().backward()
            optimiser.step()
            schedule.step()

    with torch.no_grad():
        unscaled = hidden.weight / spread
        return Network(
            list(names),
            unscaled.T.double().numpy(),
            (hidden.bias - unscaled @ mean).double().numpy(),
            (output.flatten() / _MEMBERS).double().numpy(),
            float(bias.mean()),
        )


def _losses(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """Each member's own cross-entropy, with "none" as one more candidate whose logit is 0."""
    logits = torch.nn.functional.pad(logits, (0, 0, 0, 1))
    labels = torch.cat([labels, (labels != 1).all(1, keepdim=True)], 1).unsqueeze(-1)
    everything = logits.masked_fill(labels < 0, -torch.inf).logsumexp(1)
    return everything - logits.masked_fill(labels != 1, -torch.inf).logsumexp(1)
