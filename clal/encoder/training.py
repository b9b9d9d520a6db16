"""Training the encoder."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from scipy import sparse
from torch.nn import functional

from clal.encoder.examples import Pair
from clal.encoder.model import PIECES_FILE, SCALES_FILE, TABLE_FILE
from clal.encoder.pieces import name_pieces
from indexer.progress import track

VOCABULARY = 120_000
DIMENSIONS = 192
PASSES = 10
_BATCH = 2048
_SHARPNESS = 18.0
_LEARNING_RATE = 0.12
_DROPOUT = 0.22
_CLUSTER = 16


def train_encoder(pairs: Sequence[Pair], folder: Path, passes: int = PASSES, seed: int = 0) -> None:
    """Pulls each pair together and pushes it from the rest of its batch."""
    chance = np.random.default_rng(seed)
    bags = [[np.array(name_pieces(pair[side]), np.uint32) for pair in pairs] for side in (0, 1)]
    pieces, counts = np.unique(np.concatenate(bags[0] + bags[1]), return_counts=True)
    vocabulary = np.sort(pieces[np.argsort(-counts, kind="stable")[:VOCABULARY]])
    english, chinese = (_counts(side, vocabulary) for side in bags)
    table = chance.normal(0, 0.03, (len(vocabulary), DIMENSIONS)).astype(np.float32)
    squared_gradients = np.full(len(vocabulary), 1e-12, np.float32)

    batches = [batch for _ in range(passes) for batch in _batches(pairs, chance)]
    for step, batch in enumerate(track(batches, "training_encoder", len(batches))):
        both = sparse.vstack([english[batch], chinese[batch]], format="csr")
        both.data *= chance.random(both.nnz) > _DROPOUT
        rows, columns = np.unique(both.indices, return_inverse=True)
        used = sparse.csr_matrix((both.data, columns, both.indptr), (2 * len(batch), len(rows)))
        vectors = table[rows]
        gradient = used.T @ _loss_gradient(used @ vectors)
        # Adagrad with one rate a row: rare pieces learn quickly, in little memory.
        squared_gradients[rows] += np.einsum("ij,ij->i", gradient, gradient) / DIMENSIONS
        rate = _LEARNING_RATE * min(1.0, 2 * (1 - step / len(batches)))
        gradient *= (rate / np.sqrt(squared_gradients[rows]))[:, None]
        table[rows] = vectors - gradient

    scales = np.abs(table).max(axis=1) / 127
    np.save(folder / PIECES_FILE, vocabulary)
    np.save(folder / SCALES_FILE, scales)
    np.save(folder / TABLE_FILE, np.rint(table / scales[:, None]).astype(np.int8))


def _counts(bags: list[np.ndarray], vocabulary: np.ndarray) -> sparse.csr_matrix:
    rows = [_known_rows(vocabulary, bag) for bag in bags]
    starts = np.cumsum([0, *map(len, rows)])
    ones = np.ones(starts[-1], np.float32)
    return sparse.csr_matrix((ones, np.concatenate(rows), starts), (len(bags), len(vocabulary)))


def _batches(pairs: Sequence[Pair], chance: np.random.Generator) -> Iterator[np.ndarray]:
    """Batches hold small groups that start or end alike, so that some rivals are close ones."""
    kinds, jitter = chance.integers(0, 4, len(pairs)), chance.random(len(pairs))
    keys = [
        (kind, (english[:3], chinese[:1], chinese[-1:], "")[kind], noise)
        for (english, chinese), kind, noise in zip(pairs, kinds.tolist(), jitter, strict=True)
    ]
    order = np.array(sorted(range(len(pairs)), key=keys.__getitem__))
    groups = np.array_split(order, max(1, len(pairs) // _CLUSTER))
    shuffled = np.concatenate([groups[at] for at in chance.permutation(len(groups))])
    yield from np.array_split(shuffled, max(1, len(pairs) // _BATCH))


def _loss_gradient(sums: np.ndarray) -> np.ndarray:
    vectors = torch.from_numpy(sums).requires_grad_()
    english, chinese = functional.normalize(vectors, dim=1, eps=1e-3).chunk(2)
    logits = (_SHARPNESS * english) @ chinese.T
    # Cosines are bounded, so one exponential serves the softmax of both directions.
    odds = logits.exp()
    loss = odds.sum(0).log().sum() + odds.sum(1).log().sum() - 2 * logits.diagonal().sum()
    return torch.autograd.grad(loss, vectors)[0].numpy()


def _known_rows(vocabulary: np.ndarray, pieces: np.ndarray) -> np.ndarray:
    """Where the pieces stand in the sorted vocabulary; unknown ones are dropped."""
    pieces.sort()
    rows = vocabulary[:-1].searchsorted(pieces)
    return rows[vocabulary.take(rows) == pieces]
