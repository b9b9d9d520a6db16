"""From a block of questions to their scored candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from clal.candidates.gather import gather
from clal.features import CHEAP, COSTLY, PAPER_FEATURES
from clal.features.pairs import Pairs
from clal.features.standing import standing
from clal.features.stated import is_stated, linked_elsewhere
from clal.indexes import Indexes
from clal.indexes.profile import Entry
from clal.query.describe import Question, describe_queries
from clal.ranking.judge import Judge
from clal.ranking.layers import table
from clal.ranking.methods import METHODS
from clal.ranking.ranker import Ranker
from clal.ranking.reasons import AGAINST, FOR, reasons_in

# The log odds of a candidate at the judge's floor, and what a link to something else takes away.
_HOPELESS = -7.0
_LINKED_ELSEWHERE = 3.0

Columns = dict[str, np.ndarray]


class Scored(NamedTuple):
    entry: Entry
    score: float
    features: dict[str, float]
    reasons: list[str]
    against: list[str]


class Evidence(NamedTuple):
    """`screen` is the judge's first score, and `columns` hold the ranker's."""

    pairs: Pairs
    columns: Columns
    screen: np.ndarray

    def for_judge(self) -> Columns:
        """The examined pairs' features, with none that depends on the ranker."""
        columns, examined = (
            self.columns | standing(self.pairs, self.screen),
            self.columns["examined"],
        )
        return {name: values[examined] for name, values in columns.items()}


@dataclass
class Scorer:
    indexes: Indexes
    ranker: Ranker
    judge: Judge

    def rank(self, questions: Sequence[Question], limit: int | None = None) -> list[list[Scored]]:
        """Each question's candidates, best first. None depends on another question."""
        pairs, ranked = self.pairs(questions), {}
        if pairs.entries:
            evidence = self.evidence(pairs)
            order, scores = self.scores(evidence)
            lists = self._listed(evidence, order, scores, limit)
            ranked = {
                id(c.query.question): each for c, each in zip(pairs.lists, lists, strict=True)
            }
        return [ranked.get(id(question), []) for question in questions]

    def pairs(self, questions: Sequence[Question]) -> Pairs:
        """Those of the questions that have any candidate."""
        queries = describe_queries(questions, self.indexes)
        lists = (
            gather(self.indexes, queries, METHODS[self.ranker.method].sources) if queries else []
        )
        return Pairs(self.indexes, [each for each in lists if each.entries])

    def evidence(self, pairs: Pairs) -> Evidence:
        columns = {name: pairs.of(column) for name, column in CHEAP.items()}
        columns |= standing(pairs, self.ranker.svm.scores(columns))
        columns |= {name: np.zeros(len(pairs.entries), np.float32) for name in COSTLY}
        columns["examined"] = np.zeros(len(pairs.entries), bool)
        columns["language_link"] = pairs.of(is_stated) > 0
        evidence = Evidence(pairs, columns, self.judge.screen.scores(columns))
        self._examine(evidence, columns["leader"] | columns["language_link"])
        return evidence

    def logits(self, evidence: Evidence) -> np.ndarray:
        """The ranker's, with a line for each query."""
        pairs, columns, _ = evidence
        network = self.ranker.network
        lines = pairs.by_query(network.scores(columns) if network else columns["svm"])
        stated = pairs.by_query(columns["language_link"], 0) > 0
        for at in np.flatnonzero(stated.any(axis=1)):
            lines[at] = self.ranker.raised(lines[at], stated[at])
        return lines

    def scores(self, evidence: Evidence) -> tuple[np.ndarray, np.ndarray]:
        """The ranker's order and, in that order, the chances. The judge gives the leader's."""
        pairs, lines = evidence.pairs, self.logits(evidence)
        order = np.argsort(-lines, kind="stable")
        leaders = np.zeros(len(pairs.entries), bool)
        leaders[pairs.starts + order[:, 0]] = True
        self._examine(evidence, leaders)
        judged = np.where(_twins(evidence, order[:, 0]), -np.inf, self._judged(evidence))
        odds = np.take_along_axis(np.exp(pairs.by_query(judged)), order, axis=1)
        # Only one candidate can be right, and there may be none.
        leading = odds[:, :1] / (1 + odds.cumsum(axis=1)[:, -1:])
        lines = np.take_along_axis(lines, order, axis=1)
        others = leading * np.exp(lines[:, 1:] - lines[:, :1])
        others *= ((1 - leading) / others.cumsum(axis=1)[:, -1:].clip(min=1e-9)).clip(max=1)
        return order, np.hstack([leading, others]).round(4)

    def _examine(self, evidence: Evidence, wanted: np.ndarray) -> None:
        """Adds the costly features of the wanted pairs that can still win."""
        pairs, columns, screen = evidence
        can_win = (screen > self.judge.floor) | columns["language_link"]
        if (chosen := wanted & can_win & ~columns["examined"]).any():
            some = pairs.only(chosen)
            for name, column in COSTLY.items():
                columns[name][chosen] = some.of(column)
            columns["examined"] |= chosen

    def _judged(self, evidence: Evidence) -> np.ndarray:
        pairs, columns, screen = evidence
        logits = _HOPELESS + 3 * (screen - self.judge.floor).clip(max=0)
        columns["linked_elsewhere"] = np.zeros(len(logits), bool)
        if (examined := columns["examined"]).any():
            logits[examined] = self.judge.logits(evidence.for_judge())
            columns["linked_elsewhere"] = examined & (pairs.of(linked_elsewhere) > 0)
        logits = np.where(columns["language_link"], self.judge.raised(logits), logits)
        return logits - _LINKED_ELSEWHERE * columns["linked_elsewhere"]

    def _listed(
        self, evidence: Evidence, order: np.ndarray, scores: np.ndarray, limit: int | None
    ) -> list[list[Scored]]:
        pairs, columns, _ = evidence
        sizes = np.array([len(each.entries[:limit]) for each in pairs.lists])
        kept = np.arange(order.shape[1]) < sizes[:, None]
        places = (pairs.starts[:, None] + order)[kept]
        columns = {name: values[places] for name, values in columns.items()}
        names = [*self.ranker.features, "language_link"]
        values = table(columns, names).round(3)
        # Most features are 0 for most candidates, and those would be most of a result.
        shown = (values != 0) | np.isin(names, PAPER_FEATURES)
        flat, ends = values[shown].tolist(), shown.sum(axis=1).cumsum().tolist()
        features = (
            dict(zip(compress(names, line), flat[start:end], strict=True))
            for line, start, end in zip(shown.tolist(), [0, *ends], ends, strict=False)
        )
        entries = map(pairs.entries.__getitem__, places.tolist())
        reasons = reasons_in(columns, FOR), reasons_in(columns, AGAINST)
        scored = list(map(Scored, entries, scores[kept].tolist(), features, *reasons))
        return [scored[end - size : end] for size, end in zip(sizes, sizes.cumsum(), strict=True)]


def _twins(evidence: Evidence, leaders: np.ndarray) -> np.ndarray:
    """Two crawls of one page are no rivals."""
    pairs, twins = evidence.pairs, np.zeros(len(evidence.screen), bool)
    leading = (pairs.starts + leaders)[pairs.owners]
    for at in np.flatnonzero(evidence.columns["examined"] & (leading != np.arange(len(twins)))):
        twins[at] = pairs.entries[at].repeats(pairs.entries[leading[at]])
    return twins
