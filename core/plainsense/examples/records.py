"""The record of one decision. This format is a promise: docs/stored-formats.md specifies it."""

import uuid
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

import msgspec

from plainsense.syntax import tokens
from plainsense.syntax.sentences import Sentence

VERSION = 1
Offset = Annotated[int, msgspec.Meta(ge=0)]
Span = tuple[Offset, Offset]
Verdict = Literal[
    "reading", "clear", "ambiguous", "no-head", "sense", "no-sense", "compound", "separate", "note", "tokens"
]
Origin = Literal["quick-fix", "rewrite", "annotation", "import"]
Topic = Literal["attachment", "sense", "span", "note", "tokens"]
Key = tuple[str, Topic, int]
"""What a decision is about: the sentence, the topic, and where its anchor starts."""
_TOPICS: dict[Verdict | None, Topic] = {
    "sense": "sense",
    "no-sense": "sense",
    "compound": "span",
    "separate": "span",
    "note": "note",
    "tokens": "tokens",
}


class Answer(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    verdict: Verdict
    head: Span | None = None  # for a reading: the word that the phrase goes with
    sense: str | None = None  # for a sense: its id
    meaning: str = ""  # the answer in words, as it was shown
    also: tuple[str, ...] = ()  # further senses that an imported key accepts


class Node(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What an imported corpus says of one token, as in CoNLL-U. Empty where it says nothing."""

    lemma: str = ""
    pos: str = ""
    tag: str = ""
    features: str = ""
    head: Offset | None = None  # from 1, and 0 for the root
    relation: str = ""


class Construction(msgspec.Struct, frozen=True, gc=False):
    """The phrase as base forms (`cover.n`), so that a record teaches without being parsed again."""

    link: str
    modifier: str
    head: str | None  # the one chosen
    rivals: tuple[str, ...]


class Record(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    version: int
    id: str
    annotator: str
    time: str
    kind: Verdict | Literal["adjudication", "retraction"]
    origin: Origin
    document: str | None = None
    sentence: str = ""
    code: tuple[Span, ...] = ()  # the parts of the sentence that are inline code
    anchor: Span | None = None  # the word that opens the phrase, the conjunction, or the (first) word
    spans: tuple[Span, ...] = ()  # the phrase, the words that have the sense, or all of the tokens
    answer: Answer | None = None
    suggested: Answer | None = None
    word: str | None = None  # for a sense: the lemma and part of speech, as `driver.n`
    construction: Construction | None = None
    note: str = ""
    nodes: tuple[Node, ...] = ()  # for tokens: one for each, or none
    retracts: str | None = None

    def __post_init__(self) -> None:
        if self.kind == "retraction":
            if not self.retracts:
                raise ValueError("a retraction needs `retracts`")
        elif not (self.anchor and self.spans and self.answer):
            raise ValueError("a decision needs `anchor`, `spans` and `answer`")
        else:
            length = len(self.sentence)
            for start, end in (self.anchor, *self.spans, *self.code):
                if not start < end <= length:
                    raise ValueError("a span lies outside the sentence")
            if self.nodes and (
                len(self.nodes) != len(self.spans) or any((node.head or 0) > len(self.spans) for node in self.nodes)
            ):
                raise ValueError("`nodes` do not fit the tokens")

    @property
    def verdict(self) -> Verdict | None:
        return self.answer.verdict if self.answer else None

    @property
    def topic(self) -> Topic:
        return _TOPICS.get(self.verdict) or ("sense" if self.word else "attachment")

    @property
    def key(self) -> Key:
        return self.sentence, self.topic, self.anchor[0] if self.anchor else -1

    @property
    def clears_flag(self) -> bool:
        """Labels made for a corpus teach, but only a writer can say that a sentence may stay as it is."""
        return self.origin in ("quick-fix", "rewrite") and self.verdict in ("reading", "clear")

    @property
    def words(self) -> str:
        """What it is about, as the sentence has it."""
        return " ".join(self.sentence[start:end] for start, end in self.spans)

    def tokens_in(self, sentence: Sentence) -> tuple[int, ...]:
        return tuple(sorted({token for span in self.spans for token in sentence.covering(*span)}))

    def as_sentence(self) -> Sentence:
        if self.verdict == "tokens":
            return Sentence(self.sentence, tuple(tokens.Span(*span, span in self.code) for span in sorted(self.spans)))
        return Sentence.of(self.sentence, sorted(self.code))


def new_record(**fields: Any) -> Record:
    time = datetime.now(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")
    fields |= {"version": VERSION, "id": uuid.uuid4().hex[:16], "time": time}
    return Record(**fields)
