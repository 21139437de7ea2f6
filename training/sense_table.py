"""The trainable vector of each sense: it starts from the gloss, and shares what it learns with its relatives."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import tqdm

from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import Sense
from plainsense.syntax.encoder import SENSE_SIZE
from training.folders import BUILD
from training.precision import fast_arithmetic

GLOSS_READER = "sentence-transformers/all-MiniLM-L6-v2"
_LENGTH = 3.0


class SenseTable(nn.Module):
    """`known` holds vectors from earlier training; other senses start from their glosses."""

    def __init__(self, known: dict[int, NDArray[np.float32]]) -> None:
        super().__init__()
        senses = _ambiguous_senses()
        self.rows = {concept: row for row, concept in enumerate(sorted(senses))}
        fresh = _from_glosses(senses, known) if senses.keys() - known.keys() else {}
        self.start = torch.tensor(np.stack([(known if concept in known else fresh)[concept] for concept in self.rows]))
        shared: dict[int | str, int] = {}
        self._bags = [
            [(shared.setdefault(key, len(shared)), weight) for key, weight in _sharing(senses[concept])]
            for concept in self.rows
        ]
        self.offsets = nn.EmbeddingBag.from_pretrained(
            torch.zeros(len(shared), SENSE_SIZE), freeze=False, mode="sum", sparse=True
        )

    def forward(self, rows: list[int]) -> Tensor:
        bags = [self._bags[row] for row in rows]
        members, weights = zip(*(member for bag in bags for member in bag), strict=True)
        starts = torch.tensor([0, *map(len, bags[:-1])]).cumsum(0)
        return self.start[rows] + self.offsets(torch.tensor(members), starts, torch.tensor(weights))

    def folded(self) -> dict[int, NDArray[np.float32]]:
        with torch.no_grad():
            return dict(zip(self.rows, self(list(self.rows.values())).numpy(), strict=True))


def _ambiguous_senses() -> dict[int, Sense]:
    groups = (dictionary.senses(lemma, pos) for lemma, pos in dictionary.entries())
    return {sense.concept: sense for group in groups if len(group) > 1 for sense in group}


def _sharing(sense: Sense) -> list[tuple[int | str, float]]:
    if sense.synset is None:
        return [(sense.concept, 1.0), (f"{sense.field}.{sense.pos}", 0.5)]
    synset = dictionary.synset(sense.synset)
    parents = synset.hypernyms[:2]
    grandparents = [above for parent in parents for above in dictionary.synset(parent).hypernyms[:1]]
    relatives = synset.relatives[:8]
    return [
        (synset.id, 1.0),
        (synset.category, 0.3),
        *((parent, 0.6 / len(parents)) for parent in parents),
        *((above, 0.3 / len(grandparents)) for above in grandparents),
        *((relative, 0.5 / len(relatives) ** 0.5) for relative in relatives),
    ]


def _description(sense: Sense) -> str:
    if sense.synset is None:
        return f"{sense.lemma}: {sense.gloss}; {sense.examples[0]}".replace("_", " ")
    synset = dictionary.synset(sense.synset)
    parents = [dictionary.synset(parent).words[0] for parent in synset.hypernyms[:1]]
    words = ", ".join([*synset.words[:4], *parents])
    return "; ".join([f"{words}: {synset.gloss}", *synset.examples[:1]]).replace("_", " ")


def _from_glosses(senses: dict[int, Sense], known: dict[int, NDArray[np.float32]]) -> dict[int, NDArray[np.float32]]:
    read = dict(zip(senses, _read([_description(sense) for sense in senses.values()]), strict=True))
    rows = []
    for concept, sense in senses.items():
        synset = dictionary.synset(sense.synset) if sense.synset else None
        near = [read[other] for other in (*synset.hypernyms, *synset.relatives) if other in read] if synset else []
        rows.append(0.75 * read[concept] + 0.25 * np.mean(near or [read[concept]], axis=0))
    glosses = np.stack(rows) - np.mean(rows, axis=0)
    if trained := [concept for concept in senses if concept in known]:
        # New senses join the space that the trained ones have come to lie in.
        seen = glosses[[concept in known for concept in senses]]
        targets = np.stack([known[concept] for concept in trained])
        axes = np.linalg.solve(seen.T @ seen + 0.1 * np.eye(seen.shape[1]), seen.T @ targets)
    else:
        axes = np.linalg.eigh(np.cov(glosses.T)).eigenvectors[:, -SENSE_SIZE:]
    vectors = glosses @ axes
    vectors *= _LENGTH / np.linalg.norm(vectors, axis=1, keepdims=True)
    return dict(zip(senses, vectors.astype(np.float32), strict=True))


def _read(texts: list[str]) -> list[NDArray[np.float32]]:
    from transformers import AutoModel, AutoTokenizer

    saved = BUILD / "gloss-vectors.npz"
    vectors = {}
    if saved.exists():
        with np.load(saved) as arrays:
            vectors = dict(zip(arrays["texts"].tobytes().decode().split("\n"), arrays["vectors"], strict=True))
    missing = sorted(set(texts) - vectors.keys(), key=len)
    tokenizer, reader = AutoTokenizer.from_pretrained(GLOSS_READER), AutoModel.from_pretrained(GLOSS_READER)
    for first in tqdm(range(0, len(missing), 64), "Reading glosses", disable=None):
        batch = tokenizer(
            missing[first : first + 64], padding=True, truncation=True, max_length=48, return_tensors="pt"
        )
        with torch.no_grad(), fast_arithmetic():
            sums = (reader(**batch).last_hidden_state.float() * batch["attention_mask"][..., None]).sum(1)
        vectors.update(zip(missing[first : first + 64], nn.functional.normalize(sums).numpy(), strict=True))
    np.savez(saved, texts=np.frombuffer("\n".join(vectors).encode(), np.uint8), vectors=np.stack([*vectors.values()]))
    return [vectors[text] for text in texts]
