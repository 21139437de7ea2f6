"""What an annotator can label in a sentence: the head of a phrase, the reach of a conjunction, or a word's sense."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from plainsense.attachments.contests import Contest, phrase_contest, quoted
from plainsense.attachments.coordination import coordination_contest
from plainsense.attachments.flags import flag_of
from plainsense.attachments.ranking import rank
from plainsense.attachments.reader_model import Suspect
from plainsense.attachments.sites import Site, candidates, sites
from plainsense.engine.deciding import attachment_draft, sense_draft
from plainsense.engine.document import Document, Place
from plainsense.errors import PlainsenseError
from plainsense.examples.records import Key, Record, Topic, Verdict
from plainsense.lexicon.dictionary import POS_NAMES, Sense
from plainsense.senses.words import Word
from plainsense.syntax import labels
from plainsense.syntax.tree import Parse

KINDS = ("sense", "attachment", *labels.KINDS)
Value = Sense | int
"""A sense, or the token that is a head."""


class Option(NamedTuple):
    value: Value
    meaning: str
    probability: float


@dataclass(frozen=True, eq=False)
class _Item:
    """It keeps the engine's ranking once it is asked for, so make a new one after a decision."""

    document: Document
    place: Place
    parse: Parse


@dataclass(frozen=True, eq=False)
class WordItem(_Item):
    word: Word

    @property
    def topic(self) -> Topic:
        return "sense"

    @property
    def kind(self) -> str:
        return "sense"

    @property
    def tokens(self) -> tuple[int, ...]:
        """Those that stand for it in the editor. The first is its anchor."""
        return self.word.tokens

    @property
    def question(self) -> str:
        words = " ".join(self.parse.words[token] for token in self.tokens)
        return f"What does “{words}” ({POS_NAMES[self.word.pos]}) mean?"

    @property
    def is_ambiguous(self) -> bool:
        return len(self.unranked) > 1

    @cached_property
    def unranked(self) -> list[Option]:
        """In the dictionary's order."""
        return [Option(sense, sense.gloss, 0) for sense in self.document.project.senses.inventory(self.word)]

    @cached_property
    def ranked(self) -> list[Option]:
        choice = self.document.sense(self.place, self.parse, self.word)
        chances = {sense.id: chance for sense, chance in choice.senses}
        options = (each._replace(probability=chances.get(_id(each.value), 0)) for each in self.unranked)
        return sorted(options, key=lambda option: -option.probability)

    def draft(self, answer: Value | Verdict, *, is_blind: bool = False) -> Record:
        suggested = None if is_blind else self.ranked[0].value
        assert not isinstance(answer, int) and not isinstance(suggested, int)
        return sense_draft(self.document.name, self.place.sentence, self.word, answer, suggested, "annotation")


@dataclass(frozen=True, eq=False)
class PhraseItem(_Item):
    site: Site
    coordination: Contest | None = None

    @property
    def topic(self) -> Topic:
        return "attachment"

    @property
    def kind(self) -> str:
        return self.site.kind

    @property
    def tokens(self) -> tuple[int, ...]:
        return (self.site.anchor,)

    @property
    def question(self) -> str:
        moved = self.coordination.moved if self.coordination else (self.site.first, self.site.last)
        return f"What does “{quoted(self.parse, *moved)}” go with?"

    @property
    def is_ambiguous(self) -> bool:
        return len(self._heads) > 1

    @property
    def takes_any_head(self) -> bool:
        """A modifier's reach over two conjuncts has just two readings."""
        return self.coordination is None or self.coordination.form == "joined"

    @cached_property
    def unranked(self) -> list[Option]:
        """In the sentence's order."""
        return [Option(head, meaning, 0) for head, meaning in self._contest(self._heads).options]

    @cached_property
    def ranked(self) -> list[Option]:
        meanings = {option.value: option.meaning for option in self.unranked}
        return [Option(head, meanings[head], chance) for head, chance in self.chances.items()]

    @cached_property
    def chances(self) -> dict[int, float]:
        """By head, likeliest first."""
        knowledge = self.document.project.knowledge
        if self.coordination:
            flag = flag_of(Suspect(self.coordination, 0, 0), knowledge, self.document.name)
            return {reading.head: reading.probability for reading in flag.readings}
        return rank(self.parse, self.site, self._heads, knowledge).heads

    @property
    def other_heads(self) -> list[Option]:
        """Every word outside the phrase that the engine did not propose."""
        outside = (at for at in range(len(self.parse.words)) if at not in self._heads and self._can_be_head(at))
        return [Option(head, meaning, 0) for head, meaning in self._contest(outside).options if self._can_be_head(head)]

    def takes(self, head: int) -> bool:
        return head in self._heads or self._can_be_head(head)

    def draft(self, answer: Value | Verdict, *, is_blind: bool = False) -> Record:
        assert not isinstance(answer, Sense)
        if isinstance(answer, int) and not self.takes(answer):
            raise PlainsenseError(f"{self.question} Choose a word outside it, or one of the listed readings.")
        likeliest = [*self.chances][:2]
        contest = self._contest({answer, *likeliest} if isinstance(answer, int) else likeliest)
        return attachment_draft(self.document.name, contest, answer, None if is_blind else likeliest[0], "annotation")

    @cached_property
    def _heads(self) -> list[int]:
        return (
            [each.head for each in self.coordination.options]
            if self.coordination
            else candidates(self.parse, self.site)
        )

    def _can_be_head(self, token: int) -> bool:
        return (
            self.takes_any_head and self.parse.pos[token] != "PUNCT" and not self.site.first <= token <= self.site.last
        )

    def _contest(self, heads: Iterable[int]) -> Contest:
        if self.coordination and not self.takes_any_head:
            return self.coordination
        return phrase_contest(self.parse, self.site, [*heads], "joined" if self.coordination else "phrase")


Item = WordItem | PhraseItem


def items_in(document: Document, place: Place, parse: Parse, annotator: str | None = None) -> list[Item]:
    """In sentence order. With `annotator`, other people's corrections of compounds are left out."""
    words = (WordItem(document, place, parse, word) for word in document.words(parse, annotator))
    found: list[Item] = [*phrases_in(document, place, parse), *words]
    return sorted(found, key=lambda item: item.tokens[0])


def phrases_in(document: Document, place: Place, parse: Parse) -> list[PhraseItem]:
    """A decision is found by its anchor, so of phrases that open at one word the shortest stands for all."""
    by_length = sorted(sites(parse), key=lambda site: site.first - site.last)
    phrases = [PhraseItem(document, place, parse, site) for site in by_length]
    phrases += (PhraseItem(document, place, parse, each.site, each) for each in _coordinations(parse))
    return [*{item.site.anchor: item for item in phrases}.values()]


def key_of(item: Item) -> Key:
    sentence = item.place.sentence
    return sentence.text, item.topic, sentence.spans[item.tokens[0]].start


def decision_on(item: Item, annotator: str | None = None) -> Record | None:
    """With `annotator`, only that person's counts."""
    decisions = item.document.project.knowledge.own
    records = [each for each in decisions.at(*key_of(item)) if annotator in (None, each.annotator)]
    # A sense that was chosen before the compound was corrected is about another word.
    if isinstance(item, WordItem):
        records = [each for each in records if each.tokens_in(item.place.sentence) == item.tokens]
    return decisions.prevailing(records, item.document.name)


def _coordinations(parse: Parse) -> Iterator[Contest]:
    conjunctions = (at for at, relation in enumerate(parse.relations) if relation == "cc")
    return filter(None, (coordination_contest(parse, at) for at in conjunctions))


def _id(value: Value) -> str:
    return value.id if isinstance(value, Sense) else ""
