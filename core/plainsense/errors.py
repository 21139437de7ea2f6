"""What goes wrong with a user's files."""

from pathlib import Path
from typing import NamedTuple


class PlainsenseError(Exception):
    """Bad input or a failed write. The message is for the user, and names the cause."""


class Problem(NamedTuple):
    """A fault in a project file. Unless it is fatal, the rest of the file is used."""

    path: Path
    line: int | None
    message: str
    is_fatal: bool = False

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}" if self.line else f"{self.path}: {self.message}"
