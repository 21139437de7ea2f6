"""The exchange formats. A format is a module here that fits `Exchange`, and a row in `NAMES`."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from plainsense.corpus.labels import Output, Text

NAMES = {"conllu": (".conllu", ".conll"), "jsonl": (".jsonl", ".ndjson"), "brat": (".ann",), "wsd": (".xml",)}
"""With the extensions of the files to import."""


class Exchange(Protocol):
    OUTPUTS: Sequence[Output]

    def write(self, text: Text, *, opens: bool = True, closes: bool = True) -> Iterable[tuple[int, str]]:
        """Pieces, each with the place in `OUTPUTS` of its file. A long text may be written in parts."""

    def read(self, path: Path, left_out: list[str]) -> Iterable[Text]:
        """Raises ValueError on a malformed file. What has no place in Plainsense is described in `left_out`."""


def exchange(name: str) -> Exchange:
    return cast("Exchange", import_module(f"{__name__}.{name}"))


def name_for(path: Path) -> str | None:
    return next((name for name, extensions in NAMES.items() if path.suffix.lower() in extensions), None)
