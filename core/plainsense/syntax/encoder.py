"""Run the network on a sentence."""

import os
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plainsense.data import MODEL
from plainsense.syntax.labels import KINDS
from plainsense.syntax.sentences import Sentence

INPUTS = ["ids", "shapes", "firsts"]
OUTPUTS = ["pos", "tags", "arcs", "relations", "senses", "flags", "pointers"]
MOST_TOKENS = 250
SENSE_SIZE = 192
PRIORS = 4
Encoding = NDArray[np.void]


@cache
def layout(size: int) -> np.dtype[np.void]:
    """What is kept for each word of a sentence of this size. An encoding is a row of these, cached as its bytes."""
    return np.dtype(
        [
            ("pos", np.uint8),
            ("tags", np.uint8),
            ("head", np.int16),  # in the best tree; -1 for the root
            ("flags", np.float32, 2 + len(KINDS)),  # logits: it opens an ambiguous phrase, a grave one, of each kind
            ("senses", np.float16, SENSE_SIZE + PRIORS),
            ("arcs", np.float16, size + 1),  # the probability of each head, the root first
            ("relations", np.uint8, size + 1),  # the relation that it would have to each head
            ("pointers", np.uint8, (4, size)),  # in 255ths: that phrase's two heads, first word and last word
        ],
        align=True,
    )


class Encoder:
    """Safe to call from several threads. Each call takes one sentence, because int8 scales depend on the batch."""

    def __init__(self) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        from plainsense.syntax.pieces import Vocabulary

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # Every sentence has another length.
        options.enable_cpu_mem_arena = False  # It would keep the memory of the longest sentence for good.
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            MODEL / "encoder.onnx",
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # The fused operator is slower than its parts.
        )
        self._vocabulary = Vocabulary(MODEL / "vocab.txt")

    def encode(self, sentence: Sentence) -> Encoding:
        inputs = zip(INPUTS, self._vocabulary.pieces(sentence), strict=True)
        results = self._session.run(OUTPUTS, {name: np.array(values, np.int64) for name, values in inputs})
        outputs = dict(zip(OUTPUTS, results, strict=True))
        outputs["pointers"] = outputs["pointers"].transpose(1, 0, 2) * 255 + 0.5
        outputs["head"] = best_tree(outputs["arcs"])
        encoding = np.zeros(len(sentence.spans), layout(len(sentence.spans)))
        for name, values in outputs.items():
            encoding[name] = values
        return encoding


def best_tree(arcs: NDArray[Any]) -> list[int]:
    """The likeliest heads that make a tree with one root."""
    best = arcs.argmax(1)
    ancestors = np.concatenate([[0], best])
    for _ in range(len(best).bit_length()):
        ancestors = ancestors[ancestors]
    if not ancestors.any() and np.count_nonzero(best == 0) == 1:
        return list(best - 1)
    from ufal.chu_liu_edmonds import chu_liu_edmonds

    scores = np.log(np.vstack([arcs[:1], arcs]).astype(np.float64) + 1e-30)
    scores[:, 0] -= 1e5  # A tree cannot do without one arc from the root, and will not pay for a second.
    np.fill_diagonal(scores, np.nan)
    return [head - 1 for head in chu_liu_edmonds(scores)[0][1:]]
