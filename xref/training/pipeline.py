"""From threads to a comment model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import torch

from indexer.text import fold
from indexer.trees import Trees
from xref.knowledge.base import KnowledgeBase
from xref.knowledge.characters import Characters
from xref.knowledge.memory import Memory
from xref.knowledge.vectors import JoinedVectors
from xref.mentions.tagger import Tagger
from xref.model.examples import Encoder, KeptVectors
from xref.model.network import Design, Xref
from xref.model.stored import SHIPPED, CommentModel
from xref.threads import Thread
from xref.training.characters import learn_characters
from xref.training.descent import Schedule
from xref.training.finding import TAGGING, fit_span_filter, fit_tagger
from xref.training.food import fit_food_test
from xref.training.linking import (
    FINE_TUNING,
    PRETRAINING,
    Lesson,
    fit_network,
    fit_second_scorer,
    pretrain,
)
from xref.training.material import Prepared, Preparer, comments_of, lessons_of
from xref.training.modules import TaggerModule, XrefModule
from xref.training.weak import weak_labels

T = TypeVar("T")

SEED = 0
FOLDS = 4
# With less than this, a fresh model would be worse than the shipped one.
_ENOUGH_MENTIONS = 2000
_ENOUGH_THREADS = 40
_ENOUGH_CHARACTERS = 500_000
_MOST_CHARACTERS = 5_000_000
_ADAPTING = Schedule("adapting", 3, 32, 3e-4)


@dataclass(frozen=True)
class Training:
    """Labelled threads teach, `dev` stops training early, and unlabelled threads pre-train."""

    base: KnowledgeBase
    vectors: JoinedVectors
    labelled: Sequence[Thread]
    dev: Sequence[Thread]
    unlabelled: Sequence[Thread]

    @property
    def is_enough(self) -> bool:
        """Whether the labels can train every part afresh."""
        mentions = sum(len(c.spans or ()) for thread in self.labelled for c in thread.comments)
        return mentions >= _ENOUGH_MENTIONS and len(self.labelled) >= _ENOUGH_THREADS

    def home_model(self) -> CommentModel:
        """A model that also knows this home's entities: their vectors, priors and aliases."""
        torch.manual_seed(SEED)
        shipped = CommentModel.load(SHIPPED)
        if not self.is_enough:
            return self._adapt(shipped)
        encoder = Encoder(self.characters(), self.kept_vectors())
        memory = Memory.learn(self.labelled)
        parts = self._fit(encoder, held_out_memories(self.labelled), memory)
        return CommentModel("trained", encoder, memory, shipped.food_test, *parts)

    def portable_model(self, headlines: Sequence[str]) -> CommentModel:
        """A model that holds no entity's id, name, count or vector, as shipped weights must."""
        torch.manual_seed(SEED)
        encoder = Encoder(self.characters(), KeptVectors.none())
        food_test = fit_food_test([*self._texts(), *headlines], self.labelled, self.base)
        parts = self._fit(encoder, [Memory()], Memory())
        return CommentModel("shipped", encoder, Memory(), food_test, *parts)

    def characters(self) -> Characters:
        texts = self._texts()
        if (size := sum(map(len, texts))) < _ENOUGH_CHARACTERS:
            return CommentModel.load(SHIPPED).encoder.characters
        return learn_characters(list(map(fold, texts[:: size // _MOST_CHARACTERS + 1])))

    def kept_vectors(self) -> KeptVectors:
        """Labels have no say in which are kept, or having a vector would mark the answers."""
        ids = self.base.ids_of(self.vectors.rows)
        return KeptVectors.copy(list(ids.values()), self.vectors.of(list(ids)))

    def weak_lessons(self, preparer: Preparer) -> list[Lesson]:
        return preparer.weak(weak_labels(self.unlabelled, self.base, SEED))

    def _texts(self) -> list[str]:
        threads = (*self.labelled, *self.unlabelled)
        return [text for t in threads for text in (t.article, *(c.text for c in t.comments))]

    def _fit(
        self, encoder: Encoder, memories: list[Memory], memory: Memory
    ) -> tuple[Tagger, Trees, Xref, Trees]:
        preparer = Preparer(self.base, self.vectors, encoder)
        threads = preparer.labelled(self.labelled, memories)
        dev = preparer.labelled(self.dev, [memory])
        embeddings = encoder.characters.vectors
        start = XrefModule(Design(encoder.vectors.width), embeddings)
        start = pretrain(start, self.weak_lessons(preparer), PRETRAINING)
        finding = fit_finding(TaggerModule(embeddings), threads, dev)
        return (*finding, *fit_linking(start, threads, dev))

    def _adapt(self, shipped: CommentModel) -> CommentModel:
        """Tunes the shipped networks gently and keeps their trees."""
        encoder = Encoder(shipped.encoder.characters, self.kept_vectors())
        preparer = Preparer(self.base, self.vectors, encoder)
        memory = replace(Memory.learn(self.labelled), is_feature=False)
        threads = preparer.labelled(self.labelled, [Memory()])
        dev = preparer.labelled(self.dev, [Memory()])
        network = XrefModule.widened(shipped.network, encoder.vectors.width)
        network.requires_grad_(False).entity.requires_grad_(True)
        briefly = _ADAPTING._replace(epochs=1, batch_size=128)
        network = pretrain(network, self.weak_lessons(preparer), briefly)
        network.requires_grad_(True)
        network = fit_network(network, lessons_of(threads), lessons_of(dev), _ADAPTING)
        start = TaggerModule(encoder.characters.vectors).starting_from(shipped.tagger)
        tagger = fit_tagger(start, comments_of(threads), comments_of(dev), _ADAPTING)
        return replace(
            shipped,
            name="trained",
            encoder=encoder,
            memory=memory,
            tagger=tagger,
            network=network.stored(),
        )


def held_out_memories(threads: Sequence[Thread]) -> list[Memory]:
    """One for each fold, so that no thread's prior is learned from its own labels."""
    return [Memory.learn(_without(threads, fold_number)) for fold_number in range(FOLDS)]


def fit_finding(
    start: TaggerModule, threads: list[Prepared], dev: list[Prepared]
) -> tuple[Tagger, Trees]:
    """The filter learns from taggers that have not seen the thread, as it will be used."""
    tagged = []
    for fold_number in range(FOLDS):
        tagger = fit_tagger(start, comments_of(_without(threads, fold_number)), [], TAGGING)
        for thread in threads[fold_number::FOLDS]:
            tags = tagger.read([comment.clues for comment in thread.comments])
            tagged += [(c, t, thread.memory) for c, t in zip(thread.comments, tags, strict=True)]
    tagger = fit_tagger(start, comments_of(threads), comments_of(dev), TAGGING)
    return tagger, fit_span_filter(tagged, SEED)


def fit_linking(
    start: XrefModule, threads: list[Prepared], dev: list[Prepared]
) -> tuple[Xref, Trees]:
    """Likewise, the second scorer learns from networks that have not seen the thread."""
    start.scale_like(np.concatenate([lesson.example.features for lesson in lessons_of(threads)]))
    taught, readings = [], []
    for fold_number in range(FOLDS):
        network = fit_network(
            start, lessons_of(_without(threads, fold_number)), [], FINE_TUNING
        ).stored()
        for thread in threads[fold_number::FOLDS]:
            taught.append(thread.lessons)
            readings.append(network.read([lesson.example for lesson in thread.lessons]))
    network = fit_network(start, lessons_of(threads), lessons_of(dev), FINE_TUNING).stored()
    return network, fit_second_scorer(taught, readings, SEED)


def _without(threads: Sequence[T], fold_number: int) -> list[T]:
    return [thread for at, thread in enumerate(threads) if at % FOLDS != fold_number]
