"""Turn a command's paths into documents. A bad file gets one line, and the command goes on."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from plainsense.engine.document import Document
from plainsense.engine.project import Project, Projects
from plainsense.errors import PlainsenseError
from plainsense.files import MOST_BYTES, decode
from plainsense.markup import FORMATS, format_for

_Command = TypeVar("_Command", bound=Callable[..., Any])
_Item = TypeVar("_Item")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
STANDARD_INPUT = Path("-")


def input_options(command: _Command) -> _Command:
    """The arguments of `Inputs`."""
    options = (
        click.argument(
            "paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False, allow_dash=True)
        ),
        click.option("--markup", type=click.Choice(list(FORMATS)), help="Read the input as this, whatever its name."),
        click.option("--stdin-name", type=Path, help="The file that standard input (-) stands for."),
    )
    for option in reversed(options):
        command = option(command)
    return command


class Input(NamedTuple):
    path: str  # as it is shown
    document: Document


class Inputs:
    def __init__(self, paths: Sequence[Path], markup: str | None = None, stdin_name: Path | None = None) -> None:
        self.projects = Projects()
        self.has_failed = False
        self._format, self._stdin_name = FORMATS[markup] if markup else None, stdin_name
        self._announced: set[Project] = set()
        self.files = list(dict.fromkeys(file for path in paths for file in self._expanded(path)))

    def __iter__(self) -> Iterator[Input]:
        for path in self.files:
            if found := self.open(path):
                yield found

    def open(self, path: Path) -> Input | None:
        """None, after saying why, if it cannot be read."""
        named = self._stdin_name if path == STANDARD_INPUT else path
        shown, project = named.as_posix() if named else "<stdin>", self.project_of(named)
        try:
            if path == STANDARD_INPUT:
                text = decode(sys.stdin.buffer.read(MOST_BYTES + 1), shown)
                format = self._format or format_for(shown, comments=project.settings.comments) or FORMATS["text"]
                document = Document.of_text(project, text, format, project.name_of(named))
            else:
                document = Document.of_file(project, path, self._format)
        except PlainsenseError as error:
            self.fail(str(error))
            return None
        for start, _, reason in document.refusals:
            warn(f"{shown}:{document.lines.locate(start)[0] + 1}: not checked: {reason}")
        return Input(shown, document)

    def project_of(self, path: Path | None) -> Project:
        project = self.projects.of(path, Path.cwd())
        if project not in self._announced:
            self._announced.add(project)
            for problem in project.problems:
                (self.fail if problem.is_fatal else warn)(str(problem))
        return project

    def fail(self, message: str) -> None:
        self.has_failed = True
        warn(message)

    def _expanded(self, path: Path) -> list[Path]:
        if path == STANDARD_INPUT:
            return [path]
        if not path.is_dir():
            if path.is_file() and not self.project_of(path).includes(path):
                warn(f"{path}: excluded by plainsense.toml")
                return []
            return [path]
        from plainsense.engine.discovery import documents_in

        found = list(documents_in(path, self.projects, Path.cwd(), lambda e: self.fail(f"{e.filename}: {e.strerror}")))
        if not found:
            warn(f"{path}: holds no documents to read")
        return found


def warn(message: str) -> None:
    click.echo(f"plainsense: {printable(message)}", err=True)


def printable(text: str) -> str:
    """Users' text must not drive the terminal."""
    return _CONTROL.sub("\ufffd", text)


def progress(items: Iterable[_Item], total: int, label: str) -> Iterable[_Item]:
    """A bar on standard error, if that is a terminal and the work takes a while."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, printable(label), total, leave=False, delay=0.5, unit=" sentences")
