"""All the examples that bear on one project, and the search for a match among them (SENA, section 2.2)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from plainsense.examples.base import SHIPPED, Base, Dependency, shipped_base
from plainsense.examples.decisions import Decisions, subject_of
from plainsense.examples.dependencies import is_content_word
from plainsense.examples.interchangeable import interchangeables
from plainsense.examples.records import Record
from plainsense.lexicon.thesaurus import IS_A, similarity

_MOST_COMPARED = 30


class Match(NamedTuple):
    exact: Dependency | None
    similar: float  # the weights of the other examples, each times its similarity
    nearest: Dependency | None


class Knowledge:
    """Strongest first: `own` decisions, those and the named files' as `checked`, the shipped bases, the learned one."""

    def __init__(self, shipped: Iterable[str] = SHIPPED, learned: Base | None = None) -> None:
        self.own, self.checked = Decisions(), Decisions()
        self.shipped: Sequence[Base] = [shipped_base(name) for name in SHIPPED if name in shipped]
        self._readings: dict[str, dict[str, list[Record]]] = {}
        self._quieted: dict[str, set[tuple[str, frozenset[str]]]] = {}
        self.learn(learned or Base.of("learned", ()))

    def learn(self, learned: Base) -> None:
        self.learned = learned
        self.interchangeable = lru_cache(maxsize=10_000)(self._interchangeable)

    def prefer(self, annotator: str) -> None:
        """Let this person's own records come before other people's."""
        self.own.me = self.checked.me = annotator
        self._readings.clear()
        self._quieted.clear()

    def update(self, added: Sequence[Record], removed: Sequence[Record] = (), *, own: bool = True) -> None:
        for decisions in (self.own, self.checked) if own else (self.checked,):
            decisions.update(added, removed)
        for subject in {subject_of(record) for record in (*added, *removed)}:
            self._readings.pop(subject, None)
            self._quieted.pop(subject, None)

    def readings(self, head: str, link: str) -> list[Record]:
        """The checked examples in which a phrase with this link was given to this head, or refused to it."""
        return self._indexed(link).get(head, [])

    def phrases(self, link: str, modifier: str) -> list[Record]:
        """The checked examples of this very phrase, whatever its heads were."""
        return self._indexed(link).get(f"{link} {modifier}", [])

    def _indexed(self, link: str) -> dict[str, list[Record]]:
        if link not in self._readings:
            index = defaultdict(list)
            for record in self.checked.about(link):
                if (construction := record.construction) and construction.head:
                    for word in {construction.head, *construction.rivals, f"{link} {construction.modifier}"}:
                        index[word].append(record)
            self._readings[link] = index
        return self._readings[link]

    def is_quieted(self, link: str, modifier: str, heads: Iterable[str]) -> bool:
        """Whether a writer has passed the same construction elsewhere."""
        if link not in self._quieted:
            # A rewrite says that the old wording was not good enough, so it quiets nothing.
            passed = (each for each in self.checked.about(link) if each.clears_flag and each.origin == "quick-fix")
            self._quieted[link] = {
                (construction.modifier, frozenset(filter(None, (construction.head, *construction.rivals))))
                for record in passed
                if (construction := record.construction)
            }
        return (modifier, frozenset(heads)) in self._quieted[link]

    def similarity(self, word: str, other: str) -> float:
        """By synonyms and is-a links, or else by interchangeability."""
        return similarity(word, other) or self.interchangeable(word).get(other, 0.0)

    def match(self, base: Base, head: str, link: str, modifier: str) -> Match:
        """The exact match, and the best match among the examples that have the same head."""
        examples = base.under(head, link)
        others = dict.fromkeys([*islice(examples, _MOST_COMPARED), *self.interchangeable(modifier)] if examples else ())
        scores = {
            other: alike * examples[other].weight
            for other in others
            if other != modifier and other in examples and (alike := self.similarity(modifier, other))
        }
        nearest = examples[max(scores, key=scores.__getitem__)] if scores else None
        return Match(examples.get(modifier), sum(scores.values()), nearest)

    def _interchangeable(self, word: str) -> dict[str, float]:
        if self.learned.is_empty or not is_content_word(word):
            return {}
        values = interchangeables(word, [self.learned], [self.learned, *self.shipped])
        best = max(values.values(), default=1.0)
        return {other: IS_A * value / best for other, value in values.items()}
