"""An output folder. A document counts as done only while its receipt fits both its inputs and its files' contents."""

import contextlib
import hashlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from plainsense.corpus.labels import Output
from plainsense.engine.cache import digest
from plainsense.errors import PlainsenseError
from plainsense.files import absolute, replace_file, require_inside

_RECEIPTS = ".plainsense-done"


class OutputFolder:
    def __init__(self, folder: Path, outputs: Sequence[Output]) -> None:
        self.folder, self.outputs = folder, outputs

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """Keep other runs out, and clear away what a killed one was writing."""
        require_inside(lock := self.folder / _RECEIPTS / "lock", self.folder)
        lock.parent.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(lock, timeout=0):
                for draft in lock.parent.glob("*.tmp"):
                    draft.unlink()
                yield
        except Timeout as error:
            raise PlainsenseError(f"Another run is writing to {self.folder}") from error

    def paths(self, name: str) -> list[Path]:
        return [self.folder / f"{name}{output.suffix}" for output in self.outputs]

    def is_done(self, name: str, key: str) -> bool:
        try:
            return self._receipt(name).read_bytes() == self._proof(name, key)
        except OSError:
            return False

    def discard(self, name: str) -> None:
        """Remove what an earlier run wrote for this document."""
        if self._receipt(name).exists():
            for path in (*self.paths(name), self._receipt(name)):
                require_inside(path.parent, self.folder)
                path.unlink(missing_ok=True)

    @contextlib.contextmanager
    def writing(self, name: str, key: str) -> Iterator[list[BinaryIO]]:
        """The files appear under their names only when they are complete."""
        drafts = [self.folder / _RECEIPTS / f"{at}.tmp" for at in range(len(self.outputs))]
        try:
            with contextlib.ExitStack() as stack:
                files: list[BinaryIO] = [stack.enter_context(draft.open("xb")) for draft in drafts]
                yield files
            for draft, path in zip(drafts, self.paths(name), strict=True):
                require_inside(path.parent, self.folder)
                path.parent.mkdir(parents=True, exist_ok=True)
                draft.replace(path)
            require_inside(self._receipt(name), self.folder)
            replace_file(self._receipt(name), self._proof(name, key))
        finally:
            for draft in drafts:
                draft.unlink(missing_ok=True)

    def _receipt(self, name: str) -> Path:
        return self.folder / _RECEIPTS / digest(name, self.outputs[0].suffix)

    def _proof(self, name: str, key: str) -> bytes:
        sums = [key]
        for path in self.paths(name):
            with path.open("rb") as file:
                sums.append(hashlib.file_digest(file, "sha256").hexdigest())
        return digest(sums).encode()


def common_folder(paths: Sequence[Path]) -> Path:
    """Outputs are named from here, so that two inputs never share one."""
    folders = (path if path.is_dir() else path.parent for path in map(absolute, paths))
    return Path(os.path.commonpath([*folders]))
