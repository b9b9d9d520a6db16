"""The first stage: the paper's SVM classifier over pairs of a title and a candidate."""

import numpy as np
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

_PENALTY = 0.01
_RIGHT_WEIGHT = 4


def fit_svm(features: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, float]:
    """Weights and a bias for the features as they are, unscaled."""
    scaler = StandardScaler().fit(features)
    svm = LinearSVC(C=_PENALTY, class_weight={False: 1, True: _RIGHT_WEIGHT}, dual=False)
    svm.fit(scaler.transform(features), right)
    weights = svm.coef_[0] / scaler.scale_
    return weights.astype(np.float32), float(svm.intercept_[0] - weights @ scaler.mean_)
