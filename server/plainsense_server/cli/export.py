import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from plainsense.corpus.documents import LOOSE, loose_document, own_document
from plainsense.corpus.formats import NAMES, exchange
from plainsense.corpus.labelling import labelled
from plainsense.corpus.labels import Output, Text
from plainsense.corpus.outputs import OutputFolder
from plainsense.engine.document import Document
from plainsense.engine.project import Project
from plainsense.errors import PlainsenseError
from plainsense.examples.store import FOLDER
from plainsense.files import absolute
from plainsense_server.cli.corpus_options import keep_only, project_option
from plainsense_server.cli.inputs import Inputs, warn
from plainsense_server.cli.outputs import write_output


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@project_option
@click.option("--format", type=click.Choice(list(NAMES)), default="conllu", show_default=True)
@click.option("-o", "--output", type=Path, help="A file; for brat a folder; for wsd the start of three files' names.")
@click.option("--annotator", help="Use only this person's decisions.")
@click.option("--people-only", is_flag=True, help="Leave out the engine's senses and attachment labels.")
def export(
    paths: tuple[Path, ...], folder: Path, format: str, output: Path | None, annotator: str | None, people_only: bool
) -> None:
    """Write documents with their labels.

    Each label is marked as a person's or the engine's.

    With no PATHS: every document that has a decision, and the decided sentences that no document holds any more.
    """
    module = exchange(format)
    if output is None and module.OUTPUTS[1:]:
        raise click.UsageError(f"{format} is several files, so say where they go with --output")
    inputs = Inputs(paths)
    project = inputs.project_of(paths[0] if paths else folder)
    if annotator:
        keep_only(project, annotator)
    documents = ((each.name or path, each) for path, each in inputs) if paths else _decided(project)
    texts = (
        Text(name, labelled(document, document.places, with_engine=not people_only), document.prose.source)
        for name, document in documents
    )
    if output and format == "brat":
        _write_each(texts, format, OutputFolder(output, module.OUTPUTS))
    else:
        _write_joined(texts, format, _targets(output, module.OUTPUTS, inputs.files) if output else [])
    sys.exit(2 * inputs.has_failed)


def _decided(project: Project) -> Iterator[tuple[str, Document]]:
    records, seen = [*project.store.records.values()], set[str]()
    if not records:
        raise PlainsenseError(
            f"{project.store.path} has no decisions. Name the documents to export the engine's labels."
        )
    for name in sorted({record.document for record in records if record.document}):
        if document := own_document(project, name):
            seen.update(place.sentence.text for place in document.places)
            yield name, document
    if loose := [
        record for record in records if record.sentence not in seen and project.knowledge.own.on(record.sentence)
    ]:
        yield LOOSE, loose_document(project, loose)


def _targets(output: Path, outputs: Sequence[Output], sources: Sequence[Path]) -> list[Path]:
    stem = output.name.removesuffix(".xml").removesuffix(".data")
    if output.is_dir():
        return [output / f"corpus{each.suffix}" for each in outputs]
    if absolute(output) in map(absolute, sources) or output.parent.name == FOLDER:
        raise PlainsenseError(f"{output} is a document to export or belongs to the store, so it was not overwritten")
    return [output.with_name(stem + each.suffix) for each in outputs] if outputs[1:] else [output]


def _write_joined(texts: Iterator[Text], format: str, targets: Sequence[Path]) -> None:
    module = exchange(format)
    pieces = (piece for text in texts for piece in module.write(text))
    if not targets:
        for _, piece in pieces:
            sys.stdout.buffer.write(piece.encode(errors="backslashreplace"))
        return
    contents = [bytearray(each.opening.encode()) for each in module.OUTPUTS]
    for file, piece in pieces:
        contents[file] += piece.encode(errors="backslashreplace")
    for path, content, each in zip(targets, contents, module.OUTPUTS, strict=True):
        write_output(path, bytes(content + each.closing.encode()))
    warn(f"wrote {', '.join(map(str, targets))}")


def _write_each(texts: Iterator[Text], format: str, folder: OutputFolder) -> None:
    with folder.held():
        for text in texts:
            name = "/".join(part for part in Path(text.name).parts if part != ".." and not Path(part).anchor)
            with folder.writing(name, "export") as files:
                for file, piece in exchange(format).write(text):
                    files[file].write(piece.encode(errors="backslashreplace"))
    warn(f"wrote {folder.folder}")
