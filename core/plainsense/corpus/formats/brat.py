"""brat standoff. The .txt file is the document's source, and the .ann file holds everyone's labels on it."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from plainsense.corpus.labels import (
    Label,
    Labelled,
    Output,
    Text,
    escaped,
    fields_of,
    label_with,
    sentence_of,
    unescaped,
)
from plainsense.examples.records import Topic
from plainsense.files import read_text
from plainsense.markup import FORMATS, format_for
from plainsense.markup import read as read_prose
from plainsense.syntax.sentences import split_sentences
from plainsense.syntax.tokens import tokenize

OUTPUTS = (Output(".ann"), Output(".txt"))
_TYPES: dict[Topic, str] = {"sense": "Word", "attachment": "Phrase", "span": "Span", "note": "Remark"}
_IDS_A_SENTENCE = 100_000  # So that the parts of a long document can be written apart.
_Range = tuple[int, int]


def write(text: Text, *, opens: bool = True, closes: bool = True) -> Iterator[tuple[int, str]]:
    if opens:
        yield 1, text.source
    for entry in text.sentences:
        yield 0, "".join(f"{line}\n" for line in _lines(entry, text.source))


def _lines(entry: Labelled, source: str) -> Iterator[str]:
    ids = count(entry.number * _IDS_A_SENTENCE + 1)

    def entity(number: int, type: str, tokens: Sequence[int]) -> str:
        ranges = _fragments([entry.offsets[token] for token in tokens], source)
        where, words = ";".join(f"{start} {end}" for start, end in ranges), (source[slice(*each)] for each in ranges)
        return f"T{number}\t{type} {where}\t{' '.join(words)}"

    if entry.has_own_tokens:
        yield entity(next(ids), "Sentence", range(len(entry.offsets)))
        yield from (entity(next(ids), "Token", [token]) for token in range(len(entry.offsets)))
    for label in entry.labels:
        yield entity(number := next(ids), _TYPES[label.topic], label.tokens)
        fields = ({"Sense": ",".join(label.senses)} if label.senses else {}) | fields_of(label)
        fields |= {"Anchor": str(label.anchor - label.tokens[0] + 1)} if label.anchor != label.tokens[0] else {}
        if note := fields.pop("Note", ""):
            yield f"#{next(ids)}\tAnnotatorNotes T{number}\t{' '.join(note.split())}"
        yield from (f"A{next(ids)}\t{name} T{number} {escaped(value)}" for name, value in fields.items())
        if label.head is not None:
            yield entity(head := next(ids), "Head", [label.head])
            yield f"R{next(ids)}\tModifies Arg1:T{number} Arg2:T{head}"


def _fragments(ranges: Sequence[_Range], source: str) -> list[_Range]:
    """An annotation's text stands on one line, so it breaks at line ends, and also at markup."""
    merged: list[_Range] = []
    for start, end in ranges:
        for piece in re.finditer(r"\S+(?: \S+)*", source[start:end]):
            first, last = start + piece.start(), start + piece.end()
            if merged and source[merged[-1][1] : first] in ("", " "):
                first = merged.pop()[0]
            merged.append((first, last))
    return merged or list(ranges[:1])


@dataclass
class _Entity:
    type: str
    ranges: list[_Range]
    text: str
    fields: dict[str, str] = field(default_factory=dict)
    head: "_Entity | None" = None


def read(path: Path, left_out: list[str]) -> Iterator[Text]:
    partner = next((each for ending in (".txt", ".TXT") if (each := path.with_suffix(ending)).exists()), None)
    source = read_text(partner or path.with_suffix(".txt"))
    entities = _entities(read_text(path), left_out)
    source = _aligned(entities, source)
    entries = sorted(_sentences(entities, source, path.stem), key=lambda entry: entry.offsets[0])
    starts, labels = [entry.offsets[0][0] for entry in entries], defaultdict(list)
    topics = {type: topic for topic, type in _TYPES.items()}
    for entity in entities:
        number = bisect_right(starts, entity.ranges[0][0]) - 1
        if topic := "sense" if "Sense" in entity.fields else topics.get(entity.type):
            if label := number >= 0 and _label(entity, topic, entries[number]):
                labels[number].append(label)
            else:
                left_out.append("annotations outside the prose")
        elif entity.type not in ("Head", "Sentence", "Token"):
            left_out.append(f"annotations of the type {entity.type}")
    yield Text(path.stem, [Labelled(entry.sentence, labels[number]) for number, entry in enumerate(entries)])


def _entities(content: str, left_out: list[str]) -> list[_Entity]:
    rows = [
        (number, line.split("\t", 2)) for number, line in enumerate(re.split(r"\r\n?|\n", content), 1) if line.strip()
    ]
    entities: dict[str, _Entity] = {}
    for number, (id, *columns) in sorted(rows, key=lambda row: not row[1][0].startswith("T")):
        try:
            type, *parts = columns[0].split(" ")
            if id.startswith("T"):
                offsets = [int(each) for part in parts for each in part.split(";")]
                ranges = sorted(zip(offsets[::2], offsets[1::2], strict=True))
                entities[id] = _Entity(type, [ranges[0], *ranges[1:]], columns[1])
            elif id[0] in "AM" and parts[0] in entities:
                entities[parts[0]].fields[type] = unescaped(" ".join(parts[1:])) or "Yes"
            elif id.startswith("#") and parts[0] in entities:
                entities[parts[0]].fields["Note"] = columns[1]
            elif type == "Modifies":
                phrase, head = (entities[part.partition(":")[2]] for part in parts[:2])
                phrase.head = head
            else:
                left_out.append(f"annotations of the type {type.partition(':')[0]}")
        except (LookupError, ValueError) as error:
            raise ValueError(f"line {number} is not a brat annotation, or names one that is missing") from error
    return [*entities.values()]


def _aligned(entities: list[_Entity], source: str) -> str:
    """Git or an editor may have changed the line ends since the offsets were counted."""
    for text in (source, source.replace("\r\n", "\n"), re.sub(r"\r?\n", "\r\n", source)):
        found = (" ".join(text[start:end] for start, end in entity.ranges).split() for entity in entities)
        if all(words == entity.text.split() for words, entity in zip(found, entities, strict=True)):
            return text
    raise ValueError("its offsets do not fit the .txt file")


def _sentences(entities: Sequence[_Entity], source: str, name: str) -> Iterator[Labelled]:
    """Those that are marked, and what Plainsense reads in the rest."""
    tokens, marked = (
        sorted({(each.ranges[0][0], each.ranges[-1][1]) for each in entities if each.type == type})
        for type in ("Token", "Sentence")
    )
    prose = read_prose(source, format_for(name) or FORMATS["text"])
    found = [
        Labelled(each, offsets=[block.to_source(offset + start, offset + end) for start, end, _ in each.spans])
        for block in prose.blocks
        for offset, each in split_sentences(block.text, block.atoms)
    ]
    for start, end in marked:
        own = tokens[bisect_left(tokens, (start,)) : bisect_left(tokens, (end,))]
        own = own or [(start + first, start + last) for first, last, _ in tokenize(source[start:end])]
        if own:
            yield Labelled(sentence_of([source[slice(*each)] for each in own], source[start:end]), offsets=own)
    for entry in found:
        start, end = entry.offsets[0][0], entry.offsets[-1][1]
        if not ((following := bisect_left(marked, (end,))) and start < marked[following - 1][1]):
            own = tokens[bisect_left(tokens, (start,)) : bisect_left(tokens, (end,))]
            words = [source[slice(*each)] for each in own]
            yield Labelled(sentence_of(words, entry.sentence.text), offsets=own) if own else entry


def _label(entity: _Entity, topic: Topic, entry: Labelled) -> Label | None:
    def tokens(ranges: Sequence[_Range]) -> list[int]:
        return [at for at, (start, end) in enumerate(entry.offsets) if any(a < end and start < b for a, b in ranges)]

    own, heads = tokens(entity.ranges), tokens(entity.head.ranges) if entity.head else []
    if not own:
        return None
    senses = [each for each in entity.fields.get("Sense", "").split(",") if each]
    anchor = own[0] + int(entity.fields.get("Anchor", 1)) - 1
    return label_with(entity.fields, topic, anchor, own, senses=senses, head=heads[-1] if heads else None)
