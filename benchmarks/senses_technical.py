"""Senses in real manuals, from raw text: `python -m benchmarks.senses_technical`.

An answer is right if its WordNet key is among the labelled ones, or if a blind judge accepted our own gloss there.
Verdicts are lines of `benchmarks/labels/technical-senses.jsonl`: `{hash, offset, sense, accepted}`. Glosses that have
none count as wrong, and are written in shuffled order to `build/unjudged-senses.jsonl`, runners-up among them.
"""

import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from plainsense.engine.document import Document
from plainsense.engine.project import Project
from plainsense.senses.ranking import Choice, Context
from plainsense.senses.words import content_words
from plainsense.syntax.sentences import Sentence
from training.folders import BUILD, CORPORA, ROOT, read_jsonl, write_jsonl
from training.manuals import sentence_hash

VERDICTS = ROOT / "benchmarks/labels/technical-senses.jsonl"
UNJUDGED = BUILD / "unjudged-senses.jsonl"
Row = dict[str, Any]


def _choices(rows: list[Row], project: Project, *, in_manual: bool) -> Iterator[Choice | None]:
    @cache
    def manual(source: str) -> list[Sentence]:
        return [place.sentence for place in Document.of_file(project, CORPORA / "manuals" / source).places]

    for row in rows:
        parse = project.parser.parse(Sentence.of(row["text"]))
        sentences = manual(row["source"]) if in_manual else [parse.sentence]
        # The set's sentences were cut by another reader, so they are found by their words.
        own = set(parse.words)
        shares = [len(own & {*each.words}) / len(own | {*each.words}) for each in sentences]
        context = Context(None, sentences, int(np.argmax(shares)))
        tokens = set(parse.sentence.covering(row["start"], row["end"]))
        word = next((word for word in content_words(parse, project.glossary) if tokens & {*word.tokens}), None)
        yield project.senses.choose(parse, word, context) if word else None


def main() -> None:
    rows, unjudged = read_jsonl(CORPORA / "dev/technical-senses.jsonl"), {}
    judged = read_jsonl(VERDICTS) if VERDICTS.exists() else []
    verdicts = {(each["hash"], each["offset"], each["sense"]): each["accepted"] for each in judged}

    def verdict(row: Row, choice: Choice, place: int) -> bool | None:
        sense = choice.senses[place][0]
        if sense.wordnet in row["keys"] or sense.inventory != "technical":
            return sense.wordnet in row["keys"]
        key = sentence_hash(row["text"]), row["start"], sense.id
        if key not in verdicts:
            word = row["text"][row["start"] : row["end"]]
            shown = {"sentence": row["text"], "word": word, "term": sense.lemma.replace("_", " "), "gloss": sense.gloss}
            unjudged[key] = dict(zip(("hash", "offset", "sense"), key, strict=True)) | shown
        return verdicts.get(key)

    print(f"| {len(rows)} words | right | unjudged | no answer | shown as sure | right among those |")
    print("|---|---|---|---|---|---|")
    for title, in_manual in (("in their manuals", True), ("each sentence alone", False)):
        with TemporaryDirectory() as folder:
            choices = [*_choices(rows, Project(Path(folder)), in_manual=in_manual)]
        judged_pairs = [
            [verdict(row, choice, place) for place in range(len(choice.senses[:2]))] if choice else [False]
            for row, choice in zip(rows, choices, strict=True)
        ]
        found = [pair[0] for pair in judged_pairs]
        right, sure = np.array(found, bool), np.array([bool(choice and choice.is_sure) for choice in choices])
        figures = (
            right.mean(),
            found.count(None) / len(rows),
            choices.count(None) / len(rows),
            sure.mean(),
            right[sure].mean(),
        )
        print(f"| {title} |", *(f"{figure:.1%} |" for figure in figures))
    write_jsonl(UNJUDGED, random.Random(0).sample([*unjudged.values()], len(unjudged)))
    print(f"{len(unjudged)} glosses await a judge in {UNJUDGED.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
