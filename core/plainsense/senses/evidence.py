"""What each source of knowledge says of a word's senses. To add a source, write a function and list it in `SOURCES`."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from plainsense.examples.base import Base, Dependency
from plainsense.examples.dependencies import link_of, modifier_token, word_at
from plainsense.examples.knowledge import Knowledge
from plainsense.examples.ranker import Evidence
from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import Sense
from plainsense.senses.corrections import Lessons, excerpt
from plainsense.senses.features import description
from plainsense.senses.patterns import window_of
from plainsense.senses.propagation import Concordance
from plainsense.senses.tables import shipped_expert, shipped_patterns
from plainsense.senses.tagged import Tagged, Use
from plainsense.senses.topic import Topic
from plainsense.senses.vectors import sense_chances
from plainsense.senses.words import Word
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse

Found = Iterator[tuple[str, Evidence]]
"""Evidence, each with the label of the sense that it supports."""


class Survey:
    """What is known of one version of a document. Each part is computed when it is first needed."""

    def __init__(self, sentences: Sequence[Sentence], parse: Callable[[Sentence], Parse]) -> None:
        self.sentences, self.concordance = sentences, Concordance(sentences, parse)
        self._standing: dict[str, tuple[Evidence, ...]] = {}

    @cached_property
    def topic(self) -> Topic:
        return Topic.of(self.sentences)

    def standing(self, sense: Sense) -> tuple[Evidence, ...]:
        """The evidence that is the same for every use of a sense in this document."""
        if sense.id not in self._standing:
            example = "WordNet lists it first" * (sense.rank == 1)
            first = Evidence(f"first sense:{self.topic.domain}", sense.rank == 1, example)
            self._standing[sense.id] = first, *self.topic.evidence(sense)
        return self._standing[sense.id]


@dataclass(frozen=True)
class Question:
    parse: Parse
    word: Word
    chances: dict[str, float]  # by id, what the encoder alone gives each candidate
    senses: Sequence[Sense]
    survey: Survey
    index: int
    knowledge: Knowledge
    lessons: Lessons | None

    @cached_property
    def use(self) -> Use:
        return Use(_tagged(self.parse), self.word)


_tagged = lru_cache(maxsize=2)(Tagged.of_parse)


def patterns(question: Question) -> Found:
    domain = question.survey.topic.domain
    if table := shipped_patterns(question.word.key, domain):
        for pattern in table.matches(window_of(question.use)):
            example = f"“{pattern.text(question.word.lemma)}”"
            yield pattern.sense, Evidence(f"pattern:{domain}", 1, example)
            yield pattern.sense, Evidence(f"pattern:{domain} strength", pattern.strength / 4, example)


def expert(question: Question) -> Found:
    domain = question.survey.topic.domain
    if found := shipped_expert(question.word.key, domain):
        alike = f", compared by {description(found.features[0])}" if found.features else ""
        for sense, share in found.votes(question.use).items():
            yield sense, Evidence(f"word expert:{domain}", share, f"labelled uses of this word{alike}")


def propagation(question: Question) -> Found:
    word, survey = question.word, question.survey
    for order, (parse, other) in enumerate(survey.concordance.neighbours(question.parse, word, question.index)):
        # Where a person overruled the encoder, its reading says nothing; the decision teaches by itself.
        if not any(record.word == word.key for record in question.knowledge.checked.on(parse.sentence.text)):
            source, example = f"nearby use:{survey.topic.domain} {order + 1}", excerpt(parse, other)
            for sense, chance in sense_chances(parse, other):
                if chance > 0.05:
                    yield sense.label, Evidence(source, chance, example)


def dependencies(question: Question) -> Found:
    """SENA's examples (Uramoto, section 2.2) carry the senses of both their words.

    Those of a project's learned base are the encoder's own guesses, so they add nothing.
    """
    parse, head, knowledge = question.parse, question.word.head, question.knowledge
    if len(question.word.tokens) > 1:
        return
    labels = {sense.id: sense.label for sense in question.senses}
    for token in (head, *parse.children[head]):
        if parse.heads[token] >= 0 and (link := link_of(parse, token)):
            words = word_at(parse, parse.heads[token]), link, word_at(parse, modifier_token(parse, token))
            for base in knowledge.shipped:
                if not base.is_empty and (found := _find(base, *words)):
                    id = found.modifier_sense if token == head else found.head_sense
                    source = f"{base.name} examples:{question.survey.topic.domain}"
                    yield labels.get(id, id), Evidence(source, math.log1p(found.weight), f"“{found}”")


@lru_cache(maxsize=10_000)
def _find(base: Base, head: str, link: str, modifier: str) -> Dependency | None:
    return base.find(head, link, modifier)


def corrections(question: Question) -> Found:
    if question.lessons:
        yield from question.lessons.evidence(question.parse, question.use)


SOURCES = (patterns, expert, propagation, dependencies, corrections)
BEYOND_DOUBT = 0.9  # The shipped examples seldom overturn the encoder here, so they are not looked up.


@lru_cache(maxsize=2)
def is_bare(parse: Parse) -> bool:
    """In a heading or a short step the encoder has little to go by, however sure it is, so the document counts more."""
    return sum(pos in ("NOUN", "PROPN", "VERB", "ADJ") for pos in parse.pos) <= 2


def gather(question: Question) -> list[list[Evidence]]:
    """For each of the question's senses."""
    totals: dict[str, float] = defaultdict(float)
    for id, chance in question.chances.items():
        totals[dictionary.leader(id)] += chance
    is_short = is_bare(question.parse)
    is_clear = not is_short and max(totals.values()) >= BEYOND_DOUBT
    source = f"encoder:{question.survey.topic.domain}{', clear' * is_clear}{', bare' * is_short}"
    first = [[Evidence(source, math.log(question.chances[sense.id] + 1e-4))] for sense in question.senses]
    for own, sense in zip(first, question.senses, strict=True) if is_short else ():
        own += (item._replace(source=f"{item.source}, bare") for item in question.survey.standing(sense)[1:])
    return combined(question, first, [corrections] if is_clear else SOURCES)


def combined(
    question: Question, first: Iterable[list[Evidence]], sources: Iterable[Callable[[Question], Found]]
) -> list[list[Evidence]]:
    evidence = {
        sense.label: [*own, *question.survey.standing(sense)] for sense, own in zip(question.senses, first, strict=True)
    }
    for source in sources:
        for label, item in source(question):
            if label in evidence:
                evidence[label].append(item)
    return [*evidence.values()]
