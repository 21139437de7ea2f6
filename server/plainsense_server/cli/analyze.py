import sys
from collections.abc import Iterator
from typing import Any

import click
import msgspec

from plainsense.engine.results import AnalyzedSentence, sentences
from plainsense.examples.ranker import Evidence
from plainsense_server.cli.inputs import Inputs, input_options, printable
from plainsense_server.wording import percent, why


@click.command()
@input_options
@click.option("--format", type=click.Choice(["text", "jsonl"]), default="text", show_default=True)
def analyze(format: str, **sources: Any) -> None:
    """Print the tokens, senses and attachments of each sentence."""
    inputs = Inputs(**sources)
    for path, document in inputs:
        for sentence in sentences(document):
            if format == "jsonl":
                click.echo(msgspec.json.encode({"path": printable(path), **msgspec.to_builtins(sentence)}))
            else:
                line = document.lines.locate(sentence.start)[0] + 1
                click.echo(printable("\n".join([f"{path}:{line}: {sentence.text}", *_text(sentence), ""])))
    sys.exit(2 * inputs.has_failed)


def _text(sentence: AnalyzedSentence) -> Iterator[str]:
    width = min(max(len(token.text) for token in sentence.tokens), 24)
    for number, token in enumerate(sentence.tokens, 1):
        head = 0 if token.head is None else token.head + 1
        sense = f"{percent(token.sense.confidence):>4} {token.sense.gloss}" if token.sense else ""
        yield f"{number:4} {token.text:{width}} {token.pos:5} {head:3} {token.relation:12} {sense}".rstrip()
    for attachment in sentence.attachments:
        reason = why(Evidence(attachment.source, 0, attachment.example))
        yield f"     {attachment.candidates[0].meaning}: {percent(attachment.probability)}, going by {reason}"
