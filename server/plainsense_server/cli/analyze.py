import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from plainsense.corpus.batch import PART, Source, analyze_all
from plainsense.corpus.formats import exchange
from plainsense.corpus.outputs import OutputFolder, common_folder
from plainsense.corpus.work import rendered
from plainsense.corpus.workers import cluster_workers, local_workers
from plainsense.engine.parsing import cores
from plainsense.engine.results import AnalyzedSentence, sentences
from plainsense.errors import PlainsenseError
from plainsense.examples.ranker import Evidence
from plainsense.files import absolute, stamp
from plainsense.markup import FORMATS
from plainsense_server.cli.inputs import STANDARD_INPUT, Inputs, input_options, printable, progress, warn
from plainsense_server.wording import percent, why


@click.command()
@input_options
@click.option(
    "--format",
    type=click.Choice(["text", "jsonl", "conllu", "brat"]),
    help="By default text, or jsonl with --output.",
)
@click.option("-o", "--output", type=Path, help="Write a file for each document to this folder. Run again to resume.")
@click.option("--jobs", type=click.IntRange(1), help="With --output: how many cores to use. By default, all.")
@click.option("--scheduler", metavar="ADDRESS", help="With --output: run on this Dask cluster.")
def analyze(format: str | None, output: Path | None, jobs: int | None, scheduler: str | None, **sources: Any) -> None:
    """Print the tokens, senses and attachments of each sentence."""
    if output is None and (jobs or scheduler):
        raise click.UsageError("--jobs and --scheduler need --output")
    if output and (format == "text" or STANDARD_INPUT in sources["paths"]):
        raise click.UsageError("--output takes files and folders, and writes jsonl, conllu or brat")
    inputs = Inputs(**sources)
    if output:
        _to_folder(inputs, _sources(inputs, output, **sources), format or "jsonl", output, jobs or cores(), scheduler)
    elif format == "brat" and inputs.files[1:]:
        raise click.UsageError("brat has one file for each document, so give a folder with --output")
    else:
        _print(inputs, format or "text")
    sys.exit(2 * inputs.has_failed)


def _print(inputs: Inputs, format: str) -> None:
    for path, document in inputs:
        if format == "text":
            for sentence in sentences(document):
                line = document.lines.locate(sentence.start)[0] + 1
                click.echo(printable("\n".join([f"{path}:{line}: {sentence.text}", *_text(sentence), ""])))
        else:
            for file, piece in rendered(printable(path), document, format, document.places):
                if file == 0:
                    click.echo(piece.encode(errors="backslashreplace"), nl=False)


def _sources(inputs: Inputs, output: Path, paths: tuple[Path, ...], markup: str | None, **_: object) -> list[Source]:
    """An earlier run's files are not input, even where the output folder lies among the documents."""
    top, folder = common_folder(paths), output.resolve()
    if any(path.resolve().is_relative_to(folder) for path in paths):
        raise PlainsenseError(f"{output} holds the documents themselves; choose another folder for the output")
    return [
        Source(
            path,
            printable(path.as_posix()),
            absolute(path).relative_to(top).as_posix(),
            inputs.project_of(path),
            FORMATS[markup] if markup else None,
        )
        for path in inputs.files
        if not path.resolve().is_relative_to(folder)
    ]


def _to_folder(
    inputs: Inputs, sources: list[Source], format: str, output: Path, jobs: int, scheduler: str | None
) -> None:
    tasks = sum((stamp(source.path) or (0, 0, 0))[2] // PART + 1 for source in sources)
    processes, counts = max(min(jobs, tasks), 1), Counter[str]()
    with cluster_workers(scheduler, warn) if scheduler else local_workers(processes, jobs // processes) as workers:
        reports = analyze_all(sources, format, OutputFolder(output, exchange(format).OUTPUTS), workers)
        for _, state, messages in progress(reports, len(sources), "Analysing", "files"):
            counts[state] += 1
            for message in messages:
                (inputs.fail if state == "failed" else warn)(message)
    click.echo(
        f"{output}: {counts['written']:,} written, {counts['kept']:,} already done, {counts['failed']:,} failed."
    )


def _text(sentence: AnalyzedSentence) -> Iterator[str]:
    width = min(max(len(token.text) for token in sentence.tokens), 24)
    for number, token in enumerate(sentence.tokens, 1):
        head = 0 if token.head is None else token.head + 1
        sense = f"{percent(token.sense.confidence):>4} {token.sense.gloss}" if token.sense else ""
        yield f"{number:4} {token.text:{width}} {token.pos:5} {head:3} {token.relation:12} {sense}".rstrip()
    for attachment in sentence.attachments:
        reason = why(Evidence(attachment.source, 0, attachment.example))
        yield f"     {attachment.candidates[0].meaning}: {percent(attachment.probability)}, going by {reason}"
