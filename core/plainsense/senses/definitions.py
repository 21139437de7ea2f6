"""Tell a glossary term's senses apart by their definitions, which the encoder reads like any other sentence."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from plainsense.examples.ranker import Evidence
from plainsense.lexicon.dictionary import Sense
from plainsense.senses.tables import stem_statistics
from plainsense.senses.topic import signature, stems
from plainsense.senses.vectors import Vector, unit, word_vector
from plainsense.senses.words import Word
from plainsense.syntax.encoder import SENSE_SIZE
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse

_FRAMES = {"n": ("The ", " is "), "v": ("To ", " is to "), "a": ("It is ", ", that is, "), "r": ("It goes ", ", ")}
_LONGEST = 60  # tokens of a definition


class Meaning(NamedTuple):
    """Unit vectors."""

    term: Vector
    words: Vector  # a row for each of the other content words

    @classmethod
    def of(cls, parse: Parse, word: Word) -> "Meaning":
        content = [pos in ("NOUN", "VERB", "ADJ") and at not in word.tokens for at, pos in enumerate(parse.pos)]
        words = parse.encoding["senses"][content, :SENSE_SIZE].astype(np.float32)
        return cls(unit(word_vector(parse, word.head)), unit(words))

    @classmethod
    def of_definition(cls, sense: Sense, parse: Callable[[Sentence], Parse]) -> "Meaning":
        before, after = _FRAMES[sense.pos]
        term = sense.lemma.replace("_", " ")
        gloss = " ".join(sense.gloss.split()).removeprefix("to ").removeprefix("To ").rstrip(".")
        whole = Sentence.of(f"{before}{term}{after}{gloss[:1].lower()}{gloss[1:]}.")
        sentence = Sentence(whole.text, whole.spans[:_LONGEST])
        tokens = sentence.covering(len(before), len(before) + len(term))
        return cls.of(parse(sentence), Word(tuple(tokens) or (0,), sense.lemma, sense.pos))

    @property
    def gist(self) -> Vector:
        return unit(self.words.sum(0))


def definition_evidence(sense: Sense, defined: Meaning, used: Meaning, sentence: Sentence) -> Iterator[Evidence]:
    example = "its definition fits the sentence best"
    yield Evidence("glossary:term", 10 * float(used.term @ defined.term), example)
    yield Evidence("glossary:gist", 10 * float(used.gist @ defined.gist), example)
    yield Evidence("glossary:term and gist", 10 * float(used.term @ defined.gist), example)
    yield Evidence("glossary:kindred word", 10 * float((used.words @ defined.words.T).max(initial=0)), example)
    words = signature(sense)
    if shared := sorted(words.keys() & stems(sentence.text)):
        weights = (stem_statistics(shared)["rarity"].astype(np.float32) - 6).clip(0)
        if weights.any():
            example = f"its entry mentions “{words[shared[weights.argmax()]]}”"
            yield Evidence("glossary:shared words", math.log1p(weights.sum()), example)
