"""Labelling comments by their unambiguous names, for pre-training."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from indexer import progress
from xref.context import Hit, Passage, Scene
from xref.knowledge.base import Entity, KnowledgeBase
from xref.knowledge.kinds import FEMALE, MALE, Group
from xref.threads import Span, Thread

_MOST_MENTIONS = 16_000
_MOST_COMMENTS = 100_000
_FROM_A_THREAD = 4
_DISGUISED_SHARE = 0.5
_TITLES = {MALE: ("哥", "叔", "老师", "导", "总"), FEMALE: ("姐", "老师", "女士")}
_NOMINALS = {
    Group.SCREEN: ("这部片", "这部剧", "这电影", "它"),
    Group.WORK: ("这本书", "这首歌", "它"),
    Group.PRODUCT: ("这款", "这机子", "这车", "它"),
    Group.ORGANISATION: ("这家公司", "他家", "他们"),
}


class WeakLabel(NamedTuple):
    scene: Scene
    span: Span
    entity: Entity


def weak_labels(threads: Sequence[Thread], base: KnowledgeBase, seed: int) -> list[WeakLabel]:
    """Half of the names that the article shares are disguised, as a pronoun or a nickname."""
    chance = random.Random(seed)
    labels: list[WeakLabel] = []
    read = 0
    shuffled = chance.sample(threads, len(threads))
    for thread in progress.track(shuffled, "labelling", len(threads)):
        labels += _label_thread(thread, base, chance)
        if len(labels) >= _MOST_MENTIONS or (read := read + len(thread.comments)) > _MOST_COMMENTS:
            break
    return labels


def _label_thread(
    thread: Thread, base: KnowledgeBase, chance: random.Random
) -> Iterator[WeakLabel]:
    article = Passage(thread.article, base)
    comments = [Passage(comment.text, base, article) for comment in thread.comments[:40]]
    seen: Counter[int] = Counter()
    for index, comment in enumerate(comments):
        for hit in filter(_is_unambiguous, comment.hits):
            entity = hit.entities[0]
            seen[entity.row] += 1
            if seen[entity.row] > _FROM_A_THREAD:
                continue
            shown, end = comments, hit.end
            if entity.row in article.spans and chance.random() < _DISGUISED_SHARE:
                disguise = chance.choice(_disguises(entity))
                text = comment.text[: hit.start] + disguise + comment.text[hit.end :]
                shown = [*comments[:index], Passage(text, base, article), *comments[index + 1 :]]
                end = hit.start + len(disguise)
            yield WeakLabel(Scene(article, shown, index), (hit.start, end), entity)


def _is_unambiguous(hit: Hit) -> bool:
    return hit.clear and len(hit.entities) == 1 and hit.entities[0].group is not Group.OTHER


def _disguises(entity: Entity) -> Sequence[str]:
    name = entity.name
    if entity.group is not Group.PERSON or not 2 <= len(name) <= 3:
        return _NOMINALS.get(entity.group, (name,))
    gender = entity.gender or MALE
    pronoun = "她" if gender == FEMALE else "他"
    titled = (name[0] + title for title in _TITLES[gender])
    return [*[pronoun] * 4, "你", name[-2:], name[-1] * 2, "老" + name[0], "小" + name[-1], *titled]
