"""Score a word's senses against the encoder's vector for it."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from plainsense.data import MODEL
from plainsense.examples.ranker import softmax
from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import Sense
from plainsense.senses.words import Word, acronym_of, fits_acronym, is_lower_case
from plainsense.syntax.encoder import SENSE_SIZE
from plainsense.syntax.tree import Parse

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


def word_vector(parse: Parse, token: int) -> Vector:
    """What the encoder makes of a word here, without its weights for the priors."""
    vector: Vector = parse.encoding["senses"][token, :SENSE_SIZE].astype(np.float32)
    return vector


def unit(vectors: Vector) -> Vector:
    scaled: Vector = vectors / (np.sqrt((vectors * vectors).sum(-1, keepdims=True)) + 1e-6)
    return scaled


def sense_chances(parse: Parse, word: Word) -> list[tuple[Sense, float]]:
    """By the encoder alone. A word in lower case is not taken for a name, unless it has no other sense."""
    senses = dictionary.senses(word.lemma, word.pos)
    if len(senses) < 2:
        return [(sense, 1.0) for sense in senses]
    logits = (sense_matrix(word.lemma, word.pos) @ parse.encoding["senses"][word.head].astype(np.float32)).tolist()
    scored = [*zip(senses, logits, strict=True)]
    if is_lower_case(parse, word):
        scored = [entry for entry in scored if not entry[0].is_name] or scored
    elif acronym := acronym_of(parse, word):
        scored = [entry for entry in scored if fits_acronym(entry[0], acronym)] or scored
    return [*zip((sense for sense, _ in scored), softmax([logit for _, logit in scored]), strict=True)]
