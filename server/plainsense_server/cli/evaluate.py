from collections import defaultdict
from pathlib import Path

import click
import msgspec

from plainsense.corpus import evaluation
from plainsense.lexicon import dictionary
from plainsense_server.cli.corpus_options import format_option, keep_only, project_option
from plainsense_server.cli.inputs import Inputs, printable, progress
from plainsense_server.wording import answer_of


@click.command()
@project_option
@click.option("--annotator", help="Use only this person's decisions.")
@click.option("--errors", "lists_errors", is_flag=True, help="List what the engine got wrong.")
@format_option
def evaluate(folder: Path, annotator: str | None, lists_errors: bool, format: str) -> None:
    """Score the engine against the project's decisions.

    The engine never sees a decision on the sentence under test, but learns from the others.
    """
    project, tallies = Inputs([]).project_of(folder), defaultdict[str, list[bool]](list)
    if annotator:
        keep_only(project, annotator)
    records = evaluation.answered(project)
    for record, kind, answer, is_right in progress(
        evaluation.evaluate(project, records), len(records), "Scoring", "items"
    ):
        for name in dict.fromkeys((record.topic, kind)):
            tallies[name].append(is_right)
        if lists_errors and not is_right:
            sense = dictionary.sense(answer) if answer and kind == "sense" else None
            theirs = sense.gloss if sense else answer or "no answer"
            text = f"{record.sentence}\n  {record.words}: {answer_of(record)}; the engine: {theirs}"
            line = {"error": record, "engine": answer}
            click.echo(msgspec.json.encode(line) if format == "jsonl" else printable(text))
    for name in sorted(tallies, key=lambda name: (name != "sense", name != "attachment", name)):
        items, right = len(tallies[name]), sum(tallies[name])
        label = f"{name}s" if name in ("sense", "attachment") else f"  {name}"
        figures = {"kind": name, "items": items, "right": right, "accuracy": right / items}
        click.echo(
            msgspec.json.encode(figures)
            if format == "jsonl"
            else f"{label:15}{right / items:6.1%}  {right:,} of {items:,}"
        )
    if format == "text" and not tallies:
        click.echo("No decisions on senses or attachments to score against.")
