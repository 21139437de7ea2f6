"""A baseline lists the findings that a team has put off, so that only new ones fail a check."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import msgspec

from plainsense.engine.project import find_root
from plainsense.errors import PlainsenseError
from plainsense.files import read_text
from plainsense_server.cli.outputs import Checked, fingerprint, relative_to, write_output


class _File(msgspec.Struct):
    plainsense_baseline: Literal[1]  # the format's version
    files: dict[str, list[str]]  # fingerprints, by path


class Baseline:
    def __init__(self, path: Path, *, may_be_missing: bool = False) -> None:
        self.path, self.left_out = path, 0
        self._files: dict[str, list[str]] = {}
        self._root = find_root(path, Path.cwd())
        if path.exists() or not may_be_missing:
            try:
                self._files = msgspec.json.decode(read_text(path), type=_File).files
            except msgspec.DecodeError as error:
                raise PlainsenseError(f"{path}: is not a baseline that this Plainsense can read ({error})") from error

    def without_known(self, results: Iterable[Checked]) -> list[Checked]:
        """Each entry stands for one finding: in its own file if it is still there, or else wherever it has moved."""
        results, spare = list(results), Counter[str]()
        unclaimed = {name: Counter(fingerprints) for name, fingerprints in self._files.items()}
        results = [self._without(each, unclaimed.get(self._name(each), Counter())) for each in results]
        for fingerprints in unclaimed.values():
            spare.update(fingerprints)
        return [self._without(each, spare) for each in results]

    def save(self, results: Iterable[Checked]) -> int:
        """Files that were not checked keep their entries, if they still exist. Gives the number of entries."""
        files = {name: known for name, known in self._files.items() if (self._root / name).exists()}
        files |= {self._name(each): sorted(map(fingerprint, each.findings)) for each in results}
        content = msgspec.json.encode(_File(1, {name: known for name, known in sorted(files.items()) if known}))
        write_output(self.path, msgspec.json.format(content) + b"\n")
        return sum(map(len, files.values()))

    def _name(self, checked: Checked) -> str:
        return relative_to(self._root, checked.path)

    def _without(self, checked: Checked, entries: Counter[str]) -> Checked:
        """Uses up the entries that match."""
        new = []
        for finding in checked.findings:
            if entries[fingerprint(finding)]:
                entries[fingerprint(finding)] -= 1
                self.left_out += 1
            else:
                new.append(finding)
        return checked._replace(findings=new)
