"""Read glossary files."""

from pathlib import Path

from plainsense.errors import Problem
from plainsense.lexicon.glossary import Entry


def read_glossary(path: Path) -> tuple[list[Entry], list[Problem]]:
    raise NotImplementedError
