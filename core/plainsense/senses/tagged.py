"""A sentence as patterns and word experts read it: words, base forms, tags, and senses where they are known."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import Sense
from plainsense.lexicon.lemmas import UNIVERSAL_POS, lemma_of
from plainsense.senses.vectors import likeliest_sense
from plainsense.senses.words import Word
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse

OPEN_CLASSES = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_UNIVERSAL = {tag: UNIVERSAL_POS[pos] for tag, pos in OPEN_CLASSES.items()}
_AUXILIARIES = frozenset({"be", "have", "do", "not"})
_CLASSES = {"NNP": "NAME", "NNPS": "NAME", "TO": "IN", "RP": "IN", "PRP$": "DT"}


def word_class(tag: str) -> str:
    """A Penn Treebank tag without its inflection. All marks are one class."""
    return _CLASSES.get(tag) or (tag[:2] if tag[0].isalpha() else ".")


def is_content(lemma: str, word_class: str) -> bool:
    return word_class in OPEN_CLASSES and lemma not in _AUXILIARIES


@dataclass(frozen=True, slots=True, eq=False)
class Tagged:
    words: Sequence[str]
    lemmas: Sequence[str]
    tags: Sequence[str]
    classes: Sequence[str]
    known_sense: Callable[[int], Sense | None]

    @classmethod
    def of(
        cls, sentence: Sentence, tags: Sequence[str], known_sense: Callable[[int], Sense | None] = lambda token: None
    ) -> "Tagged":
        words = sentence.words
        tags = ["NNP" if span.code else tag for span, tag in zip(sentence.spans, tags, strict=True)]
        lemmas = [
            "CODE" if span.code else "NUMBER" if tag == "CD" else lemma_of(word, _UNIVERSAL.get(tag[:2], "X"), tag)
            for span, word, tag in zip(sentence.spans, words, tags, strict=True)
        ]
        return cls(words, lemmas, tags, [*map(word_class, tags)], known_sense)

    @classmethod
    def of_parse(cls, parse: Parse) -> "Tagged":
        """With the encoder's senses."""

        def sense(token: int) -> Sense | None:
            entry = tagged.lemmas[token], OPEN_CLASSES[tagged.classes[token]]
            return likeliest_sense(*entry, parse.encoding["senses"][token]) if dictionary.senses(*entry) else None

        tagged = cls.of(parse.sentence, parse.tags, sense)
        return tagged

    def first_sense(self, token: int) -> Sense | None:
        return next(iter(dictionary.senses(self.lemmas[token], OPEN_CLASSES[self.classes[token]])), None)

    def is_content(self, token: int) -> bool:
        return is_content(self.lemmas[token], self.classes[token])


class Use(NamedTuple):
    """One occurrence of a word."""

    tagged: Tagged
    word: Word

    def token(self, offset: int) -> int | None:
        """The token so far before or after the word. What a split phrasal verb encloses comes after it."""
        tokens = self.word.tokens
        is_split = tokens[-1] - tokens[0] >= len(tokens)
        at = tokens[0 if offset < 0 or is_split else -1] + offset
        return at if 0 <= at < len(self.tagged.words) else None
