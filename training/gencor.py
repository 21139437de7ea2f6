"""Generate a sense-tagged corpus from raw text, after Mihalcea and Moldovan's GenCor.

Two heuristics tag a word. It stands next to a word with which the checked examples only ever show it in one sense
(a seed); or it replaces a synonym that has no other sense. The rest of each new context gives new patterns.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from plainsense.lexicon import dictionary
from plainsense.senses.tagged import OPEN_CLASSES, Tagged, Use
from plainsense.senses.words import Word

MOST_FROM_A_SEED, MOST_FROM_A_RELATIVE = 24, 14
Seed = tuple[str, int, str]
"""A word's key, the side that its partner stands on, and the partner's base form."""


def generate(checked: Iterable[tuple[Use, str]], raw: Iterable[Tagged]) -> Iterator[tuple[Use, str]]:
    """Uses with their senses' labels."""
    met: dict[Seed, set[str]] = defaultdict(set)
    for use, sense in checked:
        for seed in _seeds(use):
            met[seed].add(sense)
    seeds = {seed: senses.pop() for seed, senses in met.items() if len(senses) == 1}
    seeded, relatives, used = {seed[0] for seed in seeds}, _relatives(), Counter[object]()
    for tagged in raw:
        for token, name in enumerate(tagged.classes):
            if name not in OPEN_CLASSES:
                continue
            word = Word((token,), tagged.lemmas[token], OPEN_CLASSES[name])
            if word.key in seeded:
                found = [seed for seed in _seeds(Use(tagged, word)) if seed in seeds]
                if len({seeds[seed] for seed in found}) == 1 and used[found[0]] < MOST_FROM_A_SEED:
                    used[found[0]] += 1
                    yield Use(tagged, word), seeds[found[0]]
            elif word.key in relatives and used[word.key] < MOST_FROM_A_RELATIVE:
                used[word.key] += 1
                yield from ((Use(tagged, word._replace(lemma=lemma)), sense) for lemma, sense in relatives[word.key])


def _seeds(use: Use) -> Iterator[Seed]:
    """A partner is a content word, with at most a determiner between. A noun goes with any; the others with nouns."""
    classes = use.tagged.classes
    for side in (-1, 1):
        token = use.token(side)
        if token is not None and classes[token] == "DT":
            token = use.token(2 * side)
        if token is not None and use.tagged.is_content(token) and (use.word.pos == "n" or classes[token] == "NN"):
            yield use.word.key, side, use.tagged.lemmas[token]


def _relatives() -> dict[str, list[tuple[str, str]]]:
    """For a word with one sense, its ambiguous synonyms, each with the sense that they share."""
    relatives: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for lemma, pos in dictionary.entries():
        if lemma.isalpha() and len(senses := dictionary.senses(lemma, pos)) == 1 and (id := senses[0].synset):
            for synonym in dictionary.synset(id).words:
                if synonym.islower() and len(others := dictionary.senses(synonym, pos)) > 1:
                    relatives[f"{lemma}.{pos}"] += ((synonym, sense.label) for sense in others if sense.synset == id)
    return relatives
