"""Learning the character embeddings."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from indexer.embeddings.contexts import context_vectors
from indexer.embeddings.vectors import unit
from xref.knowledge.characters import WIDTH, Characters

_WINDOW = 2
_LEAST_USES = 4


def learn_characters(folded_texts: Sequence[str]) -> Characters:
    text = ("\0" * _WINDOW).join(folded_texts)
    uses = Counter(text.replace("\0", "")).most_common()
    alphabet = "".join(character for character, count in uses if count >= _LEAST_USES)
    numbers = {character: number for number, character in enumerate(alphabet)}
    sequence = np.array([numbers.get(character, -1) for character in text], np.int32)
    vectors = unit(context_vectors(sequence, len(alphabet), _WINDOW, WIDTH)) * WIDTH**0.5 / 2
    stored = np.pad(vectors, ((2, 0), (0, 0))).astype(np.float16).astype(np.float32)
    return Characters(alphabet, stored)
