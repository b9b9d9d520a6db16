"""Finding mentions: the tagger and the dictionaries propose spans, and trees filter them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xref.context import Hit, Scene
from xref.features import mention
from xref.features.mention import mention_features, tag_number
from xref.features.names import name_features
from xref.knowledge.memory import Memory
from xref.knowledge.wording import REFERRING, wording_of
from xref.mentions.food import FoodTest
from xref.mentions.tagger import END, INSIDE, START
from xref.threads import Span

_LEAST_TAG = 0.06
_LONGEST = 20
# A doubtful span is linked all the same, and stays only if its link is sure.
LEAST_CHANCE = 0.3

NAMES = (
    *("strength", "lead_over_rival", "start", "end", "least_inside", "most_inside"),
    *("inside_before", "inside_after", "is_referring", "model_numbers", "marked_share"),
    *("is_clear_name", "name_kind", "named_in_article", "name_is_related", "is_title"),
    *("crossing_name", "likeness", "part_of_a_persons_name", "inside_a_name"),
    *("tag_before", "tag_after", "in_emoticon"),
    *mention.NAMES,
)


class Proposals(NamedTuple):
    spans: list[Span]
    rows: list[tuple[float, ...]]


def propose(scene: Scene, tags: np.ndarray, memory: Memory) -> Proposals:
    """`tags` are the tagger's probabilities for the comment's characters."""
    comment = scene.comment
    starts, ends, insides = (
        [0.0, *tags[:, column].tolist(), 0.0] for column in (START, END, INSIDE)
    )
    hits = {(hit.start, hit.end): hit for hit in comment.hits}
    referring = {match.span() for match in REFERRING.finditer(comment.text)}
    listed = [span for span, hit in hits.items() if hit.clear] + list(referring)
    weak = [*hits, *comment.model_numbers]
    listed += [(start, end) for start, end in weak if max(insides[start + 1 : end + 1]) > 0.01]
    spans = sorted({*_tagged_spans(starts, ends, insides), *listed})
    spans = [(a, b) for a, b in spans if comment.text[a:b] == comment.text[a:b].strip()]
    strengths = [starts[a + 1] * ends[b] * min(insides[a + 1 : b + 1]) for a, b in spans]
    rivals = [[(0.0, -1)] for _ in comment.text]
    for at, ((start, end), strength) in enumerate(zip(spans, strengths, strict=True)):
        for rivalry in rivals[start:end]:
            rivalry.append((strength, at))
    rows = []
    for at, ((start, end), strength) in enumerate(zip(spans, strengths, strict=True)):
        text, inside = comment.text[start:end], insides[start + 1 : end + 1]
        rival = max(s for rivalry in rivals[start:end] for s, other in rivalry if other != at)
        rows.append(
            (
                *(strength, strength - rival, starts[start + 1], ends[end]),
                *(min(inside), max(inside), insides[start], insides[end + 1]),
                (start, end) in referring,
                len(comment.model_numbers.get((start, end), ())),
                memory.marked.get(text, -1),
                *_name_evidence(scene, start, end, hits.get((start, end))),
                *mention_features(scene, start, end, wording_of(text)),
            )
        )
    return Proposals(spans, rows)


def choose(
    scene: Scene, spans: Sequence[Span], chances: Sequence[float], food_test: FoodTest
) -> dict[Span, float]:
    """The likeliest spans that do not overlap, in order. The user's own aliases always count."""
    comment = scene.comment
    eaten = {span for span in comment.brands_or_nouns if food_test.is_food(comment.text, span)}
    likely = {
        span: chance
        for span, chance in zip(spans, chances, strict=True)
        if chance > LEAST_CHANCE and span not in eaten
    }
    own = dict.fromkeys(comment.own_aliases, 1.0)
    chosen, taken = {}, set[int]()
    for span, chance in sorted((likely | own).items(), key=lambda item: -item[1]):
        if taken.isdisjoint(range(*span)):
            chosen[span] = chance
            taken.update(range(*span))
    return dict(sorted(chosen.items()))


def _tagged_spans(starts: list[float], ends: list[float], insides: list[float]) -> list[Span]:
    spans = []
    for first in (at for at, chance in enumerate(starts) if chance > _LEAST_TAG):
        for last in range(first, first + _LONGEST):
            if insides[last] < _LEAST_TAG:
                break
            if ends[last] * starts[first] > _LEAST_TAG / 4:
                spans.append((first - 1, last))
    return spans


def _name_evidence(scene: Scene, start: int, end: int, hit: Hit | None) -> tuple[float, ...]:
    comment = scene.comment
    wording = wording_of(comment.text[start:end])
    discussed = scene.article.entities + scene.nearby[:4] if wording.core else []
    letters = set(wording.core)
    similar = [name_features(wording, e) for e in discussed if not letters.isdisjoint(e.name)]
    crossed = [h for h in comment.hits if h.clear and h.start < end and start < h.end and h != hit]
    entity = hit.entities[0] if hit else None
    return (
        hit.clear if hit else -1,
        entity.group if entity else -1,
        entity is not None and entity.row in scene.article.spans,
        entity is not None and any(map(entity.is_related, discussed)),
        entity is not None and wording.key == entity.name,
        max((h.end - h.start for h in crossed), default=0) - (end - start) if crossed else -20,
        max((name.likeness for name in similar), default=0),
        any(name.surname or name.given_name for name in similar),
        any(name.core_inside_name for name in similar),
        tag_number(comment.tags[start - 1]) if start else -1,
        tag_number(comment.tags[end]) if end < len(comment.text) else -1,
        start in comment.emoticons,
    )
