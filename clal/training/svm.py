"""The first stage: the paper's SVM classifier over pairs of a title and a candidate."""

from collections.abc import Sequence

from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from clal.ranking.layers import Linear, table
from clal.training.examples import Examples

_PENALTY = 0.01
_RIGHT_WEIGHT = 4


def fit_svm(examples: Examples, names: Sequence[str]) -> Linear:
    """Weights and a bias for the features as they are, unscaled."""
    features = table(examples.columns, list(names))
    scaler = StandardScaler().fit(features)
    svm = LinearSVC(C=_PENALTY, class_weight={False: 1, True: _RIGHT_WEIGHT}, dual=False)
    svm.fit(scaler.transform(features), examples.right)
    weights = svm.coef_[0] / scaler.scale_
    return Linear(list(names), weights, float(svm.intercept_[0] - weights @ scaler.mean_))
