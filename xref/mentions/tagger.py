"""A biLSTM that says of each character whether a mention starts, ends or goes on there."""

from collections.abc import Sequence

import numpy as np

from xref.layers import Array, Layers, StoredLayers, bilstm, sigmoid, similar_lengths

START, END, INSIDE = range(3)
_DROPOUT = 0.25


def tag(layers: Layers, lines: Sequence[np.ndarray]) -> Array:
    """A line has one row for each character: its number, then its clues."""
    join, batch = layers.xp.concatenate, layers.padded(lines)
    present = batch[..., :1] > 0
    embedded = layers.weight("embeddings")[batch[..., 0]]
    inputs = join([embedded, layers.summed("clues", batch[..., 1:])], 2)
    inputs = layers.dropout(inputs, _DROPOUT) * present
    wide = join([edge := 0 * inputs[:, :1], inputs, edge], 1)
    local = layers.linear("window", join([wide[:, :-2], inputs, wide[:, 2:]], 2)).clip(min=0)
    states = bilstm(layers, local, present.sum((1, 2)))
    return layers.linear("output", layers.dropout(join([local, states], 2), _DROPOUT))


class Tagger(StoredLayers):
    def read(self, lines: Sequence[np.ndarray]) -> list[np.ndarray]:
        """The three probabilities of each character. No line may be empty."""
        tagged = {}
        for batch in similar_lengths([len(line) for line in lines], 64):
            chances = sigmoid(tag(self, [lines[position] for position in batch]))
            for position, line in zip(batch, chances, strict=True):
                tagged[position] = line[: len(lines[position])].round(4)
        return [tagged[position] for position in range(len(lines))]
