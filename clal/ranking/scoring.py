"""From an English subject to its scored candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from clal.candidates.gather import Gatherer
from clal.features import FeatureTable, compute_features
from clal.features.graph import Graphs
from clal.features.rivals import RIVAL_FEATURES, Rivals
from clal.indexes.profile import Entry
from clal.language.dictionary import Dictionary
from clal.query.describe import Query, describe_query
from clal.query.resolve import Subject
from clal.query.translate import Translation
from clal.ranking.ranker import Ranker, leaders, with_list_features


class Evidence(NamedTuple):
    """`stated` marks the entries that bear the name that the user or a language link gave."""

    query: Query
    entries: list[Entry]
    table: FeatureTable
    stated: np.ndarray


class Scored(NamedTuple):
    row: int
    score: float
    features: dict[str, float]


@dataclass
class Scorer:
    dictionary: Dictionary
    gatherer: Gatherer
    graphs: Graphs
    rivals: Rivals
    ranker: Ranker

    def evidence(
        self,
        subject: Subject,
        translation: Translation,
        hints: Sequence[str] = (),
        also: Entry | None = None,
    ) -> Evidence | None:
        """Gathers candidates, `also` among them, and computes their features."""
        names = translation.stated
        stated = self.gatherer.titled(names) or self.gatherer.aliased(names)
        # A stated name that no entry bears may still be close to one, as Taiwan's names are.
        guesses = translation.guesses if stated else names + translation.guesses
        query = describe_query(subject, guesses, hints, self.dictionary)
        candidates = self.gatherer.gather(query, translation.word_by_word, stated)
        if also and all(entry.row != also.row for entry in candidates.entries):
            candidates.entries.append(also)
        if not candidates.entries:
            return None
        table = compute_features(query, candidates, self.graphs)
        is_stated = np.array([entry.row in stated for entry in candidates.entries])
        return Evidence(query, candidates.entries, table, is_stated)

    def rank(self, evidence: Evidence, limit: int) -> list[Scored]:
        svm = self.ranker.first_stage(evidence.table)
        table = self.second_stage_table(evidence, svm)
        scores = self.ranker.probabilities(self.ranker.logits(table), evidence.stated)
        order = np.argsort(-scores, kind="stable")[:limit]
        names = (*table.names, "language_link")
        values = np.column_stack([table.values[order], evidence.stated[order]])
        shown = values.astype(float).round(3).tolist()
        return [
            Scored(evidence.entries[at].row, float(scores[at]), dict(zip(names, row, strict=True)))
            for at, row in zip(order.tolist(), shown, strict=True)
        ]

    def second_stage_table(self, evidence: Evidence, svm: np.ndarray) -> FeatureTable:
        query, entries, table, _ = evidence
        rivals = np.zeros((len(entries), len(RIVAL_FEATURES)), np.float32)
        cosines = table.column("title_cosine")
        for at in leaders(svm):
            rivals[at] = self.rivals.features(query, entries[at], float(cosines[at]))
        return with_list_features(table.extended(RIVAL_FEATURES, rivals), svm)
