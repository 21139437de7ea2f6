"""A parsed sentence. Tokens are indexes, relations are those of Universal Dependencies, and the root's head is -1."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from plainsense.syntax.encoder import Encoding
from plainsense.syntax.labels import POS, RELATIONS, TAGS
from plainsense.syntax.sentences import Sentence


@dataclass(frozen=True, eq=False)
class Tree:
    sentence: Sentence
    pos: list[str]
    tags: list[str]
    heads: list[int]
    relations: list[str]

    @cached_property
    def words(self) -> list[str]:
        return self.sentence.words

    @cached_property
    def lower(self) -> list[str]:
        return [word.lower() for word in self.words]

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.heads]
        for token, head in enumerate(self.heads):
            if head >= 0:
                children[head].append(token)
        return children

    def child(self, token: int, *relations: str) -> int | None:
        """The first with one of these relations."""
        return next((child for child in self.children[token] if self.relations[child] in relations), None)

    def ancestors(self, token: int) -> Iterator[int]:
        while (token := self.heads[token]) >= 0:
            yield token

    def subtree(self, token: int) -> list[int]:
        found = [token]
        for member in found:
            found += self.children[member]
        return sorted(found)

    def text(self, first: int, last: int) -> str:
        return self.sentence.text[slice(*self.sentence.extent(first, last))]


@dataclass(frozen=True, eq=False)
class Parse(Tree):
    """The encoder's tree, with all else that it says of the sentence."""

    encoding: Encoding

    @classmethod
    def of(cls, sentence: Sentence, encoding: Encoding) -> "Parse":
        heads = encoding["head"]
        relations = encoding["relations"][np.arange(len(heads)), heads + 1].tolist()
        return cls(
            sentence,
            [POS[index] for index in encoding["pos"].tolist()],
            [TAGS[index] for index in encoding["tags"].tolist()],
            heads.tolist(),
            [_relation(index, head) for index, head in zip(relations, heads.tolist(), strict=True)],
            encoding,
        )

    def head_probabilities(self, token: int) -> list[float]:
        """For each token of the sentence."""
        probabilities: list[float] = self.encoding["arcs"][token, 1:].tolist()
        return probabilities

    def reattached(self, token: int, head: int) -> "Parse":
        """Unchanged if that would not be a tree."""
        if head in (token, self.heads[token]) or token in self.ancestors(head):
            return self
        heads, relations = self.heads.copy(), self.relations.copy()
        heads[token], relations[token] = head, _relation(self.encoding["relations"][token, head + 1], head)
        return replace(self, heads=heads, relations=relations)


def _relation(index: int, head: int) -> str:
    if head < 0:
        return "root"
    return "dep" if RELATIONS[index] == "root" else RELATIONS[index]
