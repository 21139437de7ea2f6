"""Combine evidence into probabilities. `training/fitting.py` fits the weights."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from plainsense.data import RANKERS


class Evidence(NamedTuple):
    source: str  # the kind of knowledge, and after a colon which of its measures this is
    weight: float
    example: str = ""  # what supports it, in words for a writer


@dataclass(frozen=True)
class Ranker:
    """A log-linear model over the candidates, so that each source's part in a decision can be told."""

    weights: Mapping[str, float]

    def score(self, evidence: Sequence[Evidence]) -> float:
        return sum(self.weights.get(source, 0) * weight for source, weight, _ in evidence)

    def probabilities(self, candidates: Sequence[Sequence[Evidence]]) -> list[float]:
        return softmax([self.score(evidence) for evidence in candidates])

    def decider(self, winner: Sequence[Evidence], runner_up: Sequence[Evidence]) -> Evidence:
        """The source that did most to put the winner ahead, with its strongest example."""
        margins: dict[str, float] = defaultdict(float)
        for sign, evidence in ((1, winner), (-1, runner_up)):
            for item in evidence:
                margins[item.source.partition(":")[0]] += sign * self.score([item])
        source = max(margins, key=margins.__getitem__)
        own = [item for item in winner if item.source.partition(":")[0] == source and item.example]
        best = max(own, key=lambda item: self.score([item]), default=None)
        return Evidence(source, margins[source], best.example if best else "")


def softmax(scores: Sequence[float]) -> list[float]:
    top = max(scores)
    powers = [math.exp(score - top) for score in scores]
    total = sum(powers)
    return [power / total for power in powers]


@cache
def shipped_ranker(name: str) -> Ranker:
    return Ranker(json.loads((RANKERS / f"{name}.json").read_text()))
