from pathlib import Path

import click
import msgspec

from plainsense.engine.project import Project
from plainsense.errors import PlainsenseError
from plainsense.examples.base import Base, plain
from plainsense.examples.interchangeable import interchangeables
from plainsense.examples.records import Record
from plainsense.lexicon.dictionary import POS_NAMES, parts_of_speech
from plainsense.lexicon.lemmas import base_forms
from plainsense.senses.describing import describe_word
from plainsense_server.cli.corpus_options import format_option, project_option
from plainsense_server.cli.inputs import Inputs, printable
from plainsense_server.wording import answer_of

_MOST_DEPENDENCIES = 8


@click.group(invoke_without_command=True)
@project_option
@click.pass_context
def examples(context: click.Context, folder: Path) -> None:
    """List, search and forget the project's decisions."""
    context.obj = Inputs([]).project_of(folder)
    if context.invoked_subcommand is None:
        context.invoke(list_)


@examples.command("list")
@format_option
@click.pass_obj
def list_(project: Project, format: str) -> None:
    """Print every decision."""
    _print([*project.store.records.values()], format)


@examples.command()
@click.argument("text")
@format_option
@click.pass_obj
def search(project: Project, text: str, format: str) -> None:
    """Print the decisions that hold TEXT.

    It may be in the sentence, the answer, the document's name, the annotator or the note.
    """
    _print([record for record in project.store.records.values() if text.casefold() in _text(record).casefold()], format)


@examples.command()
@click.argument("ids", nargs=-1, required=True)
@click.pass_obj
def forget(project: Project, ids: tuple[str, ...]) -> None:
    """Remove decisions, by the ids that `list` prints."""
    if unknown := [id for id in ids if id not in project.store.records]:
        raise PlainsenseError(f"{project.store.path} has no decision {printable(unknown[0])}; nothing was forgotten")
    project.forget(ids)
    click.echo(f"Forgot {len(ids)} decision{'s' * (len(ids) != 1)}.")


@examples.command()
@click.argument("word")
@click.pass_obj
def word(project: Project, word: str) -> None:
    """Print what is known of a word.

    That is its examples, the words that can take its place, its patterns and its selected features.
    """
    knowledge, lines = project.knowledge, list[str]()
    bases, typed = [knowledge.learned, *knowledge.shipped], "_".join(word.lower().split())
    for pos, name in POS_NAMES.items():
        keys = (f"{form}.{pos}" for form in (typed, *base_forms(typed, pos)))
        if key := next((key for key in keys if _is_known(key, bases)), None):
            lines.append(f"{plain(key)} ({name})")
            own = [knowledge.learned] if knowledge.learned.count(key) else bases
            if alike := interchangeables(key, own, bases):
                lines.append(
                    "  interchangeable: " + ", ".join(f"{plain(each)} {value:.1f}" for each, value in alike.items())
                )
            for base in bases:
                if found := sorted(base.involving(key), key=lambda each: -each.weight)[:_MOST_DEPENDENCIES]:
                    lines.append(f"  {base.name} examples: " + ", ".join(f"{each} {each.weight:g}" for each in found))
            lines += (f"  {line}" for line in describe_word(project.senses, key.rpartition(".")[0], pos))
    click.echo(printable("\n".join(lines) or f"No examples of “{word}”."))


def _is_known(word: str, bases: list[Base]) -> bool:
    lemma, _, pos = word.rpartition(".")
    return pos in parts_of_speech(lemma) or any(base.count(word) for base in bases)


def _print(records: list[Record], format: str) -> None:
    for record in records:
        click.echo(msgspec.json.encode(record) if format == "jsonl" else printable(_text(record)))
    if format == "text" and not records:
        click.echo("No decisions.")


def _text(record: Record) -> str:
    origin = "  ".join(filter(None, (record.id, record.time[:10], record.annotator, record.document)))
    return "\n  ".join(filter(None, (origin, record.sentence, f"{record.words}: {answer_of(record)}", record.note)))
