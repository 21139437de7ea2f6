from collections import defaultdict
from typing import Any

import click

from plainsense.engine.learning import acquire
from plainsense.engine.project import Project
from plainsense.errors import PlainsenseError
from plainsense.examples.learned import learned_path, save_learned
from plainsense.syntax.sentences import Sentence
from plainsense_server.cli.inputs import Inputs, input_options, progress


@click.command()
@input_options
def learn(**sources: Any) -> None:
    """Learn from your own manuals how their words combine.

    The result replaces .plainsense/learned.jsonl, so name all the manuals in one run.
    """
    inputs, by_project = Inputs(**sources), defaultdict[Project, list[Sentence]](list)
    for _, document in inputs:
        by_project[document.project] += [place.sentence for place in document.places]
    if inputs.has_failed:
        raise PlainsenseError("Nothing was learned, because that would have replaced what was learned before with less")
    for project, sentences in by_project.items():
        parses = progress(project.parser.parse_all(sentences), len(sentences), "Learning")
        dependencies = acquire(parses, project.settings.shipped_examples)
        save_learned(project.root, dependencies)
        count = sum(bool(dependency.modifier) for dependency in dependencies)
        click.echo(
            f"Learned {count:,} dependencies from {len(sentences):,} sentences into {learned_path(project.root)}"
        )
