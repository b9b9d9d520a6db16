"""Telling a brand from the food that it is named after, by the characters around it."""

from typing import NamedTuple
from zlib import crc32

import numpy as np

from xref.threads import Span

SLOTS = 2**16
_REACH = 6


class FoodTest(NamedTuple):
    """A logistic regression that never sees the word itself, so it knows no entity."""

    weights: np.ndarray
    least: np.ndarray

    def score(self, text: str, span: Span) -> float:
        """High where a brand would stand, and low where a food would."""
        return float(self.weights[context_slots(text, span)].sum(dtype=np.float64))

    def is_food(self, text: str, span: Span) -> bool:
        return self.score(text, span) < self.least.item()


def context_slots(text: str, span: Span) -> list[int]:
    start, end = span
    before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
    clues = {
        *(f"{before[-size:]}_" for size in (1, 2)),
        *(f"_{after[:size]}" for size in (1, 2)),
        *(f"{letter}…" for letter in before[-3:]),
        *(f"…{letter}" for letter in after[:3]),
        *before,
        *after,
    }
    return sorted({crc32(clue.encode(errors="replace")) % SLOTS for clue in clues})
