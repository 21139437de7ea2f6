"""JSON Lines: a sentence a line, with its tokens, its labels and the records themselves, so that nothing is lost."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import msgspec

from plainsense.corpus.labels import MOST_BYTES, Labelled, Output, Text, sentence_of
from plainsense.examples.records import VERSION, Record
from plainsense.files import read_text

OUTPUTS = (Output(".jsonl"),)


class _Token(msgspec.Struct):
    text: str
    code: bool | None = None


class _Line(msgspec.Struct):
    text: str
    tokens: list[_Token]
    path: str = ""
    decisions: list[Record] = []


def write(text: Text, *, opens: bool = True, closes: bool = True) -> Iterator[tuple[int, str]]:
    for entry in text.sentences:
        senses = {at: label for label in entry.prevailing if label.senses for at in label.tokens}
        tokens = [
            {
                "start": start,
                "end": end,
                "text": word,
                "code": span.code,
                "lemma": node.lemma,
                "pos": node.pos,
                "head": node.head - 1 if node.head else None,
                "relation": node.relation,
                "sense": {"id": senses[at].senses[0], "by": _by(senses[at].annotator)} if at in senses else None,
            }
            for at, ((start, end), word, span, node) in enumerate(
                zip(entry.offsets, entry.sentence.words, entry.sentence.spans, entry.nodes, strict=True)
            )
        ]
        labels = [
            {"by": _by(label.annotator)}
            | {name: value for name, value in msgspec.to_builtins(label).items() if value not in (None, "", (), [])}
            for label in entry.labels
        ]
        line = {
            "path": text.name,
            "start": entry.offsets[0][0],
            "end": entry.offsets[-1][1],
            "text": entry.sentence.text,
        }
        rest = {"tree_by": _by(entry.tree_by), "tokens": tokens, "labels": labels, "decisions": entry.records}
        yield 0, msgspec.json.encode(line | rest).decode() + "\n"


def _by(annotator: str | None) -> str:
    return "engine" if annotator is None else "person"


def read(path: Path, left_out: list[str]) -> Iterator[Text]:
    lines = (
        _line(number, line) for number, line in enumerate(read_text(path, MOST_BYTES).split("\n"), 1) if line.strip()
    )
    for name, group in groupby(lines, lambda line: line.path):
        yield Text(name or path.stem, [_labelled(line) for line in group])


def _line(number: int, text: str) -> _Line:
    try:
        line = msgspec.json.decode(text, type=_Line)
    except ValueError as error:
        raise ValueError(f"line {number}: {error}") from error
    if not line.tokens or any(each.version != VERSION or each.sentence != line.text for each in line.decisions):
        raise ValueError(f"line {number}: has no tokens, or a decision from another sentence or a newer Plainsense")
    return line


def _labelled(line: _Line) -> Labelled:
    code = None if line.tokens[0].code is None else [at for at, token in enumerate(line.tokens) if token.code]
    return Labelled(sentence_of([token.text for token in line.tokens], line.text, code), records=line.decisions)
