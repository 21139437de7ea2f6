"""Choose a word's sense: a person's decision first, then the glossary, then the ranker over all the evidence."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from plainsense.examples.knowledge import Knowledge
from plainsense.examples.ranker import Evidence, Ranker, shipped_ranker
from plainsense.examples.records import Record
from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import Sense
from plainsense.lexicon.glossary import Glossary
from plainsense.senses.corrections import NO_SENSE, Corrections, Precedent
from plainsense.senses.definitions import Meaning, definition_evidence
from plainsense.senses.evidence import Question, Survey, combined, corrections, gather, is_bare
from plainsense.senses.vectors import sense_chances
from plainsense.senses.words import Word
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse

SURE = 0.75  # `training.sense_ranker` prints how often a hover is right above it.
_LEAST_CHANCE = 0.002  # In a full sentence, only a person's decision lifts a sense that the encoder gives less.
_TRUST = 0.9  # in a decision on a context that is as good as the same
_ENCODER, _GLOSSARY, _ONLY = (
    Evidence("encoder", 1),
    Evidence("glossary", 1),
    Evidence("dictionary", 1, "its only sense"),
)


@dataclass(frozen=True, slots=True)
class Context:
    """The document around a sentence."""

    name: str | None
    sentences: Sequence[Sentence]
    index: int


@dataclass(frozen=True, slots=True)
class Choice:
    word: Word
    senses: list[tuple[Sense, float]]  # the plausible ones, likeliest first; empty where a person said that none fits
    reason: Evidence
    record: Record | None = None  # a person's decision on this very word

    @property
    def is_sure(self) -> bool:
        return not self.senses or self.senses[0][1] >= SURE


class SenseChooser:
    def __init__(
        self, knowledge: Knowledge, glossary: Glossary, parse: Callable[[Sentence], Parse], ranker: Ranker | None = None
    ) -> None:
        self._knowledge, self._glossary, self._parse = knowledge, glossary, parse
        self._ranker = ranker or shipped_ranker("senses")
        self.corrections = Corrections(knowledge.checked, parse)
        self._surveys: deque[Survey] = deque(maxlen=3)
        self._meaning = lru_cache(maxsize=1_000)(partial(Meaning.of_definition, parse=parse))

    def inventory(self, word: Word) -> list[Sense]:
        """All that a person may choose from."""
        return [*self._glossary.senses(word.lemma, word.pos), *dictionary.senses(word.lemma, word.pos)]

    def study(self, records: Iterable[Record]) -> None:
        """Learn from new decisions in the background, so that the next `choose` need not wait. It changes no answer."""
        for key in {record.word for record in records if record.word}:
            self.corrections.study(key)

    def choose(self, parse: Parse, word: Word, context: Context) -> Choice:
        anchor = parse.sentence.spans[word.tokens[0]].start
        record = self._knowledge.own.final(parse.sentence.text, "sense", anchor, context.name)
        if record and record.answer:
            id = record.answer.sense
            chosen = [(sense, 1.0) for sense in self.inventory(word) if id in (sense.id, sense.label)]
            if chosen or record.verdict == "no-sense":
                return Choice(word, chosen, Evidence("decision", 1), record)
        return self.answer(self.question(parse, word, context))

    def question(self, parse: Parse, word: Word, context: Context) -> Question:
        lessons = self.corrections.about(word.key)
        if own := self._glossary.senses(word.lemma, word.pos):
            chances = [(sense, 1 / len(own)) for sense in own]
        else:
            least = 0 if is_bare(parse) else _LEAST_CHANCE
            chances = [entry for entry in sense_chances(parse, word) if entry[1] >= least]
        by_id, senses = {sense.id: chance for sense, chance in chances}, [sense for sense, _ in chances]
        if lessons and not own:
            taught = [s for s in self.inventory(word) if s.label in lessons.patterns.senses and s.id not in by_id]
            by_id, senses = by_id | {sense.id: 0.0 for sense in taught}, senses + taught
        return Question(parse, word, by_id, senses, self._survey(context), context.index, self._knowledge, lessons)

    def evidence(self, question: Question) -> list[list[Evidence]]:
        """For each of the question's senses."""
        if question.senses[0].inventory != "glossary":
            return gather(question)
        parse, used = question.parse, Meaning.of(question.parse, question.word)
        first = ([*definition_evidence(each, self._meaning(each), used, parse.sentence)] for each in question.senses)
        return combined(question, first, [corrections])

    def answer(self, question: Question) -> Choice:
        word, senses = question.word, question.senses
        plain = _GLOSSARY if senses and senses[0].inventory == "glossary" else _ENCODER
        if len(senses) < 2:
            is_only = plain is _ENCODER and len(dictionary.senses(word.lemma, word.pos)) == 1
            chances = {sense.id: question.chances[sense.id] for sense in senses}
            choice = Choice(word, merged(senses, chances), _ONLY if is_only else plain)
        else:
            evidence = self.evidence(question)
            chances = dict(zip(question.chances, self._ranker.probabilities(evidence), strict=True))
            ranked = merged(senses, chances)
            choice = Choice(word, ranked, self._reason(question, ranked, evidence) or plain)
        if question.lessons and senses:
            return self._following(question.lessons.precedent(question.parse, question.use), choice, chances)
        return choice

    def _reason(
        self, question: Question, ranked: list[tuple[Sense, float]], evidence: list[list[Evidence]]
    ) -> Evidence | None:
        """The source that settled what the encoder left open, or that overturned it."""
        if len(ranked) < 2 or question.chances[ranked[0][0].id] >= SURE:
            return None
        by_id = dict(zip(question.chances, evidence, strict=True))
        winner, runner_up = (
            [e for e in by_id[sense.id] if not e.source.startswith("encoder")] for sense, _ in ranked[:2]
        )
        reason = self._ranker.decider(winner, runner_up)
        return reason if reason.weight > 0.3 and reason.example else None

    def _following(self, precedent: Precedent, choice: Choice, chances: dict[str, float]) -> Choice:
        """A decision on a similar context outweighs every shipped source, by as much as it is similar."""
        lesson, inventory, share = precedent.lesson, self.inventory(choice.word), _TRUST * precedent.closeness
        taught = next((sense for sense in inventory if sense.label == lesson.sense), None)
        terms = {sense.id for sense in inventory if sense.inventory == "glossary"}
        # A decision that was made before the glossary had the term does not hold against it.
        is_outdated = terms and terms.isdisjoint((lesson.sense, lesson.suggested))
        if not share or is_outdated or not (taught or lesson.sense == NO_SENSE):
            return choice
        chances = {id: (1 - share) * chance for id, chance in chances.items()}
        if taught:
            chances[taught.id] = chances.get(taught.id, 0) + share
        ranked = merged([sense for sense in inventory if sense.id in chances], chances)
        if share < 0.5 and ranked[0][0] == choice.senses[0][0]:
            return Choice(choice.word, ranked, choice.reason)
        example = lesson.excerpt if taught else f"no sense fitted {lesson.excerpt}"
        return Choice(choice.word, ranked, Evidence("project examples", share, example))

    def _survey(self, context: Context) -> Survey:
        survey = next((each for each in tuple(self._surveys) if each.sentences is context.sentences), None)
        if survey is None:
            survey = Survey(context.sentences, self._parse)
            self._surveys.appendleft(survey)
        return survey


def merged(senses: Sequence[Sense], chances: dict[str, float]) -> list[tuple[Sense, float]]:
    """Senses that a reader could not tell apart are one: the likeliest speaks for them, with their total."""
    if len(senses) == 1:
        return [(senses[0], chances[senses[0].id])]
    groups: dict[str, tuple[Sense, float]] = {}
    for sense in sorted(senses, key=lambda sense: -chances[sense.id]):
        leader = dictionary.leader(sense.id)
        speaker, total = groups.get(leader, (sense, 0.0))
        groups[leader] = speaker, min(total + chances[sense.id], 1.0)
    return sorted(groups.values(), key=lambda entry: -entry[1])
