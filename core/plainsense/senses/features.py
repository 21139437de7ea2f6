"""The pool of features that a word expert selects from (Mihalcea and Moldovan, section 4)."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from plainsense.senses.tagged import Use

_REACH = 8


class Feature(NamedTuple):
    description: str
    values: Callable[[Use], Iterable[str]]
    is_bag: bool = False  # of any number of values, from anywhere in the context


def _lemma(use: Use, offset: int) -> str:
    return "" if (token := use.token(offset)) is None else use.tagged.lemmas[token]


def _class(use: Use, offset: int) -> str:
    return "" if (token := use.token(offset)) is None else use.tagged.classes[token]


def _neighbours(offsets: tuple[int, ...], use: Use) -> list[str]:
    return [f"{offset} {part(use, offset)}" for offset in offsets for part in (_lemma, _class)]


def _collocations(use: Use) -> list[str]:
    return [f"{a} {_lemma(use, a)} {_lemma(use, b)}" for a, b in ((-2, -1), (-1, 1), (1, 2))]


def _keywords(use: Use) -> list[str]:
    tagged = use.tagged
    return [
        lemma
        for token, lemma in enumerate(tagged.lemmas)
        if (tagged.is_content(token) or tagged.classes[token] == "NAME") and token not in use.word.tokens
    ]


def _bigrams(use: Use) -> list[str]:
    words = [lemma if lemma.isalpha() else "" for lemma in use.tagged.lemmas]
    return [f"{first} {second}" for first, second in pairwise(words) if first and second]


def _names(use: Use) -> list[str]:
    found = ((offset, _class(use, offset)) for offset in range(-3, 4) if offset)
    return [f"{offset > 0} {name}" for offset, name in found if name in ("NAME", "CD", "PR")]


def _nearest(name: str, step: int, use: Use) -> list[str]:
    offsets = range(step, step * _REACH, step)
    return next(([_lemma(use, offset)] for offset in offsets if _class(use, offset) == name), [])


def _phrase_head(use: Use) -> list[str]:
    """The last noun of the noun phrase that the word stands in, or that follows it."""
    head = "itself"
    for offset in range(1, _REACH):
        name = _class(use, offset)
        if name in ("NN", "NAME"):
            head = _lemma(use, offset)
        elif head != "itself" or name not in (("JJ", "DT", "CD") if use.word.pos != "n" else ()):
            break
    return [head]


POOL = {
    "CW": Feature("the word as it is written", lambda use: [use.tagged.words[use.word.head]]),
    "CP": Feature("its part of speech", lambda use: [use.tagged.tags[use.word.head]]),
    "CF-1": Feature("the word before", partial(_neighbours, (-1,))),
    "CF+1": Feature("the word after", partial(_neighbours, (1,))),
    "CF2": Feature("the words two places away", partial(_neighbours, (-2, 2))),
    "CF3": Feature("the words three places away", partial(_neighbours, (-3, 3))),
    "COL": Feature("collocations", _collocations),
    "SK": Feature("keywords in the context", _keywords, is_bag=True),
    "B": Feature("word pairs in the context", _bigrams, is_bag=True),
    "NE": Feature("names, numbers and pronouns nearby", _names),
    "NB": Feature("the noun before", partial(_nearest, "NN", -1)),
    "NA": Feature("the noun after", partial(_nearest, "NN", 1)),
    "HNP": Feature("the head of the noun phrase", _phrase_head),
    "VB": Feature("the verb before", partial(_nearest, "VB", -1)),
    "VA": Feature("the verb after", partial(_nearest, "VB", 1)),
    "PB": Feature("the preposition before", partial(_nearest, "IN", -1)),
    "PA": Feature("the preposition after", partial(_nearest, "IN", 1)),
}
VECTOR = "VEC"


def description(feature: str) -> str:
    return "the encoder's reading of the word" if feature == VECTOR else POOL[feature].description
