"""Known titles as the ranker would meet them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from clal.features import FeatureTable
from clal.forward import EnglishToChinese
from clal.ranking.scoring import Evidence
from indexer.progress import track
from indexer.store.lists import KnownLink


class Example(NamedTuple):
    """With nothing `right`, the answer is that no candidate is the counterpart."""

    evidence: Evidence
    right: np.ndarray
    has_counterpart: bool

    def without_answer(self) -> "Example":
        """The same title in a collection that lacks its entry."""
        query, entries, table, stated = self.evidence
        kept = ~self.right
        others = [entry for entry, keep in zip(entries, kept, strict=True) if keep]
        table = FeatureTable(table.names, table.values[kept])
        return Example(Evidence(query, others, table, stated[kept]), self.right[kept], False)


def collect_examples(
    linker: EnglishToChinese, pairs: Sequence[KnownLink], *, links: bool
) -> list[Example]:
    """`links` says whether each title may use its own language link."""
    examples = []
    for title, baike_ids in track(pairs, "gathering", len(pairs)):
        subject = linker.resolver.resolve(title)
        translation = linker.translator.translate(subject, links=links)
        if links and not translation.stated:
            continue
        if evidence := linker.scorer.evidence(subject, translation):
            rows = [linker.store.baike.row_of(baike_id) for baike_id in baike_ids]
            right = np.array([entry.row in rows for entry in evidence.entries])
            examples.append(Example(evidence, right, any(rows)))
    return examples


def unanswered_copies(examples: Sequence[Example], every: int) -> list[Example]:
    answered = [example for example in examples if example.right.any() and not example.right.all()]
    return [example.without_answer() for example in answered[::every]]
