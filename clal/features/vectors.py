"""Features from the title encoder's cosines."""

import numpy as np

from clal.features.pairs import Pairs, feature
from clal.query.describe import LEAD, NAME, NOUN, QUALIFIED, QUALIFIER, TITLE, WORDS
from indexer.embeddings.nearest import SCALE


def _cosines(pairs: Pairs) -> np.ndarray:
    """A line for each pair: the title's, the best name's, then those of the opening words."""
    counts = np.array([len(entry.names) + 1 for entry in pairs.entries])
    texts, packed = counts.cumsum() - counts, b"".join([entry.vectors for entry in pairs.entries])
    vectors = np.frombuffer(packed, np.int8).reshape(counts.sum(), -1)
    lines, bounds = (
        np.empty((WORDS + 2, len(vectors))),
        [*texts[pairs.starts].tolist(), len(vectors)],
    )
    for each, start, end in zip(pairs.lists, bounds, bounds[1:], strict=False):
        cosines = each.query.vectors @ vectors[start:end].astype(np.float32).T
        lines[:WORDS, start:end] = cosines[:WORDS]
        lines[WORDS, start:end] = cosines[WORDS:].min(axis=0)
        lines[WORDS + 1, start:end] = cosines[WORDS:].sum(axis=0) / (len(cosines) - WORDS)
    names = np.maximum(lines[NAME], lines[TITLE])
    names[texts] = -SCALE
    of_titles = [names[texts + 1], np.maximum.reduceat(names, texts), *lines[WORDS:, texts + 1]]
    return (
        np.array(
            [
                *of_titles,
                *lines[[NAME, WORDS, QUALIFIER, LEAD, NOUN]][:, texts],
                lines[QUALIFIED, texts + 1],
            ]
        ).T
        / SCALE
    )


@feature
def title_cosine(pairs: Pairs) -> np.ndarray:
    """The titles mean or sound the same"""
    return pairs.of(_cosines)[:, 0]


@feature
def alias_cosine(pairs: Pairs) -> np.ndarray:
    """The title and the closest name mean or sound the same"""
    return pairs.of(_cosines)[:, 1]


@feature
def weakest_word_cosine(pairs: Pairs) -> np.ndarray:
    """The word that fits the entry's title least"""
    return pairs.of(_cosines)[:, 2]


@feature
def mean_word_cosine(pairs: Pairs) -> np.ndarray:
    """How well the words fit it on average"""
    return pairs.of(_cosines)[:, 3]


@feature
def text_cosine(pairs: Pairs) -> np.ndarray:
    """The title fits the entry's opening"""
    return pairs.of(_cosines)[:, 4]


@feature
def weakest_word_text_cosine(pairs: Pairs) -> np.ndarray:
    """The word that fits the opening least"""
    return pairs.of(_cosines)[:, 5]


@feature
def qualifier_cosine(pairs: Pairs) -> np.ndarray:
    """The qualifier fits the opening"""
    return pairs.of(_cosines)[:, 6]


@feature
def lead_cosine(pairs: Pairs) -> np.ndarray:
    """The English lead fits the opening"""
    return pairs.of(_cosines)[:, 7]


@feature
def noun_cosine(pairs: Pairs) -> np.ndarray:
    """The article's defining noun fits the opening"""
    return pairs.of(_cosines)[:, 8]


@feature
def qualified_cosine(pairs: Pairs) -> np.ndarray:
    """The title with its qualifier fits the entry's title"""
    return pairs.of(_cosines)[:, 9]
