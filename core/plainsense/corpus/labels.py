"""What the exchange formats have in common: sentences with their tokens, and labels that say whose they are."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, get_args

from plainsense.examples.records import Answer, Node, Record, Topic, Verdict
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tokens import Span

MOST_BYTES = 500_000_000
"""Of a file to import."""
IMPORTED = "imported"
"""The usual folder for imported text."""
_ESCAPES = {"\\": "\\\\", " ": "\\s", "|": "\\p", "=": "\\e", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}
_USUAL: dict[Topic, Verdict] = {"sense": "sense", "attachment": "reading", "span": "compound", "note": "note"}


@dataclass(frozen=True, slots=True)
class Label:
    """One answer, by tokens."""

    topic: Topic
    verdict: Verdict
    anchor: int
    tokens: tuple[int, ...]  # the words that have the sense, or all of the phrase
    annotator: str | None = None  # None for the engine, and empty for a person whom the file does not name
    senses: tuple[str, ...] = ()
    word: str | None = None
    head: int | None = None
    dependent: int | None = None  # the phrase's own head word, where the tree has an arc for this label
    suggested: str | int | None = None
    confidence: float | None = None
    note: str = ""
    is_adjudication: bool = False


@dataclass(frozen=True, slots=True)
class Labelled:
    """Of the labels on one thing, the first prevails."""

    sentence: Sentence
    labels: Sequence[Label] = ()
    nodes: Sequence[Node] = ()
    tree_by: str | None = None  # as `Label.annotator`, for all in `nodes` that no label speaks of
    records: Sequence[Record] = ()  # what people's labels were made from
    number: int = 0  # in its document
    offsets: Sequence[tuple[int, int]] = ()  # of each token, in the document's source
    has_own_tokens: bool = True

    @property
    def prevailing(self) -> list[Label]:
        return [*{(label.topic, label.anchor): label for label in reversed(self.labels)}.values()][::-1]


class Text(NamedTuple):
    """A document of a corpus."""

    name: str
    sentences: Iterable[Labelled]
    source: str = ""


class Output(NamedTuple):
    """One of the files that a format writes."""

    suffix: str
    opening: str = ""
    closing: str = ""


def label_from(record: Record, sentence: Sentence) -> Label | None:
    """None if the record lies on no token."""
    tokens, anchors, answer = record.tokens_in(sentence), sentence.covering(*record.anchor or (0, 0)), record.answer
    if not (tokens and anchors and answer):
        return None
    suggested = record.suggested.sense or _head(record.suggested, sentence) if record.suggested else None
    return Label(
        record.topic,
        answer.verdict,
        anchors[0],
        tokens,
        record.annotator,
        (answer.sense, *answer.also) if answer.sense else (),
        record.word,
        _head(answer, sentence),
        suggested=suggested,
        note=record.note,
        is_adjudication=record.kind == "adjudication",
    )


def _head(answer: Answer, sentence: Sentence) -> int | None:
    return next(reversed(sentence.covering(*answer.head)), None) if answer.head else None


def fields_of(label: Label) -> dict[str, str]:
    """Whose label it is, and the rest that a format has no column for. Tokens count from 1."""
    fields = {
        "By": "engine" if label.annotator is None else "person",
        "Annotator": label.annotator,
        "Verdict": None if label.verdict == _USUAL[label.topic] else label.verdict,
        "Adjudicated": "Yes" if label.is_adjudication else None,
        "Suggested": label.suggested + 1 if isinstance(label.suggested, int) else label.suggested,
        "Confidence": label.confidence,
        "Word": None if label.annotator is None else label.word,
        "Note": label.note,
    }
    return {name: str(value) for name, value in fields.items() if value not in (None, "")}


def label_with(
    fields: Mapping[str, str],
    topic: Topic,
    anchor: int,
    tokens: Sequence[int],
    *,
    senses: Sequence[str] = (),
    head: int | None = None,
) -> Label:
    """The reverse of `fields_of`. A label that does not say whose it is, is a person's."""
    verdicts: dict[str, Verdict] = {each: each for each in get_args(Verdict)}
    if (verdict := verdicts.get(fields.get("Verdict", _USUAL[topic]))) is None:
        raise ValueError(f"unknown verdict {fields['Verdict']!r}")
    suggested = fields.get("Suggested")
    return Label(
        topic,
        verdict,
        anchor,
        tuple(tokens),
        None if fields.get("By") == "engine" else fields.get("Annotator", ""),
        tuple(senses),
        fields.get("Word"),
        head,
        suggested=int(suggested) - 1 if suggested and topic == "attachment" else suggested,
        note=fields.get("Note", ""),
        is_adjudication=fields.get("Adjudicated") == "Yes",
    )


def escaped(text: str) -> str:
    """As Universal Dependencies escapes its SpacesAfter. Sense keys stay as they are."""
    return re.sub(r"[\\|=\s]", lambda found: _ESCAPES.get(found[0], "\\s"), text)


def unescaped(text: str) -> str:
    return re.sub(r"\\.", lambda found: _UNESCAPES.get(found[0], found[0]), text)


def sentence_of(words: Sequence[str], text: str = "", code: Iterable[int] | None = None) -> Sentence:
    """Keep these tokens, and the spacing of `text` if it is made of them. `code` is by default what looks like it."""
    words, text = [" ".join(word.split()) or "_" for word in words], " ".join(text.split())
    spaced = Sentence.of_words(words)
    is_code = {at for at, span in enumerate(spaced.spans) if span.code} if code is None else set(code)
    starts = [*_starts(words, text)]
    if len(starts) < len(words) or starts[-1] + len(words[-1]) < len(text):
        text, starts = spaced.text, [span.start for span in spaced.spans]
    spans = (Span(start, start + len(words[at]), at in is_code) for at, start in enumerate(starts))
    return Sentence(text, tuple(spans))


def _starts(words: Sequence[str], text: str) -> Iterator[int]:
    position = 0
    for word in words:
        position += text.startswith(" ", position)
        if not text.startswith(word, position):
            return
        yield position
        position += len(word)
