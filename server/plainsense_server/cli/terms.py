import sys
import textwrap
from collections.abc import Iterator
from typing import Any

import click
import msgspec

from plainsense.engine.terms import Term, terms_in_two_senses
from plainsense_server.cli.corpus_options import format_option
from plainsense_server.cli.inputs import Inputs, input_options, printable
from plainsense_server.cli.outputs import counted


@click.command()
@input_options
@format_option
def terms(format: str, **sources: Any) -> None:
    """List the terms that are used in two senses.

    Each sense has an example. The exit status is 0, or 2 if something could not be read.
    """
    inputs = Inputs(**sources)
    found = terms_in_two_senses(inputs)
    for term in found:
        click.echo(msgspec.json.encode(term) if format == "jsonl" else "\n".join(_text(term)) + "\n")
    if format == "text" and (found or not inputs.has_failed):
        click.echo(f"{counted(len(found), 'term').capitalize()} used in two senses.")
    sys.exit(2 * inputs.has_failed)


def _text(term: Term) -> Iterator[str]:
    yield f"{click.style(printable(term.term), bold=True)} ({term.pos})"
    for meaning in term.meanings:
        example = meaning.example
        yield printable(f"  {meaning.gloss} ({counted(meaning.uses, 'use')})")
        yield printable(f"    {example.path}:{example.line}:{example.column}")
        yield printable(textwrap.fill(example.sentence, 100, initial_indent="    ", subsequent_indent="    "))
