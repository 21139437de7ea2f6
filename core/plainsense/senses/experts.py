"""A word expert: instance-based learning with active feature selection (Mihalcea and Moldovan, section 4).

It knows no inventory: a sense is any label.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from plainsense.senses.features import POOL, VECTOR
from plainsense.senses.tagged import Use
from plainsense.senses.vectors import Vector, unit

FOLDS = 10
# An instance's vote is e to the power of its similarity. These scale each kind of similarity.
SHARPNESS, BAG_SHARPNESS, VECTOR_SHARPNESS = 4.5, 2.0, 8.0
Matrix = NDArray[np.float32]


class Instance(NamedTuple):
    use: Use
    senses: Collection[str]  # any of them is right
    vector: Vector | None = None


class Expert(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Arrays are held as bytes, so that a stored expert is ready as soon as it is read."""

    senses: list[str]
    answers: bytes  # for each instance and sense, 1 where it is right
    values: dict[str, dict[str, tuple[float, bytes]]]  # by feature and value: its weight and its instances
    accuracy: float  # in cross-validation
    vectors: bytes = b""  # their centre, then each instance's direction from it

    @property
    def features(self) -> list[str]:
        """In the order in which they were selected."""
        return [*self.values]

    @property
    def size(self) -> int:
        return len(self.answers) // len(self.senses)

    def votes(self, use: Use, vector: Vector | None = None) -> dict[str, float]:
        """Each sense's share."""
        similarities = np.zeros(self.size, np.float32)
        for feature, known in self.values.items():
            if feature != VECTOR:
                for value in sorted(known.keys() & POOL[feature].values(use)):
                    weight, instances = known[value]
                    similarities[np.frombuffer(instances, np.uint16)] += weight
            elif vector is not None:
                vectors = np.frombuffer(self.vectors, np.float32).reshape(-1, len(vector))
                similarities += VECTOR_SHARPNESS * vectors[1:] @ unit(vector - vectors[0])
        answers = np.frombuffer(self.answers, np.uint8).reshape(self.size, -1)
        return dict(zip(self.senses, _votes(similarities, answers).tolist(), strict=True))


def train_expert(instances: Sequence[Instance], least_count: int = 1) -> Expert:
    """The encoder's vector joins the pool if every instance has one. Values rarer than `least_count` are left out."""
    senses = sorted({sense for instance in instances for sense in instance.senses})
    answers = np.array([[sense in instance.senses for sense in senses] for instance in instances], np.float32)
    folds = np.arange(len(instances)) % FOLDS
    columns = {feature: _columns(feature, instances, least_count) for feature in POOL}
    similarities = {feature: _held_out(feature, columns[feature][1], answers, folds) for feature in POOL}
    vectors = np.array([instance.vector for instance in instances if instance.vector is not None], np.float32)
    if len(vectors) == len(instances):
        vectors = np.vstack([vectors.mean(0), unit(vectors - vectors.mean(0))])
        similarities[VECTOR] = VECTOR_SHARPNESS * vectors[1:] @ vectors[1:].T
    selected, accuracy = _select(similarities, answers, folds)
    values = {name: {} if name == VECTOR else _weighted(name, *columns[name], answers) for name in selected}
    kept = vectors.tobytes() if VECTOR in selected else b""
    return Expert(senses, answers.astype(np.uint8).tobytes(), values, accuracy, kept)


def _select(similarities: dict[str, Matrix], answers: Matrix, folds: NDArray[Any]) -> tuple[list[str], float]:
    """Forward search: add the feature that does best in cross-validation, until none improves on the last."""
    total = np.where(folds[:, None] == folds, -1e4, 0).astype(np.float32)

    def merit(similarity: Matrix) -> tuple[float, float]:
        votes = _votes(similarity, answers)
        accuracy = float(answers[np.arange(len(answers)), votes.argmax(1)].mean())
        # Accuracy alone moves in steps too coarse for a few dozen instances, so the votes for right senses count too.
        return accuracy + float(np.log((votes * answers).sum(1) + 0.05).mean()), accuracy

    selected: list[str] = []
    best = merit(total)
    while merits := {name: merit(total + each) for name, each in similarities.items() if name not in selected}:
        feature = max(merits, key=merits.__getitem__)
        if merits[feature][0] <= best[0] + 1e-6:
            break
        selected.append(feature)
        best, total = merits[feature], total + similarities[feature]
    return selected, best[1]


def _votes(similarities: Matrix, answers: NDArray[Any]) -> Matrix:
    votes = np.exp(np.maximum(similarities - similarities.max(-1, keepdims=True), -50)) @ answers
    shares: Matrix = votes / votes.sum(-1, keepdims=True)
    return shares


def _columns(feature: str, instances: Sequence[Instance], least_count: int) -> tuple[list[str], Matrix]:
    """The feature's values, and which instances have each."""
    bags = [set(POOL[feature].values(instance.use)) for instance in instances]
    counts = Counter(value for bag in bags for value in bag)
    least = max(least_count, 2 * POOL[feature].is_bag)
    places = {value: place for place, value in enumerate(sorted(v for v, count in counts.items() if count >= least))}
    has = np.zeros((len(instances), len(places)), np.float32)
    for row, bag in zip(has, bags, strict=True):
        row[[places[value] for value in bag if value in places]] = 1
    return [*places], has


def _held_out(feature: str, has: Matrix, answers: Matrix, folds: NDArray[Any]) -> Matrix:
    """The similarity of each instance to the others, by weights that were computed without its fold."""
    has = has[:, has.sum(0) > 1]
    shares = answers / answers.sum(1, keepdims=True)
    training = shares * (folds != np.arange(FOLDS)[:, None])[:, :, None]
    similarities: Matrix = (has * _weights(feature, has.T @ training, training.sum(1)[:, None])[folds]) @ has.T
    return similarities


def _weighted(feature: str, values: list[str], has: Matrix, answers: Matrix) -> dict[str, tuple[float, bytes]]:
    shares = answers / answers.sum(1, keepdims=True)
    weights = _weights(feature, has.T @ shares, shares.sum(0)).tolist()
    return {
        value: (round(weight * 64) / 64, column.nonzero()[0].astype(np.uint16).tobytes())
        for value, weight, column in zip(values, weights, has.T, strict=True)
        if weight > 0.05
    }


def _weights(feature: str, counts: Matrix, totals: Matrix) -> Matrix:
    """Each value's information gain, over its split information as in TiMBL. `counts` is by value and sense."""
    having, size = counts.sum(-1), totals.sum(-1)
    gain = _information(totals) - _information(counts) - _information(totals - counts)
    split = _information(np.stack([having, size - having], -1))
    sharpness = BAG_SHARPNESS if POOL[feature].is_bag else SHARPNESS
    return (sharpness * np.maximum(gain, 0) / (split + 1)).astype(np.float32)


def _information(counts: Matrix) -> Matrix:
    """The entropy of the last axis, times its total."""
    counts = np.maximum(counts, 1e-9)
    information: Matrix = -(counts * np.log(counts / counts.sum(-1, keepdims=True))).sum(-1)
    return information
