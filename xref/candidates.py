"""Gathering the entities that a mention may mean. NIL is always a candidate besides these."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from xref.context import Scene
from xref.knowledge.base import EDITOR, Entity, KnowledgeBase
from xref.knowledge.memory import NIL, Memory
from xref.knowledge.spelling import short_key
from xref.knowledge.wording import Wording, wording_of

MOST_CANDIDATES = 40
_FROM_A_PART = 16
_FROM_NEIGHBOURS = 8
_LEADING_ENTITIES = 3


class Query(NamedTuple):
    """A mention with its candidates. Scores and features give NIL first, then these."""

    scene: Scene
    start: int
    end: int
    wording: Wording
    candidates: list[Entity]


def make_query(scene: Scene, start: int, end: int, base: KnowledgeBase, memory: Memory) -> Query:
    wording = wording_of(scene.comment.text[start:end])
    rows = dict.fromkeys(_rows(scene, start, end, wording, base, memory))
    candidates = [entity for entity in map(base.at, islice(rows, MOST_CANDIDATES)) if entity.id]
    return Query(scene, start, end, wording, candidates)


def named_rows(wording: Wording, base: KnowledgeBase) -> list[int]:
    """The rows that bear this name, the user's own aliases first."""
    own = base.user_aliases.rows(wording.key)
    return own or base.names.rows(wording.key) or base.names.rows(wording.short)


def _rows(
    scene: Scene, start: int, end: int, wording: Wording, base: KnowledgeBase, memory: Memory
) -> Iterator[int]:
    """The surest sources come first, because the list is cut."""
    comment, article = scene.comment, scene.article
    if wording.key == EDITOR:
        yield base.editor.row
    for hit in comment.hits:
        if (
            hit.start < end
            and start < hit.end
            and (hit.clear or hit.end - hit.start == end - start)
        ):
            yield from (entity.row for entity in hit.entities)
    named = named_rows(wording, base)
    yield from named[:_FROM_A_PART]
    learned = (base.row_of(one) for one in memory.prior(wording) if one != NIL)
    yield from (row for row in learned if row is not None)
    context = [*comment.entities, *article.entities, *scene.nearby]
    is_model = not wording.is_generic and wording.short != wording.model.maker
    if is_model:
        yield from _siblings(scene, wording, context, base)
    yield from (entity.row for entity in context if _resembles(wording, entity.names))
    is_full = any(wording.key in base.at(row).names for row in named[:_FROM_A_PART])
    if is_full and not wording.is_generic and len(wording.key) + (not wording.is_word) > 2:
        # A full name is seldom a misspelling or a nickname.
        yield from (entity.row for entity in article.entities[:_LEADING_ENTITIES])
        yield from base.starting_with(wording.key, _LEADING_ENTITIES)
        return
    yield from (entity.row for entity in article.entities)
    if not wording.is_generic:
        yield from _by_part(wording, base)
    yield from (entity.row for entity in comment.entities + scene.nearby[:_FROM_NEIGHBOURS])
    yield from _relations(wording, context, base)
    if wording.is_generic:
        for hints in (comment.hints, article.hints, scene.nearby_hints):
            yield from sorted(hints, key=lambda row: -hints[row])[:_LEADING_ENTITIES]


def _siblings(
    scene: Scene, wording: Wording, context: list[Entity], base: KnowledgeBase
) -> Iterator[int]:
    """Completes 12 or pro with the product lines and models that are being discussed."""
    hinted = [base.at(row) for row in (*scene.comment.hints, *scene.article.hints)]
    rest = wording.short.removeprefix(wording.model.maker)
    heads = [head for e in context + hinted for head in (e.family, e.name, e.models[0].maker)]
    heads += [name for entity in context for name in entity.related if name.isascii()]
    for head in dict.fromkeys(heads):
        yield from base.names.rows(short_key(head + rest))[:_LEADING_ENTITIES]
    if not wording.model.number:
        models = {**scene.comment.models, **scene.article.models, **scene.nearby_models}
        for model in islice(models, 6):
            yield from base.ending_with(short_key(model + rest), _LEADING_ENTITIES)


def _by_part(wording: Wording, base: KnowledgeBase) -> Iterator[int]:
    """Entries of the whole base with this beginning, ending, model number or sound."""
    maker, line, number, edition = wording.model
    endings = [wording.short, wording.core]
    if maker and (line or number):
        endings.append(line + number + edition)
    if line and number and edition:
        endings.append(number + edition)
    for ending in dict.fromkeys(endings):
        if len(ending) > 1 or ending.isascii():
            yield from base.ending_with(ending, _FROM_A_PART if ending.isascii() else 5)
    yield from base.sounding_like("".join(wording.syllables))[:_LEADING_ENTITIES]
    for beginning in dict.fromkeys([wording.key, wording.core, wording.key.rstrip("0123456789")]):
        if len(beginning) > 1:
            yield from base.starting_with(beginning, 4)
    if number and (edition or line):
        yield from base.ending_with(line + number if edition else number, 5)


def _relations(wording: Wording, context: list[Entity], base: KnowledgeBase) -> Iterator[int]:
    """Entities related to those named: any that resembles the mention, and the first few."""
    related = dict.fromkeys(name for entity in context for name in entity.related)
    similar = [name for name in related if _resembles(wording, [name])]
    others = [] if any(wording.pronouns) else list(related)[:5]
    for name in similar[:_FROM_A_PART] + others:
        yield from base.names.rows(name)[:2]


def _resembles(wording: Wording, names: Iterable[str]) -> bool:
    if wording.core.isascii():
        return bool(wording.core) and any(wording.core in name for name in names)
    letters = {letter for letter in wording.core if not letter.isascii()}
    return any(not letters.isdisjoint(name) for name in names)
