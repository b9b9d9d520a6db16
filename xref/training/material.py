"""Threads, prepared once for every stage of training."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indexer import progress
from xref.candidates import make_query
from xref.context import Passage, read_scenes
from xref.features import table
from xref.knowledge.base import KnowledgeBase
from xref.knowledge.memory import Memory
from xref.knowledge.vectors import JoinedVectors
from xref.model.examples import Encoder
from xref.threads import Thread
from xref.training.finding import Marked, mark
from xref.training.linking import Lesson, make_lesson
from xref.training.weak import WeakLabel

_WEAK_NEGATIVES = 12


class Prepared(NamedTuple):
    """One labelled thread, with the memory that its features used."""

    comments: list[Marked]
    lessons: list[Lesson]
    memory: Memory


@dataclass(frozen=True)
class Preparer:
    base: KnowledgeBase
    vectors: JoinedVectors
    encoder: Encoder

    def labelled(self, threads: Sequence[Thread], memories: Sequence[Memory]) -> list[Prepared]:
        """The memories are used in turn, one for each thread."""
        shown = progress.track(threads, "computing_features", len(threads)) if threads else ()
        return [self._thread(t, memories[at % len(memories)]) for at, t in enumerate(shown)]

    def weak(self, labels: Sequence[WeakLabel]) -> list[Lesson]:
        lessons = []
        for scene, span, entity in labels:
            query = make_query(scene, *span, self.base, Memory())
            others = dict.fromkeys(
                [entity, *query.candidates, *scene.article.entities, *scene.nearby]
            )
            query = query._replace(candidates=list(others)[: _WEAK_NEGATIVES + 1])
            unused = np.zeros((len(query.candidates) + 1, 0), np.float32)
            lessons.append(make_lesson(query, self.encoder.example(query, unused), [entity.id]))
        return lessons

    def _thread(self, thread: Thread, memory: Memory) -> Prepared:
        scenes = read_scenes(
            Passage(thread.article, self.base), [c.text for c in thread.comments], self.base
        )
        comments, lessons = [], []
        for scene, comment in zip(scenes, thread.comments, strict=True):
            if comment.spans is None or not comment.text:
                continue
            answers = comment.answers()
            comments.append(mark(scene, answers, self.encoder.characters))
            for span, ids in sorted(answers.items()):
                query = make_query(scene, *span, self.base, memory)
                features = table.feature_table(query, self.vectors, memory)
                lessons.append(make_lesson(query, self.encoder.example(query, features), ids))
        return Prepared(comments, lessons, memory)


def lessons_of(threads: Sequence[Prepared]) -> list[Lesson]:
    return [lesson for thread in threads for lesson in thread.lessons]


def comments_of(threads: Sequence[Prepared]) -> list[Marked]:
    return [comment for thread in threads for comment in thread.comments]
