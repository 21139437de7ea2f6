"""How alike two words are, by WordNet's synonyms and is-a links. Words are written as `disk.n`."""

from functools import lru_cache
from typing import NamedTuple

from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import Synset

SYNONYM, IS_A, SIBLING = 0.8, 0.5, 0.3
_SENSES = 3


class _Kin(NamedTuple):
    synsets: frozenset[int]
    parents: frozenset[int]


def usual_synsets(word: str) -> list[Synset]:
    """Its first few senses; those that have a technical gloss come first."""
    lemma, _, pos = word.rpartition(".")
    senses = sorted(dictionary.senses(lemma, pos), key=lambda sense: sense.inventory != "technical")
    return [dictionary.synset(sense.synset) for sense in senses[: 2 * _SENSES] if sense.synset][:_SENSES]


@lru_cache(maxsize=20_000)
def _kin(word: str) -> _Kin:
    synsets = usual_synsets(word)
    return _Kin(frozenset(each.id for each in synsets), frozenset(id for each in synsets for id in each.hypernyms))


@lru_cache(maxsize=20_000)
def category(word: str) -> str:
    """WordNet's class of its usual sense, such as "noun.time"."""
    return next((synset.category for synset in usual_synsets(word)), "")


def similarity(word: str, other: str) -> float:
    if word == other:
        return 1.0
    one, two = _kin(word), _kin(other)
    if not one.synsets.isdisjoint(two.synsets):
        return SYNONYM
    if not (one.synsets.isdisjoint(two.parents) and two.synsets.isdisjoint(one.parents)):
        return IS_A
    return 0.0 if one.parents.isdisjoint(two.parents) else SIBLING
