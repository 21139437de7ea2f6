"""A project: the settings, decisions and glossary that its documents share."""

import getpass
import os
import shutil
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from pathlib import Path

import msgspec
import platformdirs

from plainsense.engine import settings
from plainsense.engine.parsing import Parser, shared_parser
from plainsense.errors import Problem
from plainsense.examples.knowledge import Knowledge
from plainsense.examples.learned import learned_path, load_learned
from plainsense.examples.records import Record, new_record
from plainsense.examples.store import FOLDER, RecordFile, Store
from plainsense.files import Stamp, absolute, stamp
from plainsense.lexicon.glossary import Glossary
from plainsense.lexicon.glossary_files import read_glossary
from plainsense.senses.ranking import SenseChooser

OWN_GLOSSARY = Path(FOLDER, "glossary.toml")
"""Read without being named in the settings, so that defining a term needs no set-up."""


def find_root(path: Path, workspace: Path | None = None) -> Path:
    """The nearest folder with `plainsense.toml`, `.plainsense` or `.git`; else the workspace, else the file's own."""
    path = absolute(path)
    start = path if path.is_dir() else path.parent
    inside = workspace if workspace and start.is_relative_to(workspace) else None
    for folder in (start, *start.parents):
        if any(os.path.lexists(folder / name) for name in (settings.FILE, FOLDER)):
            return folder
        if os.path.lexists(folder / ".git"):
            return inside if inside and not folder.is_relative_to(inside) else folder
    return inside or start


def user_root() -> Path:
    """Holds the decisions on text that belongs to no folder."""
    return Path(os.environ.get("PLAINSENSE_DATA_DIR") or platformdirs.user_data_dir("plainsense"))


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container may run under a user id that has no name.
        return "unknown"


class Project:
    """It sees its files as they were at the last `refresh`. `revision` goes up whenever that changes anything."""

    def __init__(self, root: Path, *, annotator: str | None = None, parser: Parser | None = None) -> None:
        self.root, self.parser = root, parser or shared_parser()
        self.chosen_annotator = annotator
        self.revision = 0
        self._stamps: dict[str, dict[Path, Stamp]] = {}
        self._problems: dict[str, list[Problem]] = {}
        self.refresh()

    @property
    def annotator(self) -> str:
        return self.chosen_annotator or os.environ.get("PLAINSENSE_ANNOTATOR") or self._git_user or _login_name()

    @property
    def problems(self) -> list[Problem]:
        missing = [Problem(file.path, None, "does not exist") for file in self._others if not stamp(file.path)]
        of_records = [problem for file in (self.store, *self._others) for problem in file.problems]
        return [*(problem for group in self._problems.values() for problem in group), *missing, *of_records]

    @property
    def state(self) -> object:
        """Equal in two processes that see the same project files."""
        return self._stamps, [file.stamp for file in (self.store, *self._others)], self.knowledge.own.me

    @property
    def glossary_paths(self) -> list[Path]:
        named = [self.settings_folder / name for name in self.settings.glossaries]
        own = self.root / OWN_GLOSSARY
        return list(dict.fromkeys([*named, own] if stamp(own) else named))

    def refresh(self) -> bool:
        """Take in what has changed on the disk, and say whether anything has."""
        revision = self.revision
        above = [folder / settings.FILE for folder in (self.root, *self.root.parents)]
        path = next((path for path in above if path.is_file()), None)
        if self._has_changed("settings", [path] if path else []):
            self._configure(path)
        is_shut = os.path.lexists(folder := self.root / FOLDER) and not os.access(folder, os.X_OK)
        self._problems["folder"] = [Problem(folder, None, "cannot be read, so no decision in it applies")] * is_shut
        if self._has_changed("learned", [learned_path(self.root)]):
            learned, self._problems["learned"] = load_learned(self.root)
            self.knowledge.learn(learned)
        if self._has_changed("glossary", self.glossary_paths):
            read = [read_glossary(path) for path in self.glossary_paths]
            self.glossary = Glossary(entry for entries, _ in read for entry in entries)
            self._problems["glossary"] = [problem for _, problems in read for problem in problems]
            for file in (self.store, *self._others):
                self.knowledge.update(self._up_to_date(file.records.values()), own=file is self.store)
            self.senses = SenseChooser(self.knowledge, self.glossary, self.parser.parse)
        for file in (self.store, *self._others):
            known = len(file.problems)
            added, removed = file.refresh()
            if added or removed or len(file.problems) != known:
                self.knowledge.update(self._up_to_date(added), removed, own=file is self.store)
                self.revision += 1
        if self.store.records and self.knowledge.own.me != self.annotator:
            self.knowledge.prefer(self.annotator)
            self.revision += 1
        return self.revision != revision

    def record(self, drafts: Sequence[Record]) -> list[Record]:
        """Store decisions under this annotator's name and the present time. They take effect at once."""
        renewed = ({**msgspec.structs.asdict(draft), "annotator": self.annotator} for draft in drafts)
        records = [new_record(**fields) for fields in renewed]
        self.store.add(records)
        self.refresh()
        self.senses.study(records)
        return records

    def forget(self, ids: Collection[str]) -> None:
        self.refresh()
        if known := [id for id in ids if id in self.store.records]:
            self.store.forget(known, self.annotator)
            self.refresh()

    def name_of(self, path: Path | None) -> str | None:
        """How records name a document. A file outside the project has no name, so no private path is stored."""
        full = absolute(path) if path else None
        return full.relative_to(self.root).as_posix() if full and full.is_relative_to(self.root) else None

    def includes(self, path: Path) -> bool:
        """By the `include` and `exclude` settings."""
        if not (self.settings.include or self.settings.exclude):
            return True
        from pathspec import GitIgnoreSpec

        relative = os.path.relpath(path, self.settings_folder)
        include, exclude = (GitIgnoreSpec.from_lines(each) for each in (self.settings.include, self.settings.exclude))
        return (not self.settings.include or include.match_file(relative)) and not exclude.match_file(relative)

    def _configure(self, path: Path | None) -> None:
        self.settings, self._problems["settings"] = settings.load_settings(path) if path else (settings.Settings(), [])
        self.settings_folder = path.parent if path else self.root
        self.knowledge = Knowledge(self.settings.shipped_examples)
        self.store = Store(self.root)
        self._others = [RecordFile(self.settings_folder / name) for name in self.settings.examples]
        self._stamps = {"settings": self._stamps["settings"]}

    def _up_to_date(self, records: Iterable[Record]) -> list[Record]:
        """A decision follows its glossary sense when that is reworded. The stored record stays as it was made."""
        current, replace = [], msgspec.structs.replace
        for record in records:
            if (answer := record.answer) and (sense := self.glossary.successor(answer.sense or "", answer.meaning)):
                record = replace(record, answer=replace(answer, sense=sense.id, meaning=sense.gloss))
            current.append(record)
        return current

    def _has_changed(self, part: str, paths: Sequence[Path]) -> bool:
        stamps = {path: stamp(path) for path in paths}
        if self._stamps.get(part) == stamps:
            return False
        self._stamps[part] = stamps
        self.revision += 1
        return True

    @cached_property
    def _git_user(self) -> str:
        import subprocess

        git = shutil.which("git")
        # A program that stands in the workspace is never run, even if the search path leads there.
        if git is None or not Path(git).is_absolute() or Path(git).parent == self.root or not self.root.is_dir():
            return ""
        command = [git, "-C", str(self.root), "config", "user.name"]
        found = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        return found.stdout.decode(errors="replace").strip()


class Projects:
    """The project of each file, made once for each root."""

    def __init__(self, annotator: str | None = None) -> None:
        self.by_root: dict[Path, Project] = {}
        self.annotator = annotator

    def of(self, path: Path | None, workspace: Path | None = None) -> Project:
        """Text with no path belongs to the workspace, or else to the user's own folder."""
        start = path or workspace
        root = find_root(start, workspace) if start else user_root()
        if root not in self.by_root:
            self.by_root[root] = Project(root, annotator=self.annotator)
        return self.by_root[root]
