import sys
import textwrap
from collections.abc import Iterator
from typing import Any

import click
import msgspec

from plainsense.engine.results import Finding, findings
from plainsense_server.cli.inputs import Inputs, input_options, printable, progress
from plainsense_server.wording import percent

_WIDTH = 96


@click.command()
@input_options
@click.option("--format", type=click.Choice(["text", "jsonl"]), default="text", show_default=True)
def check(format: str, **sources: Any) -> None:
    """Find ambiguous phrases in files, folders or standard input (-).

    The exit status is 0 if there are none, 1 if there are some, and 2 if something could not be read.
    """
    inputs, count = Inputs(**sources), 0
    for path, document in inputs:
        unread = document.unread()
        document.take(progress(document.project.parser.parse_all(unread), len(unread), path))
        for finding in findings(document):
            count += 1
            if format == "jsonl":
                click.echo(msgspec.json.encode({"path": printable(path), **msgspec.to_builtins(finding)}))
            else:
                click.echo("\n".join(_text(path, finding)) + "\n")
    if format == "text" and not (inputs.has_failed and not count):
        click.echo(f"{count or 'No'} ambiguous phrase{'s' * (count != 1)} found.")
    sys.exit(2 if inputs.has_failed else bool(count))


def _text(path: str, finding: Finding) -> Iterator[str]:
    yield click.style(f"{printable(path)}:{finding.line}:{finding.column}", bold=True) + f": {finding.code}"
    (start, end), position = finding.phrase, 0
    for line in textwrap.wrap(finding.sentence, _WIDTH):
        position = finding.sentence.index(line, position)
        yield f"  {printable(line)}"
        marks = "".join("^" if start <= position + at < end else " " for at in range(len(line))).rstrip()
        if marks:
            yield "  " + click.style(marks, fg="yellow")
        position += len(line)
    for reading in finding.readings:
        yield f"  {percent(reading.probability):>4} {printable(reading.meaning)}"
        if reading.rewrite:
            yield "       " + click.style(f"→ {printable(reading.rewrite)}", fg="green")
