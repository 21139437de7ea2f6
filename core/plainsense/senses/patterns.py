"""Patterns of local context (Mihalcea and Moldovan, section 3).

A pattern specifies some components of the words around its pivot, and leaves the rest open. The table holds each
example's window once, and a pattern is a bit mask over a window, so that all of a word's patterns are matched,
counted and checked for counter-examples in one comparison.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plainsense.lexicon import dictionary
from plainsense.senses.tagged import OPEN_CLASSES, Use, is_content

OFFSETS = (-2, -1, 1, 2)
_LEMMA, _CLASS, _SENSE, _HYPERNYM = (1 << bit for bit in range(4))
WIDTH = 4 * len(OFFSETS)
_HYPERNYMS = sum(_HYPERNYM << at for at in range(0, WIDTH, 4))
GENERATED_WEIGHT = 0.25
OPEN, UNSEEN = 0, 2**16 - 1  # the codes of an unspecified component in the table, and in a query
Window = tuple[str, ...]
"""For each offset: base form, word class, sense and hypernym; empty where unknown."""

_CLASS_NAMES = {
    **{name: dictionary.POS_NAMES[pos] for name, pos in OPEN_CLASSES.items()},
    "IN": "preposition",
    "DT": "determiner",
    "PR": "pronoun",
    "CD": "number",
    "NAME": "name",
    ".": "punctuation",
    "CC": "conjunction",
    "MD": "modal verb",
}
_BITS = (1 << np.arange(WIDTH)).astype(np.uint16)


class Example(NamedTuple):
    window: Window
    sense: str
    is_checked: bool = True  # A generated example supports a pattern, but cannot refute one.


class Pattern(NamedTuple):
    window: Window
    mask: int
    sense: str
    support: float  # its examples; a generated one counts for less
    strength: float  # of the strongest pattern that fits the same context and gives the same sense

    def text(self, lemma: str) -> str:
        """Such as "(any room) door"."""
        words = [_slot_text(self.window[at : at + 4], self.mask >> at & 15) for at in range(0, WIDTH, 4)]
        words.insert(len(OFFSETS) // 2, lemma)
        return " ".join(filter(None, words)).replace("_", " ")


def window_of(use: Use) -> Window:
    tagged, window = use.tagged, list[str]()
    for token in map(use.token, OFFSETS):
        if token is None:
            window += ".", ".", "", ""
        elif tagged.is_content(token):
            sense = tagged.known_sense(token)
            usual = sense or tagged.first_sense(token)
            window += tagged.lemmas[token], tagged.classes[token]
            window += sense.label if sense else "", _hypernym(usual.synset) if usual else ""
        else:
            window += tagged.lemmas[token], tagged.classes[token], "", ""
    return tuple(window)


@lru_cache(maxsize=20_000)
def _hypernym(synset: int | None) -> str:
    above = dictionary.synset(synset).hypernyms if synset else ()
    return f"{dictionary.synset(above[0]).words[0]}#{above[0]}" if above else ""


@dataclass(frozen=True, slots=True)
class PatternTable:
    """One word's examples. `code` gives the number that stands for a component, or `UNSEEN`."""

    senses: Sequence[str]
    rows: NDArray[np.uint16]  # a window, then twice the sense's place plus 1 if the example is checked
    code: Callable[[str], int]

    @classmethod
    def of(cls, examples: Iterable[Example], codes: dict[str, int] | None = None) -> "PatternTable":
        examples = list(examples)
        parts = {part for example in examples for part in example.window if part} if codes is None else ()
        known = codes or {part: code for code, part in enumerate(parts, 1)}
        senses = sorted({example.sense for example in examples})
        rows = [
            [*(known.get(part, OPEN) for part in window), 2 * senses.index(sense) + is_checked]
            for window, sense, is_checked in examples
        ]
        return cls(senses, np.array(sorted(rows), np.uint16).reshape(-1, WIDTH + 1), lambda x: known.get(x, UNSEEN))

    def matches(self, window: Window) -> list[Pattern]:
        """For each sense, a pattern that fits here and has no counter-example; strongest first."""
        anchors = _anchors(window)
        if not anchors:
            return []
        masks = (self.rows[:, :WIDTH] == np.array([*map(self.code, window)], np.uint16)) @ _BITS
        near = (masks & anchors).nonzero()[0]
        alike: dict[tuple[int, int], int] = defaultdict(int)
        for key in zip(masks[near].tolist(), self.rows[near, WIDTH].tolist(), strict=True):
            alike[key] += 1
        found: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for (mask, answer), count in alike.items():
            for shape in _shapes_within(mask, mask & anchors):
                found[shape][answer] += count
        supports: dict[int, dict[int, float]] = defaultdict(dict)
        for shape, answers in found.items():
            places = {answer // 2 for answer in answers if answer % 2} or {answer // 2 for answer in answers}
            if len(places) == 1:
                [place] = places
                supports[place][shape] = answers[2 * place + 1] + GENERATED_WEIGHT * answers[2 * place]
        patterns = (_plainest(window, self.senses[place], shapes) for place, shapes in supports.items())
        return sorted(patterns, key=lambda pattern: (-pattern.strength, pattern.sense))


def _plainest(window: Window, sense: str, supports: dict[int, float]) -> Pattern:
    """The one to show a writer. Strength goes by specified components, occurrences and length."""
    shape = max(supports, key=lambda shape: (supports[shape], -_specificity(shape) - (shape & _HYPERNYMS).bit_count()))
    strength = max(_specificity(shape) + 2 * math.log(support) for shape, support in supports.items())
    return Pattern(window, shape, sense, supports[shape], strength)


def _anchors(window: Window) -> int:
    """A pattern is meaningless unless it names a content word or its hypernym on the pivot's side of any mark, or a
    preposition beside the pivot."""
    anchors = 0
    for inner, outer in ((4, 0), (8, 12)):
        if window[inner + 1] == "IN":
            anchors |= _LEMMA << inner
        for at in (inner, outer):
            if window[inner + 1] not in (".", "CC") and _is_telling(*window[at : at + 2]):
                anchors |= (_LEMMA | _HYPERNYM) << at
    return anchors


def _is_telling(lemma: str, word_class: str) -> bool:
    return is_content(lemma, word_class) or (word_class == "NAME" and lemma != "CODE")


def _shapes() -> list[int]:
    word, kind = _LEMMA | _CLASS, _HYPERNYM | _CLASS
    sides = [(0, 0), *product((0, word, kind), (_CLASS, word)), (0, kind), (0, word | _SENSE)]
    return [a | b << 4 | c << 8 | d << 12 for (a, b), (d, c) in product(sides, sides)]


_SHAPES = _shapes()


@lru_cache(maxsize=5_000)
def _shapes_within(mask: int, anchors: int) -> list[int]:
    return [shape for shape in _SHAPES if shape & anchors and shape & mask == shape]


@cache
def _specificity(mask: int) -> float:
    slots = [mask >> at & 15 for at in range(0, WIDTH, 4)]
    # A hypernym says less than a base form, and length only breaks ties.
    return mask.bit_count() + sum(0.1 * bool(slot) - 0.5 * bool(slot & _HYPERNYM) for slot in slots)


def _slot_text(parts: Sequence[str], mask: int) -> str:
    lemma, name, _, hypernym = parts
    is_plain = lemma not in ("", "CODE", "NUMBER") and name != "."
    # "open the door" reads better than "open (determiner) door".
    if is_plain and (mask & _LEMMA or (mask and name in ("DT", "IN", "PO"))):
        return lemma
    if mask & _HYPERNYM:
        return f"({'any' if name == 'NN' else 'a way to'} {hypernym.partition('#')[0]})"
    return f"({_CLASS_NAMES.get(name, 'function word')})" if mask else ""
