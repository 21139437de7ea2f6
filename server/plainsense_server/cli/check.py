import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import click
import msgspec

from plainsense.engine.results import Finding
from plainsense_server.cli.baseline import Baseline
from plainsense_server.cli.inputs import Inputs, input_options, printable, say
from plainsense_server.cli.outputs import FIX_FIRST, Checked, check_all, counted, summary
from plainsense_server.wording import percent

_WIDTH = 96
_WHOLE_FORMATS = ("sarif", "github")
"""Each is a module here, with a function `render` that takes all the results at once."""


@click.command()
@input_options
@click.option("--format", type=click.Choice(["text", "jsonl", *_WHOLE_FORMATS]), default="text", show_default=True)
@click.option("--baseline", type=Path, metavar="FILE", help="Leave out the findings that this file lists.")
@click.option("--write-baseline", type=Path, metavar="FILE", help="List the findings in this file, and exit with 0.")
def check(format: str, baseline: Path | None, write_baseline: Path | None, **sources: Any) -> None:
    """Find ambiguous phrases in files, folders or standard input (-).

    The exit status is 0 if there are none, 1 if there are some, and 2 if something could not be read.
    """
    if baseline and write_baseline:
        raise click.UsageError("Give --baseline or --write-baseline, not both.")
    known = Baseline(baseline) if baseline else None
    inputs = Inputs(**sources)
    results: Iterable[Checked] = check_all(inputs)
    if write_baseline:
        count = Baseline(write_baseline, may_be_missing=True).save(results)
        say(f"{printable(str(write_baseline))} lists {counted(count, 'finding')}.")
        sys.exit(2 * inputs.has_failed)
    if known:
        results = known.without_known(results)
    if format in _WHOLE_FORMATS:
        results = list(results)
        say(import_module(f"{__package__}.{format}").render(results, inputs.failures))
    found, files = list[Finding](), 0
    for path, _, findings in results:
        found += findings
        files += 1
        for finding in findings:
            if format == "jsonl":
                say(msgspec.json.encode({"path": path, **msgspec.to_builtins(finding)}))
            elif format == "text":
                say("\n".join(_text(path, finding)) + "\n")
    if format == "text" and (files or not inputs.has_failed):
        left_out = f" The baseline leaves out {known.left_out:,}." if known and known.left_out else ""
        say(summary(found, files) + left_out if files else "No file was checked.")
    sys.exit(2 if inputs.has_failed else int(bool(found)))


def _text(path: str, finding: Finding) -> Iterator[str]:
    colour, place = "red" if finding.grade == 2 else "yellow", f"{printable(path)}:{finding.line}:{finding.column}"
    urgency = click.style(f" ({FIX_FIRST})", fg=colour, bold=True) if finding.grade == 2 else ""
    yield f"{click.style(place, bold=True)}: {finding.code}{urgency}"
    (start, end), position = finding.phrase, 0
    for line in textwrap.wrap(finding.sentence, _WIDTH, break_on_hyphens=False):
        position = finding.sentence.index(line, position)
        yield f"  {printable(line)}"
        marks = "".join(" ^"[start <= at < end] * _cells(each) for at, each in enumerate(line, position)).rstrip()
        if marks:
            yield "  " + click.style(marks, fg=colour)
        position += len(line)
    for reading in finding.readings:
        yield f"  {percent(reading.probability):>4} {printable(reading.meaning)}"
        if reading.rewrite:
            yield "       " + click.style(f"→ {printable(reading.rewrite)}", fg="green")


def _cells(character: str) -> int:
    """How wide it is in a terminal."""
    return (
        0 if unicodedata.category(character) in ("Mn", "Cf") else 1 + (unicodedata.east_asian_width(character) in "WF")
    )
