"""Fitting the shipped judge, and calibrating it on a list in which few titles have an entry."""

from collections.abc import Callable, Sequence

import msgspec
import numpy as np

from clal.features import CHEAP, COSTLY
from clal.features.standing import standing
from clal.features.stated import may_be_called
from clal.indexes.profile import Entry
from clal.query.describe import Query
from clal.ranking.judge import Judge
from clal.ranking.layers import table
from clal.ranking.scoring import Columns, Evidence, Scorer
from clal.training.absences import with_absences
from clal.training.calibration import PRECISIONS, logistic
from clal.training.examples import Case, Examples, collect, joined, leaders
from clal.training.lessons import Lesson
from clal.training.network import fit_network
from clal.training.svm import fit_svm
from indexer.trees import Trees

# Of a title and a row: `same`, `different`, `unsure`, or nothing if the pair was never read.
Verdicts = Callable[[str, int], str]

_FEATURES = [*CHEAP, *COSTLY, "svm", "margin", "cosine_gap", "text_gap", "lead_gap"]
_SCREENED_OUT = 0.025
_SCREEN_SEES_ONE_IN = 6
_TREES = 400
_TREE_SETTINGS = {
    "learning_rate": 0.04,
    "max_depth": 6,
    "num_leaves": 24,
    "min_data_in_leaf": 30,
    "lambda_l2": 10,
    "feature_fraction": 0.3,
    "bagging_fraction": 0.8,
    "bagging_freq": 1,
    "max_bin": 63,
}
_USUAL_PRECISION = 0.95
# Of the rows for review, this share should be right.
_WORTH_REVIEW = 0.32


def with_screen(scorer: Scorer, lessons: Sequence[Lesson]) -> Judge:
    """The scorer's judge with a new screen. The first lesson's answers set its floor."""
    known, *others = lessons
    cases = [*known.cases, *(case for each in others for case in each.cases[::_SCREEN_SEES_ONE_IN])]
    examples = collect(scorer, cases)
    screen = fit_svm(examples, list(CHEAP))
    answers = examples.right & (examples.cases < len(known.cases))
    floor = np.quantile(screen.scores(examples.columns)[answers], _SCREENED_OUT)
    return msgspec.structs.replace(scorer.judge, screen=screen, floor=round(float(floor), 3))


def fit_judge(scorer: Scorer, lessons: Sequence[Lesson], verdicts: Verdicts) -> Judge:
    """On the candidates that the scorer's screen lets through."""
    parts, weights, offset = [], [], 0
    for lesson in lessons:
        part = _examined(scorer, lesson, verdicts)
        parts.append(part._replace(cases=part.cases + offset))
        weights.append(np.full(len(part.right), lesson.weight))
        offset += len(lesson.cases)
    examples, weight = with_absences(joined(parts)), np.concatenate(weights)
    by_case = weight[[places[0] for places in examples.lists()]]
    network = fit_network(examples, _FEATURES, by_case, passes=8, batch_size=256)
    rows = table(examples.columns, _FEATURES).astype(np.float32)
    trees = Trees.fit(rows, examples.right, _TREES, weight, **_TREE_SETTINGS)
    return Judge(scorer.judge.screen, scorer.judge.floor, network, trees=trees)


def calibrate_judge(scorer: Scorer, cases: Sequence[Case]) -> None:
    """On cases that are like a user's, and that the judge was not taught on."""
    judge, examples = scorer.judge, _examined(scorer, Lesson(cases))
    judge.slope, judge.bias = logistic(judge.logits(examples.columns), examples.right)


def set_thresholds(scorer: Scorer, listed: Sequence[Case]) -> None:
    """On a list in which few titles have an entry."""
    judge, (scores, right) = scorer.judge, leaders(scorer, listed)
    order = np.argsort(-scores, kind="stable")
    scores, right, accepted = scores[order], right[order], np.arange(1, len(order) + 1)
    # A precision must be both promised by the scores and seen.
    reached = np.minimum(scores.cumsum(), right.cumsum()) / accepted
    judge.thresholds = [(p, float(scores[reached >= p].min(initial=1))) for p in PRECISIONS]
    rest = scores < dict(judge.thresholds)[_USUAL_PRECISION]
    worth_reading = right[rest].cumsum() / accepted[: rest.sum()] >= _WORTH_REVIEW
    judge.review_threshold = float(scores[rest][worth_reading].min())


def calibrate_stated(scorer: Scorer, linked: Sequence[Case]) -> None:
    """How far to trust an entry that bears the name of a language link."""
    judge, examples = scorer.judge, _examined(scorer, Lesson(linked))
    stated = examples.only(examples.columns["language_link"])
    judge.stated_slope, judge.stated_bias = logistic(judge.logits(stated.columns), stated.right)


def _examined(
    scorer: Scorer, lesson: Lesson, verdicts: Verdicts = lambda _title, _row: ""
) -> Examples:
    """Leaves out a near miss if a likely candidate may be its entry under another name."""
    names = {
        id(case.question): its for case, its in zip(lesson.cases, lesson.names or (), strict=False)
    }

    def verdict(query: Query, entry: Entry) -> str:
        known = names.get(id(query.question), ())
        is_doubtful = any(may_be_called(query, entry, name) for name in known)
        return verdicts(query.question.subject.title, entry.row) or "unsure" * is_doubtful

    def for_judge(evidence: Evidence) -> Columns:
        pairs, columns, screen = evidence
        each = zip(pairs.queries, pairs.entries, columns["examined"], strict=True)
        read = [verdict(query, entry) if examined else "" for query, entry, examined in each]
        return standing(pairs, screen) | {"verdict": np.array(read)}

    examples = collect(scorer, lesson.cases, for_judge, only="examined")
    read = examples.columns["verdict"]
    examples = examples._replace(right=(examples.right & (read != "different")) | (read == "same"))
    return examples.only(~np.isin(examples.cases, examples.cases[read == "unsure"]))
