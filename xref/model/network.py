"""XREF: a biLSTM over the comment, its two attentions, and the scores of the candidates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from xref.features import paper, table
from xref.knowledge.characters import ENTITY_WIDTH, WIDTH
from xref.layers import BiLSTM, padded, similar_lengths

_STATE = 96
_SHARED = 48
_HIDDEN = 96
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

    candidates: Tensor
    characters: Tensor
    article: Tensor


class Reading(NamedTuple):
    """Probabilities for one mention."""

    candidates: np.ndarray
    characters: np.ndarray
    article: np.ndarray


class Xref(nn.Module):
    """The paper's linear output layer is joined by a hidden layer over all features."""

    embeddings: Tensor
    centre: Tensor
    spread: Tensor

    def __init__(self, design: Design, embeddings: np.ndarray) -> None:
        super().__init__()
        self.design = design
        entity = ENTITY_WIDTH + design.vector_width
        self.register_buffer("embeddings", torch.tensor(embeddings), persistent=False)
        self.register_buffer("centre", torch.zeros(len(table.NAMES)))
        self.register_buffer("spread", torch.ones(len(table.NAMES)))
        self.lstm = BiLSTM(WIDTH + 1, _STATE)
        self.comment_query = nn.Linear(WIDTH, _STATE, bias=False)
        self.article_query = nn.Linear(WIDTH, entity, bias=False)
        self.article_prior = nn.Linear(len(table.NAMES), 1, bias=False)
        self.entity = nn.Linear(entity, _SHARED)
        self.base = nn.Linear(2 * _STATE, _SHARED)
        self.attended_comment = nn.Linear(_STATE, _SHARED, bias=False)
        self.attended_article = nn.Linear(entity, _SHARED, bias=False)
        self.nil = nn.Parameter(torch.zeros(_SHARED))
        self.paper_output = nn.Linear(len(paper.NAMES), 1, bias=False)
        self.added_output = nn.Sequential(
            nn.Linear(len(table.NAMES) + 1, _HIDDEN),
            nn.SiLU(),
            nn.Dropout(0.2),
            nn.Linear(_HIDDEN, 1),
        )
        self.dropout = nn.Dropout(0.3)
        # Both sides start with a name's mean character, so attention begins as their likeness.
        self.article_query.weight.data = torch.eye(entity, WIDTH) / 2
        nn.init.zeros_(self.article_prior.weight)

    def forward(self, examples: Sequence[Example], *, features: bool = True) -> Output:
        """Pre-training leaves the features out: they would give its labels away."""
        batch = [padded(field, self.embeddings) for field in zip(*examples, strict=True)]
        characters, span, article, candidates, table_rows, article_place = batch
        sizes = [(len(e.characters), len(e.article), len(e.candidates)) for e in examples]
        lengths, article_sizes, candidate_counts = torch.tensor(sizes, device=span.device).T

        embedded, span = self.embeddings[characters], span[..., None]
        query = (embedded * span).sum(1) / span.sum(1)
        states = self.lstm(torch.cat([self.dropout(embedded), span], 2), lengths)
        lines, half = torch.arange(len(examples), device=span.device), _STATE // 2
        last = torch.cat([states[lines, lengths - 1, :half], states[:, 0, half:]], 1)
        mention = self.base(
            self.dropout(torch.cat([last, (states * span).sum(1) / span.sum(1)], 1))
        )

        over_characters = _log_softmax(_dot(states, self.comment_query(query)), lengths)
        scaled = (_squash(table_rows) - self.centre) / self.spread if features else None
        relevance = _dot(article, self.article_query(query))
        if scaled is not None and self.design.added_features:
            prior = self.article_prior(scaled).squeeze(2) * (article_place > 0)
            relevance = relevance.scatter_add(1, article_place, prior)
        over_article = _log_softmax(relevance, article_sizes)
        if self.design.comment_attention:
            attended = (over_characters.exp()[..., None] * states).sum(1)
            mention = mention + self.attended_comment(self.dropout(attended))
        if self.design.article_attention:
            attended = (over_article.exp()[..., None] * article).sum(1)
            mention = mention + self.attended_article(self.dropout(attended))

        entities = self.entity(self.dropout(candidates[:, 1:])).tanh()
        entities = torch.cat([self.nil.expand(len(examples), 1, -1), entities], 1)
        scores = _dot(entities, mention.tanh()) / 4
        if scaled is not None:
            attention = over_article.exp().gather(1, article_place) * self.design.article_attention
            scores = scores + self._feature_scores(scaled, attention)
        return Output(_log_softmax(scores, candidate_counts), over_characters, over_article)

    def widened(self, vector_width: int) -> "Xref":
        """A copy that also reads a home's entity vectors, at first with weights of zero."""
        wide = Xref(
            replace(self.design, vector_width=vector_width), self.embeddings.float().numpy()
        )
        state = wide.state_dict()
        for name, narrow in self.state_dict().items():
            state[name].zero_()[tuple(map(slice, narrow.shape))] = narrow
        return wide

    def scale_like(self, rows: np.ndarray) -> None:
        """Learns the features' centre and spread."""
        squashed = _squash(torch.tensor(rows))
        self.centre.copy_(squashed.mean(0))
        self.spread.copy_(squashed.std(0).clamp(min=0.15))

    @torch.inference_mode()
    def read(self, examples: Sequence[Example]) -> list[Reading]:
        readings = {}
        for batch in similar_lengths([len(e.characters) for e in examples], 64):
            output = [part.exp().cpu().numpy() for part in self([examples[i] for i in batch])]
            for position, *parts in zip(batch, *output, strict=True):
                example = examples[position]
                sizes = map(len, (example.candidates, example.characters, example.article))
                cut = (part[:size].round(6) for part, size in zip(parts, sizes, strict=True))
                readings[position] = Reading(*cut)
        return [readings[position] for position in range(len(examples))]

    def _feature_scores(self, scaled: Tensor, attention: Tensor) -> Tensor:
        scores = self.paper_output(scaled[..., : len(paper.NAMES)]) * self.design.paper_features
        if self.design.added_features:
            scores = scores + self.added_output(torch.cat([scaled, attention[..., None]], 2))
        return scores.squeeze(2)


def _dot(vectors: Tensor, query: Tensor) -> Tensor:
    return (vectors @ query[..., None]).squeeze(2)


def _log_softmax(scores: Tensor, sizes: Tensor) -> Tensor:
    padding = torch.arange(scores.shape[1], device=scores.device) >= sizes[:, None]
    return scores.masked_fill(padding, _NEVER).log_softmax(1)


def _squash(values: Tensor) -> Tensor:
    return values.sign() * values.abs().log1p()
