import sys
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any

import click

from plainsense import __version__
from plainsense.engine.results import Finding
from plainsense.errors import PlainsenseError
from plainsense_server.cli.baseline import Baseline
from plainsense_server.cli.inputs import Inputs, input_options, printable, say
from plainsense_server.cli.outputs import FIX_FIRST, Checked, check_all, counted, summary, write_output
from plainsense_server.drawing import draw
from plainsense_server.wording import percent

# The comment keeps a report that lies among the documents out of later checks.
_OPENING = "<!doctype html>\n<!-- plainsense-ignore-file -->\n"
_HEAD = """<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Plainsense report</title>"""


@click.command()
@input_options
@click.option(
    "-o", "--output", type=Path, default="plainsense-report.html", show_default=True, help="- is standard output."
)
@click.option("--baseline", type=Path, metavar="FILE", help="Leave out the findings that this file lists.")
def report(output: Path, baseline: Path | None, **sources: Any) -> None:
    """Write the findings as one self-contained HTML page.

    The exit status is 0, or 2 if something could not be read.
    """
    known, inputs = Baseline(baseline) if baseline else None, Inputs(**sources)
    if own := [path for path in inputs.files if path.is_file() and path.resolve() == output.resolve()]:
        if not own[0].read_bytes().startswith(_OPENING.encode()):
            raise PlainsenseError(f"{output} is one of the documents, so it was not overwritten")
        inputs.files = [path for path in inputs.files if path not in own]
    results = list(check_all(inputs))
    results = known.without_known(results) if known else results
    if results or not inputs.has_failed:
        page = "\n".join(_page(results, inputs.failures))
        if output == Path("-"):
            say(page)
        else:
            write_output(output, f"{page}\n".encode())
            say(f"{_summary(results)} Wrote {printable(str(output))}.")
    sys.exit(2 * inputs.has_failed)


def _summary(results: Sequence[Checked]) -> str:
    return summary((finding for each in results for finding in each.findings), len(results))


def _page(results: Sequence[Checked], failures: Sequence[str]) -> Iterator[str]:
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    flagged = [each for each in results if each.findings]
    yield f"{_OPENING}{_HEAD}<style>{style}</style></head><body>"
    yield f"<header><h1>Plainsense report</h1><p>{_summary(results)}</p>"
    yield from (f'<p class="failure">Not checked: {_text(failure)}</p>' for failure in failures)
    if flagged:
        yield "<p class=quiet>Each arc leads from the underlined phrase to a word that a reader could take it with.</p>"
    if any(map(_urgent, flagged)):
        yield '<p><label><input type="checkbox" id="urgent-only"> Show only what to fix first</label></p>'
    yield "</header><main>"
    if len(flagged) > 1:
        yield '<table><tr><th scope="col">File<th scope="col">Phrases<th scope="col">To fix first'
        for number, each in enumerate(flagged, 1):
            link = f'<a href="#file-{number}">{_text(each.path)}</a>'
            yield f'<tr class="grade-{1 + bool(_urgent(each))}">'
            yield f"<td>{link}<td>{len(each.findings)}<td>{_urgent(each) or '–'}"
        yield "</table>"
    for number, each in enumerate(flagged, 1):
        yield f'<section id="file-{number}" class="grade-{1 + bool(_urgent(each))}"><h2>{_text(each.path)}</h2>'
        for finding in sorted(each.findings, key=lambda finding: -finding.grade):
            yield from _finding(finding)
        yield "</section>"
    clean = f"Nothing found in {counted(len(results) - len(flagged), 'file')}. " * (len(results) > len(flagged))
    yield f'</main><footer class="quiet">{clean}Plainsense {__version__}</footer></body></html>'


def _urgent(checked: Checked) -> int:
    return sum(finding.grade == 2 for finding in checked.findings)


def _finding(finding: Finding) -> Iterator[str]:
    badge = f'<strong class="badge">{FIX_FIRST.capitalize()}</strong>' * (finding.grade == 2)
    yield f'<article class="grade-{finding.grade}"><h3>Line {finding.line}'
    yield f'<span class="quiet">{finding.code}</span>{badge}</h3>'
    yield f"{draw(finding, 820)}<ol>"
    for rank, reading in enumerate(finding.readings, 1):
        rewrite = f'<p><span class="quiet">Rewrite:</span> {_text(reading.rewrite)}</p>' if reading.rewrite else ""
        yield f'<li><b class="reading-{rank}">{percent(reading.probability)}</b>'
        yield f"<div>{_text(reading.meaning)}{rewrite}</div>"
    yield "</ol></article>"


def _text(text: str) -> str:
    return escape(printable(text))
