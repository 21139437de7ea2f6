"""Fit the weights of a `Ranker`."""

import json
from collections.abc import Collection, Sequence

import numpy as np
from scipy.optimize import minimize_scalar
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from plainsense.data import RANKERS
from plainsense.examples.ranker import Evidence, Ranker, softmax

Case = tuple[Sequence[Sequence[Evidence]], Collection[int]]
"""The evidence for each candidate, and the places of the right ones."""


def fit_ranker(cases: Sequence[Case], strength: float = 1.0) -> Ranker:
    """Logistic regression on the differences between right and wrong candidates, calibrated by a temperature."""
    cases = [(candidates, right) for candidates, right in cases if 0 < len(right) < len(candidates)]
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform([_summed(evidence) for candidates, _ in cases for evidence in candidates])
    better, worse, shares, start = [], [], [], 0
    for candidates, right in cases:
        pairs = [(good, bad) for good in right for bad in range(len(candidates)) if bad not in right]
        better += [start + good for good, _ in pairs]
        worse += [start + bad for _, bad in pairs]
        shares += [1 / len(right)] * len(pairs)
        start += len(candidates)
    signs = np.resize([1, -1], len(better))  # The classifier needs two classes.
    differences = (rows[better] - rows[worse]).multiply(signs[:, None]).tocsr()
    model = LogisticRegression(C=strength, fit_intercept=False, max_iter=2000).fit(differences, signs, shares)
    weights = dict(zip(vectorizer.feature_names_, model.coef_[0].tolist(), strict=True))
    scores = [([Ranker(weights).score(evidence) for evidence in candidates], right) for candidates, right in cases]

    def loss(scale: float) -> float:
        chances = ((softmax([scale * score for score in row]), right) for row, right in scores)
        return float(-sum(np.log(sum(row[place] for place in right) + 1e-9) for row, right in chances))

    scale = minimize_scalar(loss, bounds=(0.3, 3), options={"xatol": 0.01}).x
    return Ranker({source: float(scale * weight) for source, weight in weights.items()})


def fit_classifier(examples: Sequence[tuple[Sequence[Evidence], float]], strength: float = 1.0) -> Ranker:
    """Its score is the log-odds of a yes. Each example comes with its share of yeses."""
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform([_summed(evidence) for evidence, _ in examples] * 2)
    shares = np.array([share for _, share in examples])
    model = LogisticRegression(C=strength, fit_intercept=False, max_iter=2000)
    model.fit(rows, np.repeat([1, 0], len(examples)), np.concatenate([shares, 1 - shares]))
    return Ranker(dict(zip(vectorizer.feature_names_, model.coef_[0].tolist(), strict=True)))


def save_ranker(name: str, ranker: Ranker) -> None:
    weights = {source: round(weight, 4) for source, weight in sorted(ranker.weights.items())}
    (RANKERS / f"{name}.json").write_text(json.dumps(weights, indent=1) + "\n")


def calibration_error(confidences: Sequence[float], outcomes: Sequence[bool]) -> float:
    """The expected gap between confidence and accuracy, over ten bins of equal width."""
    bins = np.minimum((np.array(confidences) * 10).astype(int), 9)
    return float(np.abs(np.bincount(bins, np.array(confidences) - np.array(outcomes))).sum() / len(bins))


def _summed(evidence: Sequence[Evidence]) -> dict[str, float]:
    totals: dict[str, float] = {}
    for source, weight, _ in evidence:
        totals[source] = totals.get(source, 0) + weight
    return totals
