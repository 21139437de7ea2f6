from pathlib import Path

import click
import msgspec

from plainsense.corpus.agreement import Agreement, agreements
from plainsense_server.cli.corpus_options import format_option, project_option, require_known
from plainsense_server.cli.inputs import Inputs, printable


@click.command()
@project_option
@click.option("--annotator", "annotators", multiple=True, help="Compare only these people; give it once for each.")
@format_option
def agreement(folder: Path, annotators: tuple[str, ...], format: str) -> None:
    """Measure how far annotators agree on senses and on attachments."""
    project = Inputs([]).project_of(folder)
    require_known(project, annotators)
    for each in agreements(project.store.records.values(), annotators):
        click.echo(msgspec.json.encode(each) if format == "jsonl" else printable(_text(each)))


def _text(agreement: Agreement) -> str:
    if not agreement.items:
        return f"{agreement.topic}s: no item has answers from two annotators"
    kappa = "Cohen's kappa" if len(agreement.annotators) == 2 else "mean Cohen's kappa"
    figures = {
        "observed agreement": agreement.observed,
        kappa: agreement.kappa,
        "Krippendorff's alpha": agreement.alpha,
    }
    lines = (f"  {name:22}{'undefined' if value is None else f'{value:.3f}'}" for name, value in figures.items())
    items = f"{agreement.items:,} item{'s' * (agreement.items != 1)}"
    return "\n".join([f"{agreement.topic}s, {items}: {', '.join(agreement.annotators)}", *lines])
