"""Pieces that both networks use."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn

_BATCH_CHARACTERS = 8192


class BiLSTM(nn.Module):
    """Reads each padded line backwards from its own end, which is much faster than packing."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(inputs, outputs // 2, batch_first=True)
        self.backwards = nn.LSTM(inputs, outputs // 2, batch_first=True)

    def forward(self, lines: Tensor, lengths: Tensor) -> Tensor:
        steps = torch.arange(lines.shape[1], device=lines.device)
        mirror = ((lengths[:, None] - 1 - steps) % lines.shape[1])[..., None]
        backwards = self.backwards(lines.gather(1, mirror.expand_as(lines)))[0]
        return torch.cat(
            [self.forwards(lines)[0], backwards.gather(1, mirror.expand_as(backwards))], 2
        )


def padded(arrays: Sequence[np.ndarray], like: Tensor) -> Tensor:
    """Stacks arrays of unequal length, on the device and in the precision of `like`."""
    stack = np.zeros((len(arrays), max(map(len, arrays)), *arrays[0].shape[1:]), arrays[0].dtype)
    for line, array in zip(stack, arrays, strict=True):
        line[: len(array)] = array
    tensor = torch.from_numpy(stack)
    return tensor.to(like) if tensor.is_floating_point() else tensor.to(like.device, torch.long)


def similar_lengths(lengths: Sequence[int], size: int) -> Iterator[list[int]]:
    """Batches of positions that need little padding and bounded memory."""
    batch: list[int] = []
    for position in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) == size or len(batch) * lengths[position] > _BATCH_CHARACTERS):
            yield batch
            batch = []
        batch.append(position)
    if batch:
        yield batch
