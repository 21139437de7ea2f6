"""What the commands on a project's annotations share."""

from collections.abc import Iterable
from pathlib import Path

import click

from plainsense.engine.project import Project
from plainsense.errors import PlainsenseError
from plainsense_server.cli.inputs import printable

project_option = click.option(
    "--project", "folder", type=click.Path(exists=True, path_type=Path), default=".", help="A path in the project."
)
format_option = click.option("--format", type=click.Choice(["text", "jsonl"]), default="text", show_default=True)


def require_known(project: Project, annotators: Iterable[str]) -> None:
    known = sorted({record.annotator for record in project.store.records.values()})
    for name in annotators:
        if name not in known:
            raise PlainsenseError(
                printable(f"No decision is by {name}. The annotators are: {', '.join(known) or 'none'}")
            )


def keep_only(project: Project, annotator: str) -> None:
    """Let the engine see nobody else's decisions. The store is not changed."""
    require_known(project, [annotator])
    records = project.store.records.values()
    project.knowledge.update([], [each for each in records if each.annotator != annotator and each.kind != "tokens"])
