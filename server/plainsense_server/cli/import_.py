import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from plainsense.corpus.formats import NAMES, name_for
from plainsense.corpus.importing import import_text, read_corpus
from plainsense.corpus.labels import IMPORTED
from plainsense.errors import PlainsenseError
from plainsense_server.cli.corpus_options import project_option
from plainsense_server.cli.inputs import Inputs, printable, warn


@click.command("import")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@project_option
@click.option("--format", type=click.Choice(list(NAMES)), help="By default it goes by the file's extension.")
@click.option("--annotator", help="Who made the labels that name nobody. By default, the file's name.")
@click.option("--into", type=Path, default=IMPORTED, show_default=True, help="The project's folder for new text.")
def import_(paths: tuple[Path, ...], folder: Path, format: str | None, annotator: str | None, into: Path) -> None:
    """Bring in a labelled corpus.

    Its text keeps its own tokens, and people's labels become decisions.

    Labels that are marked as the engine's are left out, and so are those that the project already has.
    """
    inputs = Inputs([])
    project = inputs.project_of(folder)
    for path in (file for given in paths for file in _files(given, format)):
        left_out: list[str] = []
        try:
            if (name := format or name_for(path)) is None:
                raise PlainsenseError(f"{path}: its extension tells no format; give one with --format")
            if not (texts := read_corpus(path, name, left_out)):
                raise PlainsenseError(f"{path}: holds no sentences")
            for text in texts:
                done = import_text(project, text, project.root / into, annotator or path.name.partition(".")[0] or name)
                counts = f"{done.sentences:,} sentences, {done.added:,} new decisions"
                click.echo(printable(f"{project.name_of(done.document)}{' (new)' * done.is_new}: {counts}"))
        except PlainsenseError as error:
            inputs.fail(str(error))
        for what, count in Counter(left_out).items():
            warn(f"{path}: left out {what}: {count:,}")
    sys.exit(2 * inputs.has_failed)


def _files(path: Path, format: str | None) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    elif found := [each for each in sorted(path.rglob("*")) if _is_corpus(each, path, format)]:
        yield from found
    else:
        raise PlainsenseError(f"{path}: holds no files to import")


def _is_corpus(path: Path, folder: Path, format: str | None) -> bool:
    name, is_hidden = name_for(path), any(part.startswith(".") for part in path.relative_to(folder).parts)
    return name is not None and format in (None, name) and path.is_file() and not is_hidden
