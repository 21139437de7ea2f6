"""The record of one decision. This format is a promise: docs/stored-formats.md specifies it."""

import uuid
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

import msgspec

from plainsense.syntax.sentences import Sentence

VERSION = 1
Offset = Annotated[int, msgspec.Meta(ge=0)]
Span = tuple[Offset, Offset]
Verdict = Literal["reading", "clear", "ambiguous", "sense", "no-sense"]
Origin = Literal["quick-fix", "rewrite", "annotation", "import"]
Topic = Literal["attachment", "sense"]
Key = tuple[str, Topic, int]
"""What a decision is about: the sentence, the topic, and where its anchor starts."""


class Answer(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    verdict: Verdict
    head: Span | None = None  # for a reading: the word that the phrase goes with
    sense: str | None = None  # for a sense: its id
    meaning: str = ""  # the answer in words, as it was shown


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
    spans: tuple[Span, ...] = ()  # the phrase, or the words that have the sense
    answer: Answer | None = None
    suggested: Answer | None = None
    word: str | None = None  # for a sense: the lemma and part of speech, as `driver.n`
    construction: Construction | None = None
    note: str = ""
    retracts: str | None = None

    def __post_init__(self) -> None:
        if self.kind == "retraction":
            if not self.retracts:
                raise ValueError("a retraction needs `retracts`")
        elif not (self.anchor and self.spans and self.answer):
            raise ValueError("a decision needs `anchor`, `spans` and `answer`")
        elif not all(start < end <= len(self.sentence) for start, end in (self.anchor, *self.spans, *self.code)):
            raise ValueError("a span lies outside the sentence")

    @property
    def verdict(self) -> Verdict | None:
        return self.answer and self.answer.verdict

    @property
    def topic(self) -> Topic:
        return "sense" if self.verdict in ("sense", "no-sense") else "attachment"

    @property
    def key(self) -> Key:
        return self.sentence, self.topic, self.anchor[0] if self.anchor else -1

    @property
    def clears_flag(self) -> bool:
        """Labels made for a corpus teach, but only a writer can say that a sentence may stay as it is."""
        return self.origin in ("quick-fix", "rewrite") and self.verdict in ("reading", "clear")

    def as_sentence(self) -> Sentence:
        return Sentence.of(self.sentence, sorted(self.code))


def new_record(**fields: Any) -> Record:
    time = datetime.now(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")
    return Record(**fields | {"version": VERSION, "id": uuid.uuid4().hex[:16], "time": time})
