"""Turn a command's paths into documents. A bad file gets one line, and the command goes on."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from plainsense.engine.document import Document
from plainsense.engine.project import Project, Projects
from plainsense.errors import PlainsenseError
from plainsense.files import MOST_BYTES, decode, read_text
from plainsense.markup import FORMATS, Format, format_for

_Command = TypeVar("_Command", bound=Callable[..., Any])
_Item = TypeVar("_Item")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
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


class Source(NamedTuple):
    """A file that is decoded, but whose markup is not yet read."""

    file: Path
    path: str  # as it is shown
    project: Project
    text: str
    format: Format
    name: str | None


class Input(NamedTuple):
    path: str  # as it is shown
    document: Document


class Inputs:
    def __init__(self, paths: Sequence[Path], markup: str | None = None, stdin_name: Path | None = None) -> None:
        self.projects = Projects()
        self.failures: list[str] = []
        self._format, self._stdin_name = FORMATS[markup] if markup else None, stdin_name
        self._named = set(paths)
        self._announced: set[Project] = set()
        distinct: dict[Path, Path] = {}
        for path in paths:
            try:
                distinct |= {file.absolute(): file for file in self._expanded(path)}
            except OSError as error:
                self.fail(f"{path}: {error.strerror}")
        self.files = list(distinct.values())

    @property
    def has_failed(self) -> bool:
        return bool(self.failures)

    def __iter__(self) -> Iterator[Input]:
        return filter(None, map(self.marked_up, self.sources()))

    def sources(self) -> Iterator[Source]:
        files = progress(self.files, len(self.files), "Reading", "files") if self.files[1:] else self.files
        return filter(None, map(self._source, files))

    def open(self, path: Path) -> Input | None:
        """None, after saying why, if it cannot be read."""
        source = self._source(path)
        return self.marked_up(source) if source else None

    def marked_up(self, source: Source) -> Input | None:
        document = Document.of_text(source.project, source.text, source.format, source.name)
        if source.format is FORMATS["xml"] and not document.places and source.file in self._named:
            warn(f"{source.path}: not checked: it holds no prose in DITA or DocBook")
            return None
        for start, _, reason in document.refusals:
            warn(f"{source.path}:{document.lines.locate(start)[0] + 1}: not checked: {reason}")
        return Input(source.path, document)

    def _source(self, path: Path) -> Source | None:
        named = self._stdin_name if path == STANDARD_INPUT else path
        shown = os.fsencode(named.as_posix()).decode(errors="replace") if named else "<stdin>"
        project = self.project_of(None if named and named.is_fifo() else named)
        try:
            text = _read(path, shown)
        except PlainsenseError as error:
            self.fail(str(error))
            return None
        format = self._format or format_for(shown, comments=project.settings.comments)
        if format is None and format_for(shown, comments=True):
            warn(f"{shown}: not checked: it is source code; set `comments = true` in plainsense.toml")
            return None
        return Source(path, shown, project, text, format or FORMATS["text"], project.name_of(named))

    def project_of(self, path: Path | None) -> Project:
        project = self.projects.of(path, Path.cwd())
        if project not in self._announced:
            self._announced.add(project)
            for problem in project.problems:
                (self.fail if problem.is_fatal else warn)(str(problem))
        return project

    def fail(self, message: str) -> None:
        self.failures.append(message)
        warn(message)

    def _expanded(self, path: Path) -> list[Path]:
        if path == STANDARD_INPUT or not path.is_dir():
            named = self._stdin_name if path == STANDARD_INPUT else path if path.is_file() else None
            if named and not self.project_of(named).includes(named):
                warn(f"{named}: not checked: plainsense.toml excludes it")
                return []
            return [path]
        from plainsense.engine.discovery import documents_in

        found = list(documents_in(path, self.projects, Path.cwd(), lambda e: self.fail(f"{e.filename}: {e.strerror}")))
        if not found:
            warn(f"{path}: holds no documents to read")
        return found


def _read(path: Path, shown: str) -> str:
    if path == STANDARD_INPUT:
        return decode(sys.stdin.buffer.read(MOST_BYTES + 1), shown)
    try:
        if not path.is_fifo():
            return read_text(path)
        # A plain `open` would wait for ever on a pipe that has no writer.
        with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
            os.set_blocking(pipe.fileno(), True)
            if content := pipe.read(MOST_BYTES + 1):
                return decode(content, shown)
    except OSError as error:
        raise PlainsenseError(f"{shown}: {error.strerror}") from error
    raise PlainsenseError(f"{shown}: is a pipe that nothing was written to")


def say(text: str | bytes, *, err: bool = False) -> None:
    """Print without running into a progress bar."""
    if not sys.stderr.isatty():
        return click.echo(text, err=err)
    from tqdm import tqdm

    with tqdm.external_write_mode():
        return click.echo(text, err=err)


def warn(message: str) -> None:
    say("plainsense: " + printable(message).replace("\n", " "), err=True)


def printable(text: str) -> str:
    """Users' text must not drive the terminal."""
    return _CONTROL.sub("\ufffd", text)


def progress(items: Iterable[_Item], total: int, label: str, unit: str = "sentences") -> Iterable[_Item]:
    """A bar on standard error, if that is a terminal and the work takes a while."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, printable(label), total, leave=False, delay=0.5, unit=f" {unit}")
