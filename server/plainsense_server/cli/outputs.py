"""What the commands that give findings have in common."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from plainsense.engine.lines import Lines
from plainsense.engine.remembered import Remembered
from plainsense.engine.results import Finding, findings
from plainsense.errors import PlainsenseError
from plainsense.files import absolute, replace_file, require_inside
from plainsense_server.cli.inputs import Inputs, progress
from plainsense_server.wording import percent

FIX_FIRST = "fix first"


class Checked(NamedTuple):
    path: str  # as it is shown
    lines: Lines
    findings: list[Finding]

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column, from 1."""
        line, column = self.lines.locate(offset)
        return line + 1, column + 1


def check_all(inputs: Inputs) -> Iterator[Checked]:
    for source in inputs.sources():
        remembered = Remembered(source.project, source.text, source.format, source.name)
        if (found := remembered.recall()) is None:
            if (opened := inputs.marked_up(source)) is None:
                continue
            document, unread = opened.document, opened.document.unread()
            document.take(progress(source.project.parser.parse_all(unread), len(unread), source.path))
            found = list(findings(document))
            if document.places and not document.refusals:  # Warnings are given afresh each time.
                remembered.keep(found)
        yield Checked(source.path, Lines(source.text), found)


def fingerprint(finding: Finding) -> str:
    """The same wherever the sentence stands and however it is wrapped. It does not give the sentence away."""
    return hashlib.sha256(f"{finding.phrase[0]} {finding.sentence}".encode()).hexdigest()[:16]


def explanation(finding: Finding) -> str:
    """The message and the readings, as plain text."""
    lines = [f"{FIX_FIRST.capitalize()}. " * (finding.grade == 2) + finding.message]
    lines += (f"{percent(each.probability)} → {each.rewrite}" for each in finding.readings if each.rewrite)
    return "\n".join(lines)


def summary(found: Iterable[Finding], files: int) -> str:
    grades = [finding.grade for finding in found]
    first = f"; {grades.count(2):,} to {FIX_FIRST}" if 2 in grades else ""
    return f"{counted(len(grades), 'ambiguous phrase').capitalize()} found in {counted(files, 'file')}{first}."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}" if count else f"no {noun}s"


def relative_to(folder: Path, path: str) -> str:
    """With forward slashes. A path outside the folder is absolute."""
    full, folder = absolute(Path(path)), absolute(folder)
    return (full.relative_to(folder) if full.is_relative_to(folder) else full).as_posix()


def write_output(path: Path, content: bytes) -> None:
    require_inside(path, path.parent)
    try:
        if path.exists() and not path.is_file():
            raise PlainsenseError(f"Could not write {path}: it is not a regular file")
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, content)
    except OSError as error:
        raise PlainsenseError(f"Could not write {path}: {error.strerror}") from error
