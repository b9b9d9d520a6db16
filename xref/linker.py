"""Linking a thread: find mentions, gather candidates, compute features, score, decide."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple, cast

import numpy as np

from xref.candidates import Query, make_query
from xref.context import WINDOW, Passage, Scene, read_scenes
from xref.decide import Decision, decide, is_worth_marking, reminded
from xref.features.table import feature_table
from xref.knowledge.base import Entity, KnowledgeBase
from xref.knowledge.memory import Memory
from xref.knowledge.vectors import JoinedVectors
from xref.mentions import proposals as mentions
from xref.mentions.clues import character_clues
from xref.model.examples import REACH
from xref.model.network import Reading
from xref.model.second_pass import MOST_OTHERS, shortlists
from xref.model.stored import CommentModel
from xref.results import (
    CONTEXT_COMMENTS,
    ArticleAttention,
    Attention,
    EntityCard,
    LinkedThread,
    Mention,
)
from xref.threads import Allowance, Comment, Span, parse_thread

# These bound the memory: comments that are read, characters searched and mentions scored at once.
_PIECE = 400
_BLOCK_CHARACTERS = 20_000
_BLOCK_MENTIONS = 2000
_RECENT_ARTICLES = 4


class _Linked(NamedTuple):
    query: Query
    reading: Reading
    decision: Decision


class CommentLinker:
    """Safe to share between threads."""

    def __init__(
        self,
        base: KnowledgeBase,
        vectors: JoinedVectors,
        model: CommentModel,
    ) -> None:
        self.base, self.vectors, self.model = base, vectors, model
        self._article = lru_cache(_RECENT_ARTICLES)(partial(Passage, base=base))

    def link(
        self,
        thread: Mapping[str, Any],
        *,
        explain: bool = False,
        only: slice = slice(None),
        allowance: Allowance | None = None,
    ) -> LinkedThread:
        """Links the comments in `only`, with the others as context. Other fields are kept."""
        article, comments, _ = parse_thread(thread)
        first, stop, _ = only.indices(len(comments))
        results, entities = [], dict[str, Entity]()
        for start in range(first, stop, _PIECE):
            piece = range(start, min(start + _PIECE, stop))
            linked = self._link_piece(article, comments, piece, allowance or Allowance())
            for index, found in zip(piece, linked, strict=True):
                text, _, record = comments[index]
                results.append({**record, "mentions": [_mention(text, m, explain) for m in found]})
                entities |= {e.id: e for mention in found for e in mention.decision.entities}
        cards = {identifier: _card(entity) for identifier, entity in entities.items()}
        added = {
            "article": article,
            "comments": results,
            "entities": cards,
            "model": self.model.name,
        }
        return cast(LinkedThread, {**thread, **added})

    def _link_piece(
        self, article: str, comments: list[Comment], piece: range, allowance: Allowance
    ) -> list[list[_Linked]]:
        offset = max(piece.start - CONTEXT_COMMENTS, 0)
        comments = comments[offset : piece.stop + CONTEXT_COMMENTS]
        wanted = range(piece.start - offset, piece.stop - offset)
        texts = [comment.text for comment in comments]
        scenes = read_scenes(self._article(article), texts, self.base)
        scenes = scenes[max(wanted.start - WINDOW, 0) : wanted.stop + WINDOW]
        allowance.spend(sum(len(comments[index].spans or ()) for index in wanted))
        found: dict[int, dict[Span, float]] = {}
        for block in _blocks([scene for scene in scenes if comments[scene.index].spans is None]):
            found |= (more := self._find(block))
            allowance.spend(sum(len(spans) for index, spans in more.items() if index in wanted))
        queries = [
            make_query(scene, *span, self.base, self.model.memory)
            for scene in scenes
            for span in sorted(found.get(scene.index) or set(comments[scene.index].spans or ()))
        ]
        linked = {
            (m.query.scene.index, m.query.start, m.query.end): m for m in self._score_all(queries)
        }
        for index, chances in found.items():
            kept = [
                s for s, p in chances.items() if is_worth_marking(p, linked[index, *s].decision)
            ]
            comments[index] = comments[index]._replace(spans=kept)
        return [[linked[index, *span] for span in comments[index].spans or ()] for index in wanted]

    def _find(self, scenes: Sequence[Scene]) -> dict[int, dict[Span, float]]:
        """Each comment's spans, with their chances of being mentions."""
        model = self.model
        scenes = [scene for scene in scenes if scene.comment.text]
        tags = model.tagger.read([character_clues(s, model.encoder.characters) for s in scenes])
        proposals = [
            mentions.propose(*pair, model.memory) for pair in zip(scenes, tags, strict=True)
        ]
        rows = np.array([row for proposal in proposals for row in proposal.rows], np.float32)
        chances = iter(model.span_filter.probabilities(rows).tolist())
        return {
            scene.index: mentions.choose(
                scene, spans, list(islice(chances, len(spans))), model.food_test
            )
            for scene, (spans, _) in zip(scenes, proposals, strict=True)
        }

    def _score_all(self, queries: Sequence[Query]) -> Iterator[_Linked]:
        for start in range(0, len(queries), _BLOCK_MENTIONS):
            first = max(start - MOST_OTHERS, 0)
            scored = self._score(queries[first : start + _BLOCK_MENTIONS + MOST_OTHERS])
            yield from scored[start - first :][:_BLOCK_MENTIONS]

    def _score(self, queries: Sequence[Query]) -> list[_Linked]:
        model = self.model
        memory = model.memory if model.memory.is_feature else Memory()
        tables = (feature_table(query, self.vectors, memory) for query in queries)
        examples = list(map(model.encoder.example, queries, tables))
        readings = model.network.read(examples)
        if not model.memory.is_feature:
            readings = [
                reading._replace(candidates=reminded(query, reading.candidates, model.memory))
                for query, reading in zip(queries, readings, strict=True)
            ]
        lists = shortlists(queries, examples, readings)
        scores = model.second_scorer.probabilities(np.concatenate([rows for _, rows in lists]))
        parts = np.split(scores, np.cumsum([len(places) for places, _ in lists])[:-1])
        return [
            _Linked(query, reading, decide(query, places, reading.candidates[places], second))
            for query, reading, (places, _), second in zip(
                queries, readings, lists, parts, strict=True
            )
        ]


def _card(entity: Entity) -> EntityCard:
    return {
        "id": entity.id,
        "title": entity.title,
        "sense": entity.sense,
        "url": entity.url,
        "summary": entity.summary,
    }


def _blocks(scenes: Sequence[Scene]) -> Iterator[list[Scene]]:
    block: list[Scene] = []
    characters = 0
    for scene in scenes:
        block.append(scene)
        if (characters := characters + len(scene.comment.text)) >= _BLOCK_CHARACTERS:
            yield block
            block, characters = [], 0
    if block:
        yield block


def _mention(text: str, linked: _Linked, explain: bool) -> Mention:
    query, reading, decision = linked
    mention: Mention = {
        "start": query.start,
        "end": query.end,
        "text": text[query.start : query.end],
        "entities": [entity.id for entity in decision.entities],
        "candidates": [
            {"id": entity.id, "title": entity.title, "sense": entity.sense, "score": score}
            for entity, score in decision.ranked
        ],
        "nil_score": decision.nil,
    }
    if explain:
        mention["attention"] = _attention(query, reading)
    return mention


def _attention(query: Query, reading: Reading) -> Attention:
    characters = reading.characters.astype(float).round(4).tolist()
    absent, *weights = reading.article.astype(float).round(4).tolist()
    article: list[ArticleAttention] = [
        {"id": entity.id, "title": entity.title, "weight": weight}
        for entity, weight in zip(query.scene.article.entities, weights, strict=True)
    ]
    article.append({"id": None, "title": "ABS", "weight": absent})
    return {"start": max(query.start - REACH, 0), "characters": characters, "article": article}
