"""A linear part-of-speech tagger for the millions of words that sense tables are built from.

It is some fifty times as fast as the encoder, and keeps the tables independent of the encoder's version.
"""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher
from sklearn.linear_model import SGDClassifier

from plainsense.lexicon import dictionary
from plainsense.lexicon.lemmas import base_forms
from plainsense.syntax.sentences import Sentence
from training import treebanks
from training.folders import BUILD

_OFFSETS = (-2, -1, 0, 1, 2)
_HASHER = FeatureHasher(2**16, input_type="string", alternate_sign=False, dtype=np.float32)


def tag_all(sentences: Sequence[Sentence]) -> list[list[str]]:
    """Penn Treebank tags."""
    tags, weights = _model()
    types, around = _coded(sentences)
    best = []
    scores = [types @ part for part in np.split(weights, len(_OFFSETS))]
    for first in range(0, len(around), 100_000):
        columns = around[first : first + 100_000].T
        best += np.sum([part[column] for part, column in zip(scores, columns, strict=True)], 0).argmax(1).tolist()
    remaining = map(tags.__getitem__, best)
    return [list(islice(remaining, len(sentence.spans))) for sentence in sentences]


@cache
def _model() -> tuple[list[str], NDArray[np.float32]]:
    path = BUILD / "tagger.npz"
    if not path.exists():
        items = [item for path in treebanks.TRAINING for item in treebanks.read_treebank(path, adapt=True)]
        types, around = _coded([item.sentence for item in items])
        tags = [item.tags.get(token, "NN") for item in items for token in range(len(item.sentence.spans))]
        rows = sparse.hstack([types[column] for column in around.T], format="csr")
        model = SGDClassifier(alpha=8e-6, max_iter=5, tol=None, fit_intercept=False, average=True, random_state=0)
        model.fit(rows, tags)
        np.savez(path, tags=model.classes_, weights=np.ascontiguousarray(model.coef_.T, np.float32))
    with np.load(path) as saved:
        return saved["tags"].tolist(), saved["weights"]


def _coded(sentences: Sequence[Sentence]) -> tuple[Any, NDArray[np.int64]]:
    """The features of each distinct word, and for each token the distinct words around it."""
    numbers, codes = {"": 0}, [0, 0]
    for sentence in sentences:
        words = (sentence.text[start:end] if not code else "Code_" for start, end, code in sentence.spans)
        codes += [*(numbers.setdefault(word, len(numbers)) for word in words), 0, 0]
    stream = np.array(codes)
    return _HASHER.transform(map(_features, numbers)), stream[stream.nonzero()[0][:, None] + _OFFSETS]


def _features(word: str) -> list[str]:
    lower = word.lower().encode(errors="replace").decode()
    own = "".join(sorted(dictionary.parts_of_speech(lower)))
    inflected = [
        pos for pos in "nva" if any(pos in dictionary.parts_of_speech(form) for form in base_forms(lower, pos))
    ]
    counts = {pos: sum(sense.count for sense in dictionary.senses(lower, pos)) for pos in own} if len(own) > 1 else {}
    shape = f"{word[:1].isupper()} {word.isupper()} {word[:1].isdigit()} {word.isalpha()}"
    usual = max(counts, key=counts.__getitem__, default=own)
    return [
        *(f"={lower}", f"3{lower[-3:]}", f"2{lower[-2:]}", shape, f"usually {usual}"),
        *(f"{own} {inflected} {word[:1].isupper()}", f"{own} {inflected} {lower[-1:]}"),
    ]
