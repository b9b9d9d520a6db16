"""What each feature adds: the paper's SVM and the whole ranker, refitted without it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from baikelink.jobs.training.articles import blind_linker, training_examples
from benchmarks.homes import read_records
from clal.features import PAPER_FEATURES
from clal.features.rivals import RIVAL_FEATURES
from clal.training.calibration import Outcome
from clal.training.examples import Example, collect_examples
from clal.training.fit import fit_ranker, outcomes
from clal.training.metrics import ranking_metrics
from clal.training.svm import fit_svm
from indexer.store.lists import KnownLink

# A group holds every feature whose name has one of these in it.
_GROUPS = {
    "bm25": ("bm25",),
    "graphs": ("ceee", "shared_links"),
    "encoder": ("cosine", "_gap", "rival_lead"),
    "quoted_names": ("quoted", "eto", "spelling", "english_bm25"),
    "years_and_kinds": ("year", "date", "numbers", "kind", "unasked"),
    "rivals": RIVAL_FEATURES,
}
_BINS = 10


def ablations(home_folder: Path, data: Path, plot: Path) -> dict[str, Any]:
    home = Home(Settings(home_folder))
    train, dev, test = (
        [KnownLink(pair["title"], pair["baike_ids"]) for pair in read_records(path)]
        for path in (data / "train.jsonl", data / "dev.jsonl", data / "test.jsonl")
    )
    with blind_linker(home, set()) as served:
        tested = collect_examples(served, test, links=False)
        calibration = _calibration(outcomes(served.scorer, served.scorer.ranker, tested), plot)
    with training_examples(home, train, dev) as (linker, examples, held_out, _):
        names = served.scorer.ranker.features
        without = {}
        for group, parts in _GROUPS.items():
            dropped = [name for name in names if any(part in name for part in parts)]
            ranker = fit_ranker(linker.scorer, examples, held_out, without=dropped)
            logits = [outcome.logits for outcome in outcomes(linker.scorer, ranker, tested)]
            without[group] = _ranking(tested, logits)
    paper = {"all": _svm(examples, tested, PAPER_FEATURES, bm25_only=True)} | {
        f"without_{dropped}": _svm(
            examples, tested, [name for name in PAPER_FEATURES if name != dropped], bm25_only=True
        )
        for dropped in PAPER_FEATURES
    }
    return {
        "paper_svm": paper,
        "first_stage": _svm(examples, tested, tested[0].evidence.table.names, bm25_only=False),
        "without": without,
        "answer_among_candidates": np.mean([e.right.any() for e in tested if e.has_counterpart]),
        "calibration_error": calibration,
    }


def _svm(
    examples: Sequence[Example], tested: Sequence[Example], names: Sequence[str], bm25_only: bool
) -> dict[str, float]:
    """With `bm25_only`, just the candidates that a text search found, as in the paper."""

    def narrowed(example: Example) -> tuple[np.ndarray, Example]:
        table = example.evidence.table
        found = (table.column("bm25") + table.column("english_bm25") > 0) | (not bm25_only)
        return table.columns(names)[found], example._replace(right=example.right[found])

    values, fitted = zip(*map(narrowed, examples), strict=True)
    weights, _ = fit_svm(np.concatenate(values), np.concatenate([e.right for e in fitted]))
    values, scored = zip(*map(narrowed, tested), strict=True)
    return _ranking(scored, [table @ weights for table in values])


def _ranking(examples: Sequence[Example], scores: Sequence[np.ndarray]) -> dict[str, float]:
    return ranking_metrics(
        [
            example.right[np.argsort(-score, kind="stable")].tolist()
            for example, score in zip(examples, scores, strict=True)
            if example.has_counterpart
        ]
    )


def _calibration(results: Sequence[Outcome], plot: Path) -> float:
    """Draws how often the leader is right against its score, and returns the mean gap."""
    from matplotlib.figure import Figure

    scores = np.array(
        [np.exp(o.logits.max() - np.logaddexp.reduce([0, *o.logits])) for o in results]
    )
    right = np.array([o.right[o.logits.argmax()] for o in results])
    bins = np.minimum((scores * _BINS).astype(int), _BINS - 1)
    sizes = np.bincount(bins)
    said, seen = np.bincount(bins, scores) / sizes, np.bincount(bins, right) / sizes
    figure = Figure(figsize=(4.2, 4), layout="tight")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="0.7", linewidth=1)
    axes.plot(said, seen, "o-")
    for size, point in zip(sizes, zip(said, seen, strict=True), strict=True):
        axes.annotate(str(size), point, xytext=(-6, 8), textcoords="offset points", ha="right")
    axes.set(xlabel="Score of the first candidate", ylabel="Share that are right")
    figure.savefig(plot, dpi=110)
    return round(float(np.abs(said - seen) @ sizes / sizes.sum()), 4)
