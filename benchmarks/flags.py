"""How many flags are fair, by kind and sensitivity; the minimal pairs; and MAANA's requirements.

python -m benchmarks.flags [--picture docs/images/flag-precision.svg]
"""

import csv
import io
import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import click

from benchmarks.attachment_data import LABELS
from plainsense.attachments.flags import THRESHOLDS, Sensitivity, is_raised
from plainsense.attachments.reader_model import Suspect, suspects
from plainsense.engine.document import Document
from plainsense.engine.parsing import shared_parser
from plainsense.engine.project import Project
from plainsense.syntax.labels import KINDS
from plainsense.syntax.sentences import split_sentences
from training.folders import BUILD, CORPORA, archived, read_jsonl
from training.manuals import sentence_hash

Row = dict[str, Any]  # a text, and what each labeller marked in it


class Found(NamedTuple):
    start: int
    end: int
    suspect: Suspect

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


class Judged(NamedTuple):
    suspect: Suspect
    grade: int  # the highest that a labeller gave; 0 if the flag is not fair


def found_in(texts: Sequence[str]) -> list[list[Found]]:
    """From raw text."""
    split = [(index, *placed) for index, text in enumerate(texts) for placed in split_sentences(text)]
    found: list[list[Found]] = [[] for _ in texts]
    for (index, offset, sentence), parse in zip(
        split, shared_parser().parse_all(each[2] for each in split), strict=True
    ):
        for suspect in suspects(parse):
            start, end = sentence.extent(suspect.contest.site.first, suspect.contest.site.last)
            found[index].append(Found(offset + start, offset + end, suspect))
    return found


def _second_set() -> list[Row]:
    """Other sentences of the manuals that the development set comes from, labelled in the same way."""
    labels = {row["hash"]: row["labellers"] for row in read_jsonl(LABELS / "ambiguity.jsonl")}
    paths = (path for path in sorted(CORPORA.glob("manuals/*/*")) if path.parent.name != "licences")
    texts = {place.sentence.text for path in paths for place in Document.of_file(Project(BUILD), path).places}
    return [{"text": text, "labellers": labels[hash]} for text in texts if (hash := sentence_hash(text)) in labels]


def _judged(rows: Sequence[Row]) -> tuple[list[Judged], int]:
    judged = []
    for row, found in zip(rows, found_in([row["text"] for row in rows]), strict=True):
        marks = [mark for marks in row["labellers"] for mark in marks]
        for each in found:
            grades = (mark["grade"] for mark in marks if each.overlaps(mark["start"], mark["end"]))
            judged.append(Judged(each.suspect, max(grades, default=0)))
    return sorted(judged, key=lambda each: -each.suspect.score), sum(len(row["text"].split()) for row in rows)


def _summary(flags: Sequence[Judged], words: int) -> str:
    count = max(len(flags), 1)
    fair, grave = (sum(each.grade >= grade for each in flags) / count for grade in (1, 2))
    margin = 1.96 * math.sqrt(fair * (1 - fair) / count)
    rate = 1000 * len(flags) / words
    return f"{len(flags):4} flags, {rate:.1f} per 1,000 words, fair {fair:.1%} ±{margin:.0%}, grade 2 {grave:.0%}"


def _report(name: str, judged: Sequence[Judged], words: int) -> None:
    groups = {level: [each for each in judged if is_raised(each.suspect, level)] for level in THRESHOLDS}
    kinds = {kind: [each for each in groups["normal"] if each.suspect.contest.site.kind == kind] for kind in KINDS}
    tops = (judged[: math.ceil(rate * words / 1000)] for rate in (1, 2, 3, 4, 6))
    print(name)
    for label, flags in (
        *groups.items(),
        *kinds.items(),
        *((f"score {top[-1].suspect.score:.2f}", top) for top in tops),
    ):
        print(f"  {label:14}", _summary(flags, words))


def _pairs(sensitivity: Sensitivity) -> str:
    rows = read_jsonl(CORPORA / "dev/ambiguity-pairs.jsonl")
    shares = (
        sum(
            any(is_raised(each.suspect, sensitivity) for each in found)
            for found in found_in([row[key] for row in rows])
        )
        for key in ("ambiguous", "clear")
    )
    return "ambiguous flagged {:.0%}, twins flagged {:.0%}".format(*(share / len(rows) for share in shares))


def _maana() -> None:
    for name, content in archived(CORPORA / "published/maana.tar.xz", "*-reconciled.csv"):
        rows = list(csv.DictReader(io.StringIO(content.decode(errors="replace")), delimiter=";"))
        rows = [row for row in rows if row["phrase"].strip() in row["sentence"]]
        found = found_in([row["sentence"] for row in rows])
        for sensitivity in ("normal", "high"):
            counts = Counter[tuple[bool, bool]]()
            for row, flags in zip(rows, found, strict=True):
                start = row["sentence"].index(phrase := row["phrase"].strip())
                near = (each.suspect for each in flags if each.overlaps(start, start + len(phrase)))
                same_kind = (each for each in near if (each.contest.site.kind == "coordination") == ("CA-" in name))
                counts[any(is_raised(each, sensitivity) for each in same_kind), "Ambiguous" in row["decision"]] += 1
            hits, ambiguous = counts[True, True], counts[True, True] + counts[False, True]
            print(
                f"{name}, {sensitivity}: {len(rows)} phrases, {ambiguous / len(rows):.0%} ambiguous;"
                f" precision {hits / max(hits + counts[True, False], 1):.0%}, recall {hits / ambiguous:.0%}"
            )


def _draw(judged: Sequence[Judged], words: int, path: Path) -> None:
    from matplotlib import pyplot

    rates = [1000 * count / words for count in range(1, len(judged) + 1)]
    fair = [100 * total / count for count, total in enumerate(accumulate(each.grade > 0 for each in judged), 1)]
    pyplot.rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(6, 3.2), layout="constrained")
    axes.plot(rates[9:], fair[9:])
    for sensitivity in ("normal", "high"):
        last = sum(is_raised(each.suspect, sensitivity) for each in judged) - 1
        axes.plot(rates[last], fair[last], "o", color="black")
        axes.annotate(sensitivity, (rates[last], fair[last]), (4, 6), textcoords="offset points")
    axes.set(xlabel="flags per 1,000 words", ylabel="fair flags, %", xlim=(0, 12), ylim=(0, 100))
    axes.grid(alpha=0.3)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


@click.command(help=__doc__)
@click.option("--picture", type=Path, help="Draw precision against rate.")
@click.option("--maana/--no-maana", default=True)
def main(picture: Path | None, maana: bool) -> None:
    judged, words = _judged(read_jsonl(CORPORA / "dev/ambiguity.jsonl"))
    _report("dev/ambiguity.jsonl", judged, words)
    _report("the second set", *_judged(_second_set()))
    for sensitivity in THRESHOLDS:
        print(f"pairs, {sensitivity}:", _pairs(sensitivity))
    if maana:
        _maana()
    if picture:
        _draw(judged, words, picture)


if __name__ == "__main__":
    main()
