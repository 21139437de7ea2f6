"""A training sentence, with whichever labels it has."""

from dataclasses import dataclass, field

from plainsense.syntax.sentences import Sentence


@dataclass(frozen=True, slots=True)
class SenseLabel:
    tokens: tuple[int, ...]
    lemma: str
    pos: str
    right: tuple[str, ...]  # sense ids or WordNet keys; any of them counts
    name: str = ""  # the instance's id in a published test set


@dataclass(frozen=True, slots=True)
class FlagLabel:
    anchor: int  # the word that opens the phrase, or the conjunction
    kind: str
    heads: tuple[int, ...]  # the two competing words in sentence order; empty where they are not known
    first: int
    last: int
    agreement: float  # the share of labellers who marked it
    grave: float  # the share of those who gave grade 2


@dataclass(frozen=True, slots=True)
class Rating:
    """A verdict on one phrase that the engine suspected."""

    share: float  # of editors who would mark it
    pointed: tuple[int, ...]  # as far as they are known: its two heads in sentence order, its first word, its last


@dataclass(slots=True)
class Item:
    """Labels are keyed by token index, and -1 is the root. `flags` is None where nobody looked for ambiguity."""

    sentence: Sentence
    document: str = ""
    pos: dict[int, str] = field(default_factory=dict)
    tags: dict[int, str] = field(default_factory=dict)
    heads: dict[int, int] = field(default_factory=dict)
    head_weights: dict[int, float] = field(default_factory=dict)  # 1 where absent
    relations: dict[int, str] = field(default_factory=dict)
    senses: list[SenseLabel] = field(default_factory=list)
    flags: list[FlagLabel] | None = None
    ratings: dict[int, Rating] = field(default_factory=dict)  # by the word that opens the phrase
