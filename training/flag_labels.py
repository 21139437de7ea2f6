"""Read the labels of ambiguous phrases: ours on manuals, our minimal pairs, and those in `corpora/train`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from plainsense.syntax.sentences import Sentence
from training.folders import CORPORA, LABELS, read_jsonl
from training.items import FlagLabel, Item, Rating
from training.manuals import manual_sentence, sentence_hash

Mark = dict[str, Any]  # kind, grade, start, end, and the offsets of two heads
_CONJUNCTIONS = ("and", "or", "and/or", "nor", "but", "&", "/", "as", "plus")


def is_held_out(hash: str) -> bool:
    """The encoder never sees an eighth of the manuals' sentences, so that rankers are fitted on honest scores."""
    return hash[0] in "01"


def labelled_manuals() -> dict[str, list[list[Mark]]]:
    """For each sentence's hash, what each labeller marked."""
    labels: dict[str, list[list[Mark]]] = defaultdict(list)
    for row in read_jsonl(CORPORA / "train/ambiguity.jsonl"):
        marks = [{**mark, "heads": _offsets(row["text"], mark)} for mark in row["labellers"][0]]
        labels[sentence_hash(row["text"])].append(marks)
    for row in read_jsonl(LABELS / "ambiguity.jsonl"):
        labels[row["hash"]] += row["labellers"]
    return {hash: marks for hash, marks in labels.items() if manual_sentence(hash)}


def _offsets(text: str, mark: Mark) -> list[int]:
    """Those labels name their heads in words: take the nearest occurrence."""
    end = mark["end"] if mark["kind"] == "coordination" else mark["start"]
    found = [[m.start() for m in re.finditer(rf"\b{re.escape(head)}\b", text[:end])] for head in mark["heads"][:2]]
    return [places[-1] for places in found] if all(found) and " " not in "".join(mark["heads"][:2]) else []


def flag_labels(sentence: Sentence, labellers: Sequence[Sequence[Mark]]) -> list[FlagLabel]:
    """Where labellers disagree, the share who marked a phrase is its target."""
    by_anchor: dict[int, list[tuple[Mark, list[int], list[int]]]] = defaultdict(list)
    for mark in (mark for marks in labellers for mark in marks):
        tokens = sentence.covering(mark["start"], mark["end"])
        heads = sorted({token for offset in mark["heads"] for token in sentence.covering(offset, offset + 1)})
        heads = heads if len(heads) == 2 else []
        if (anchor := _anchor(sentence.words, mark["kind"], tokens, heads)) is not None:
            by_anchor[anchor].append((mark, tokens, heads))
    labels = []
    for anchor, marks in by_anchor.items():
        mark, tokens, heads = max(marks, key=lambda entry: len(entry[2]))
        agreement = min(len(marks) / len(labellers), 1)
        grave = sum(entry[0]["grade"] == 2 for entry in marks) / len(marks)
        labels.append(FlagLabel(anchor, mark["kind"], tuple(heads), tokens[0], tokens[-1], agreement, grave))
    return labels


def ratings(sentence: Sentence, phrases: Sequence[Sequence[int]]) -> dict[int, Rating]:
    """A phrase is stored as its rating in percent, then the offsets of its opening word and of `Rating.pointed`."""
    found = {}
    for percent, *offsets in phrases:
        anchor, *pointed = (sentence.covering(offset, offset + 1)[0] for offset in offsets)
        found[anchor] = Rating(percent / 100, tuple(pointed))
    return found


def _anchor(words: list[str], kind: str, tokens: list[int], heads: list[int]) -> int | None:
    if kind != "coordination":
        return next((token for token in tokens if words[token][0].isalnum()), None)
    found = [token for token in tokens if words[token].lower() in _CONJUNCTIONS]
    if found[:1] == tokens[:1]:
        return found[0] if found else None
    between = [token for token in found if heads and heads[0] < token < heads[1]]
    return min(between or found, key=lambda token: _CONJUNCTIONS.index(words[token].lower()) > 2, default=None)


def minimal_pairs() -> list[Item]:
    """Each ambiguous sentence, followed by its clear twin. `document` is the same for both."""
    pairs = []
    for row in read_jsonl(CORPORA / "train/ambiguity-pairs.jsonl"):
        start = row["ambiguous"].index(row["phrase"])
        pairs.append((row["kind"], row["ambiguous"], (start, start + len(row["phrase"])), list[int](), row["clear"]))
    for kind, ambiguous, clear in written_pairs():
        pairs.append((kind, *unmark(ambiguous), unmark(clear)[0]))
    items = []
    for kind, text, (start, end), heads, clear in pairs:
        sentence, name = Sentence.of(text), sentence_hash(text)
        mark = {"kind": kind, "grade": 2, "start": start, "end": end, "heads": heads}
        items += [Item(sentence, name, flags=flag_labels(sentence, [[mark]])), Item(Sentence.of(clear), name, flags=[])]
    return items


def written_pairs() -> list[list[str]]:
    return [line.split("|") for path in sorted(LABELS.glob("pairs/*.txt")) for line in path.read_text().splitlines()]


def unmark(marked: str) -> tuple[str, tuple[int, int], list[int]]:
    """The text, the range of its [phrase] (empty if it has none), and the offsets of its *heads."""
    places = defaultdict(list)
    for count, sign in enumerate(re.finditer(r"[][*]", marked)):
        places[sign[0]].append(sign.start() - count)
    return re.sub(r"[][*]", "", marked), (min(places["["], default=0), min(places["]"], default=0)), places["*"]
