"""Fitting a ranker to a home's known titles."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import msgspec
import numpy as np

from clal.features import COSTLY
from clal.features.standing import RANKING
from clal.ranking.layers import Linear, Network
from clal.ranking.methods import METHODS
from clal.ranking.ranker import Ranker
from clal.ranking.scoring import Scorer
from clal.training.absences import with_absences
from clal.training.calibration import LEAST_TO_CALIBRATE, stated_bonus, stricter_thresholds
from clal.training.examples import Case, collect, leaders
from clal.training.svm import fit_svm
from indexer.problems import InputError

_ENOUGH_CASES = 2000


def fit_ranker(
    scorer: Scorer, method: str, cases: Sequence[Case], without: Collection[str] = ()
) -> Ranker:
    """A few cases would fit a poor full ranker, so it is blended with the scorer's own."""
    base, (_, features, has_network) = scorer.ranker, METHODS[method]
    share = min(1.0, len(cases) / _ENOUGH_CASES) if has_network else 1
    ranker = msgspec.structs.replace(base, method=method, network=None, thresholds=[])
    scorer = replace(scorer, ranker=ranker)
    examples = collect(scorer, cases)
    if not any(0 < examples.right[places].mean() < 1 for places in examples.lists() if len(places)):
        raise InputError("nothing_to_learn")
    names = [name for name in features if name not in without]
    ranker.svm = _blended_svm(fit_svm(examples, names), base.svm, share)
    if has_network:
        from clal.training.network import fit_network

        unanswered = [case.unanswered() for case in cases[::3] if case.rows]
        examples = with_absences(collect(scorer, [*cases, *unanswered]))
        names += [name for name in [*COSTLY, *RANKING] if name not in without]
        ranker.network = _blended_network(fit_network(examples, names), base.network, share)
    return ranker


def calibrate(scorer: Scorer, held_out: Sequence[Case], linked: Sequence[Case]) -> None:
    """Sets the ranker's raise for a stated name from `linked` cases, and its thresholds."""
    ranker = scorer.ranker
    if len(linked) >= LEAST_TO_CALIBRATE:
        ranker.stated_slope, ranker.stated_bias = stated_bonus(ranker, collect(scorer, linked))
    if len(held_out) >= LEAST_TO_CALIBRATE:
        ranker.thresholds = stricter_thresholds(*leaders(scorer, held_out))


def _blended_svm(svm: Linear, base: Linear, share: float) -> Linear:
    if share == 1:
        return svm
    weights = share * svm.weights + (1 - share) * base.weights
    return Linear(svm.features, weights, share * svm.bias + (1 - share) * base.bias)


def _blended_network(network: Network, base: Network | None, share: float) -> Network:
    if share == 1 or base is None:
        return network
    return Network(
        network.features,
        np.hstack([network.hidden, base.hidden]),
        np.hstack([network.hidden_bias, base.hidden_bias]),
        np.hstack([share * network.output, (1 - share) * base.output]),
        share * network.output_bias + (1 - share) * base.output_bias,
    )
