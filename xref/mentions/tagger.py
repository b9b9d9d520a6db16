"""A biLSTM that says of each character whether a mention starts, ends or goes on there."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from xref.knowledge.characters import WIDTH
from xref.layers import BiLSTM, padded, similar_lengths
from xref.mentions.clues import CLUE_COUNT

START, END, INSIDE = range(3)
_CLUE_WIDTH = 48
_STATE = 128


class Tagger(nn.Module):
    """A line has one row for each character: its number, then its clues."""

    embeddings: Tensor

    def __init__(self, embeddings: np.ndarray) -> None:
        super().__init__()
        self.register_buffer("embeddings", torch.tensor(embeddings), persistent=False)
        self.clues = nn.Embedding(CLUE_COUNT, _CLUE_WIDTH)
        self.window = nn.Linear(3 * (WIDTH + _CLUE_WIDTH), _STATE)
        self.lstm = BiLSTM(_STATE, _STATE)
        self.output = nn.Linear(2 * _STATE, 3)
        self.dropout = nn.Dropout(0.25)
        nn.init.normal_(self.clues.weight, std=0.15)
        nn.init.constant_(self.output.bias, -3)

    def forward(self, lines: Sequence[np.ndarray]) -> Tensor:
        batch = padded(lines, self.embeddings)
        present = batch[..., :1] > 0
        clues = nn.functional.embedding_bag(
            batch[..., 1:].flatten(0, 1), self.clues.weight, mode="sum"
        )
        inputs = torch.cat([self.embeddings[batch[..., 0]], clues.view(*batch.shape[:2], -1)], 2)
        wide = nn.functional.pad(self.dropout(inputs) * present, (0, 0, 1, 1))
        local = self.window(torch.cat([wide[:, :-2], wide[:, 1:-1], wide[:, 2:]], 2)).relu()
        states = self.lstm(local, present.sum((1, 2)))
        return self.output(self.dropout(torch.cat([local, states], 2)))

    @torch.inference_mode()
    def read(self, lines: Sequence[np.ndarray]) -> list[np.ndarray]:
        """The three probabilities of each character. No line may be empty."""
        tagged = {}
        for batch in similar_lengths([len(line) for line in lines], 64):
            chances = self([lines[position] for position in batch]).sigmoid().cpu().numpy()
            for position, line in zip(batch, chances, strict=True):
                tagged[position] = line[: len(lines[position])].round(4)
        return [tagged[position] for position in range(len(lines))]
