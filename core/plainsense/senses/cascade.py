"""The paper's own order of methods, without the encoder or the ranker: the first that has an answer decides."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from plainsense.lexicon import dictionary
from plainsense.senses.patterns import window_of
from plainsense.senses.tables import shipped_expert, shipped_patterns
from plainsense.senses.tagged import Use

METHODS = ("pattern", "word expert", "propagation")
LEAST_STRENGTH = 5.0  # A weaker pattern is right less often than the first sense.


def cascade(uses: Sequence[Use], methods: Collection[str] = METHODS) -> list[tuple[str, str]]:
    """For each of one document's words, in order: its WordNet key, and the method that gave it."""
    answers: dict[int, tuple[str, str]] = {}
    for at, use in enumerate(uses):
        if answer := _by_examples(_with_first_senses(use), methods):
            answers[at] = answer
    decided: dict[str, list[int]] = {}
    for at in answers if "propagation" in methods else ():
        decided.setdefault(uses[at].word.key, []).append(at)

    def by_default(at: int) -> tuple[str, str]:
        word = uses[at].word
        if others := decided.get(word.key):
            return answers[min(others, key=lambda other: abs(other - at))][0], "propagation"
        return dictionary.senses(word.lemma, word.pos)[0].label, "first sense"

    return [answers.get(at) or by_default(at) for at in range(len(uses))]


def _with_first_senses(use: Use) -> Use:
    return use._replace(tagged=replace(use.tagged, known_sense=use.tagged.first_sense))


def _by_examples(use: Use, methods: Collection[str]) -> tuple[str, str] | None:
    if "pattern" in methods and (table := shipped_patterns(use.word.key, "general")):
        for pattern in table.matches(window_of(use)):
            if pattern.strength >= LEAST_STRENGTH:
                return pattern.sense, "pattern"
    if "word expert" in methods and (expert := shipped_expert(use.word.key, "general")):
        votes = expert.votes(use)
        return max(votes, key=votes.__getitem__), "word expert"
    return None
