"""What goes wrong with a user's files."""

from pathlib import Path
from typing import NamedTuple


class PlainsenseError(Exception):
    """Bad input or a failed write. The message is for the user, and names the cause."""


class Problem(NamedTuple):
    """A fault in a project file that does not stop the rest of it from loading."""

    path: Path
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}" if self.line else f"{self.path}: {self.message}"
