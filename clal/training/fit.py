"""Fitting both stages, and calibrating them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from clal.features import FeatureTable
from clal.ranking.ranker import Ranker
from clal.ranking.scoring import Scorer
from clal.training.calibration import Outcome, calibrated, with_stated_bonus
from clal.training.examples import Example, unanswered_copies
from clal.training.network import Network, fit_network
from clal.training.svm import fit_svm

_ENOUGH_EXAMPLES = 2000
_LEAST_UNANSWERED_SHARE = 0.1
LEAST_TO_CALIBRATE = 200


def fit_ranker(
    scorer: Scorer,
    examples: Sequence[Example],
    held_out: Sequence[Example],
    linked: Sequence[Example] = (),
    *,
    without: Collection[str] = (),
    seed: int = 0,
) -> Ranker:
    """`linked` are titles shown their language links; features named in `without` get no weight.

    A few examples would fit a poor ranker, so it is blended with the scorer's own.
    """
    base, share = scorer.ranker, min(1.0, len(examples) / _ENOUGH_EXAMPLES)
    first = _blanked([example.evidence.table for example in examples], without)
    svm, svm_bias = fit_svm(
        np.concatenate([table.values for table in first]),
        np.concatenate([example.right for example in examples]),
    )
    if share < 1:
        svm = share * svm + (1 - share) * base.svm
        svm_bias = share * svm_bias + (1 - share) * base.svm_bias
    ranker = replace(base, features=list(first[0].names), svm=svm, svm_bias=svm_bias)

    examples = [*examples, *unanswered_copies(examples, every=3)]
    tables = _blanked([_table(scorer, ranker, example) for example in examples], without)
    network = fit_network(tables, [example.right for example in examples], seed)
    network.hidden[[name in without for name in tables[0].names]] = 0
    if share < 1:
        network = _blended(network, base, share)
    ranker = replace(ranker, features=list(tables[0].names), **network._asdict())

    ranker = _recalibrated(scorer, ranker, held_out)
    if len(linked) < LEAST_TO_CALIBRATE:
        return ranker
    return with_stated_bonus(ranker, outcomes(scorer, ranker, linked))


def _blended(network: Network, base: Ranker, share: float) -> Network:
    return Network(
        np.hstack([network.hidden, base.hidden]),
        np.hstack([network.hidden_bias, base.hidden_bias]),
        np.hstack([share * network.output, (1 - share) * base.output]),
        share * network.output_bias + (1 - share) * base.output_bias,
    )


def _recalibrated(scorer: Scorer, ranker: Ranker, held_out: Sequence[Example]) -> Ranker:
    # Confirmed pairs nearly all have an answer, which would teach that every title has one.
    if sum(not e.has_counterpart for e in held_out) < _LEAST_UNANSWERED_SHARE * len(held_out):
        held_out = [*held_out, *unanswered_copies(held_out, every=4)]
    if len(held_out) < LEAST_TO_CALIBRATE:
        return ranker
    return calibrated(ranker, outcomes(scorer, ranker, held_out))


def outcomes(scorer: Scorer, ranker: Ranker, examples: Sequence[Example]) -> list[Outcome]:
    return [
        Outcome(
            ranker.logits(_table(scorer, ranker, example)), example.right, example.evidence.stated
        )
        for example in examples
    ]


def _table(scorer: Scorer, ranker: Ranker, example: Example) -> FeatureTable:
    return scorer.second_stage_table(example.evidence, ranker.first_stage(example.evidence.table))


def _blanked(tables: list[FeatureTable], without: Collection[str]) -> list[FeatureTable]:
    kept = np.array([name not in without for name in tables[0].names])
    return [FeatureTable(table.names, table.values * kept) for table in tables]
