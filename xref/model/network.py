"""XREF: a biLSTM over the comment, its two attentions, and the scores of the candidates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from xref.features import paper
from xref.layers import Array, Layers, StoredLayers, bilstm, sigmoid, similar_lengths, steps

_NEVER = -1e9


@dataclass(frozen=True)
class Design:
    """`vector_width` is that of the home's entity vectors, and 0 for shipped weights."""

    vector_width: int = 0
    comment_attention: bool = True
    article_attention: bool = True
    paper_features: bool = True
    added_features: bool = True


class Example(NamedTuple):
    """One mention as numbers. The entity tables open with zeros, for ABS and for NIL."""

    characters: np.ndarray
    span_mask: np.ndarray
    article: np.ndarray
    candidates: np.ndarray
    features: np.ndarray
    article_place: np.ndarray


class Output(NamedTuple):
    """Logarithms of probabilities, for a padded batch."""

    candidates: Array
    characters: Array
    article: Array


class Reading(NamedTuple):
    """Probabilities for one mention."""

    candidates: np.ndarray
    characters: np.ndarray
    article: np.ndarray


def run_xref(
    layers: Layers, design: Design, examples: Sequence[Example], *, features: bool = True
) -> Output:
    """Pre-training leaves the features out: they would give its labels away."""
    xp, linear, dropout = layers.xp, layers.linear, partial(layers.dropout, share=0.3)
    characters, span, article, candidates, table, place = map(
        layers.padded, zip(*examples, strict=True)
    )
    sizes = [np.array([len(e.characters), len(e.article), len(e.candidates)]) for e in examples]
    lengths, article_sizes, candidate_counts = layers.padded(sizes).T
    lines = steps(layers, len(examples))

    embedded, span = layers.weight("embeddings")[characters], span[..., None]
    query = (embedded * span).sum(1) / span.sum(1)
    states = bilstm(layers, xp.concatenate([dropout(embedded), span], 2), lengths)
    half = states.shape[2] // 2
    ends = [states[lines, lengths - 1, :half], states[:, 0, half:]]
    mention = linear(
        "base", dropout(xp.concatenate([*ends, (states * span).sum(1) / span.sum(1)], 1))
    )

    over_characters = _log_softmax(layers, _dot(states, linear("comment_query", query)), lengths)
    relevance = _dot(article, linear("article_query", query))
    if features:
        table = (squashed(table, xp) - layers.weight("centre")) / layers.weight("spread")
    if features and design.added_features:
        is_there = (place[..., None] == steps(layers, article.shape[1])) & (place[..., None] > 0)
        relevance = relevance + (linear("article_prior", table) * is_there).sum(1)
    over_article = _log_softmax(layers, relevance, article_sizes)
    if design.comment_attention:
        attended = (xp.exp(over_characters)[..., None] * states).sum(1)
        mention = mention + linear("attended_comment", dropout(attended))
    if design.article_attention:
        attended = (xp.exp(over_article)[..., None] * article).sum(1)
        mention = mention + linear("attended_article", dropout(attended))

    entities, mention = xp.tanh(linear("entity", dropout(candidates))), xp.tanh(mention)
    nil = (mention @ layers.weight("nil"))[:, None]
    scores = xp.concatenate([nil, _dot(entities, mention)[:, 1:]], 1) / 4
    if features:
        attention = xp.exp(over_article)[lines[:, None], place] * design.article_attention
        scores = scores + _feature_scores(layers, design, table, attention)
    return Output(_log_softmax(layers, scores, candidate_counts), over_characters, over_article)


class Xref(StoredLayers):
    def __init__(
        self, weights: Mapping[str, np.ndarray], embeddings: np.ndarray, design: Design
    ) -> None:
        super().__init__(weights, embeddings)
        self.design = design

    def read(self, examples: Sequence[Example]) -> list[Reading]:
        readings = {}
        for batch in similar_lengths([len(e.characters) for e in examples], 64):
            output = map(np.exp, run_xref(self, self.design, [examples[i] for i in batch]))
            for position, *parts in zip(batch, *output, strict=True):
                example = examples[position]
                sizes = map(len, (example.candidates, example.characters, example.article))
                cut = (part[:size].round(6) for part, size in zip(parts, sizes, strict=True))
                readings[position] = Reading(*cut)
        return [readings[position] for position in range(len(examples))]


def squashed(values: Array, xp: Array = np) -> Array:
    return xp.sign(values) * xp.log1p(abs(values))


def _feature_scores(layers: Layers, design: Design, table: Array, attention: Array) -> Array:
    """The paper's linear output layer is joined by a hidden layer over all features."""
    scores = layers.linear("paper_output", table[..., : len(paper.NAMES)]) * design.paper_features
    if design.added_features:
        inputs = layers.xp.concatenate([table, attention[..., None]], 2)
        hidden = layers.linear("added_output.0", inputs)
        hidden = layers.dropout(hidden * sigmoid(hidden, layers.xp), 0.2)
        scores = scores + layers.linear("added_output.3", hidden)
    return scores[..., 0]


def _dot(vectors: Array, query: Array) -> Array:
    return (vectors @ query[..., None])[..., 0]


def _log_softmax(layers: Layers, scores: Array, sizes: Array) -> Array:
    is_padding = steps(layers, scores.shape[1]) >= sizes[:, None]
    return layers.log_softmax(layers.xp.where(is_padding, _NEVER, scores))
