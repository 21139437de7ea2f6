"""Score a word's senses against the encoder's vector for it."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from plainsense.data import MODEL
from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import Sense
from plainsense.syntax.encoder import SENSE_SIZE

TABLE = np.dtype([("concept", np.int64), ("scale", np.float32), ("vector", np.int8, SENSE_SIZE)])
Vector = NDArray[np.float32]


def priors(senses: Sequence[Sense]) -> list[list[float]]:
    """What is known of each sense out of context. The word's vector ends with a weight for each, so that a manual's
    sentence can set aside counts that were made on novels."""
    total = sum(sense.count + 0.5 for sense in senses)
    return [
        [
            math.log((sense.count + 0.5) / total) / 2,
            1 / sense.rank if sense.rank else 0,
            float(sense.wordnet is None),
            float(sense.inventory == "technical"),
        ]
        for sense in senses
    ]


@cache
def _table() -> tuple[NDArray[np.int64], NDArray[np.void]]:
    table = np.asarray(np.load(MODEL / "senses.npy", mmap_mode="r"))
    return np.ascontiguousarray(table["concept"]), table


@lru_cache(maxsize=4_000)
def sense_matrix(lemma: str, pos: str) -> Vector:
    """A row for each dictionary sense; times a word's vector, it gives their logits."""
    senses = dictionary.senses(lemma, pos)
    concepts, table = _table()
    wanted = [sense.concept for sense in senses]
    rows = table[np.searchsorted(concepts, wanted).clip(max=len(table) - 1)]
    vectors = rows["vector"] * (rows["scale"] * (rows["concept"] == wanted))[:, None]
    return np.hstack([vectors, priors(senses)], dtype=np.float32)


def likeliest_sense(lemma: str, pos: str, vector: NDArray[np.float16]) -> Sense:
    """By the encoder alone."""
    return dictionary.senses(lemma, pos)[(sense_matrix(lemma, pos) @ vector.astype(np.float32)).argmax()]
