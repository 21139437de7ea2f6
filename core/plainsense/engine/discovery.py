"""Find the documents in a folder."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from plainsense.engine.project import Projects
from plainsense.errors import PlainsenseError
from plainsense.files import read_text
from plainsense.markup import format_for

_NEVER = frozenset({"node_modules", "__pycache__", "site-packages"})
_Rules = list[tuple[Path, GitIgnoreSpec]]


def documents_in(
    folder: Path, projects: Projects, workspace: Path | None = None, on_error: Callable[[OSError], object] | None = None
) -> Iterator[Path]:
    """In order. Hidden folders, links to folders and what `.gitignore` or the settings exclude are left out."""
    full = folder.resolve()
    top = next((above for above in (full, *full.parents) if (above / ".git").exists()), full)
    inherited = [rule for above in reversed(full.parents) if above.is_relative_to(top) for rule in _rules(above)]
    rules = {folder: inherited}
    for name, folders, files in os.walk(folder, onerror=on_error):
        here = Path(name)
        own = [*rules.pop(here), *_rules(real := here.resolve())]
        folders[:] = sorted(
            each for each in folders if each[0] != "." and each not in _NEVER and not _is_ignored(real / each, "/", own)
        )
        rules |= {here / each: own for each in folders}
        project = projects.of(here, workspace)
        for file in sorted(files):
            path = here / file
            is_prose = file[0] != "." and format_for(file, comments=project.settings.comments)
            if is_prose and path.is_file() and project.includes(path) and not _is_ignored(real / file, "", own):
                yield path


def _rules(folder: Path) -> _Rules:
    with contextlib.suppress(PlainsenseError, ValueError):
        return [(folder, GitIgnoreSpec.from_lines(read_text(folder / ".gitignore").splitlines()))]
    return []


def _is_ignored(path: Path, suffix: str, rules: _Rules) -> bool:
    """The nearest `.gitignore` that has something to say decides."""
    verdicts = (
        spec.check_file(path.relative_to(folder).as_posix() + suffix).include for folder, spec in reversed(rules)
    )
    return next((verdict for verdict in verdicts if verdict is not None), False)
