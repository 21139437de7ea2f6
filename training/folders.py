"""Where the recipes read and write. docs/model.md lists what belongs in `corpora/`."""

import gzip
import json
import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
CORPORA = ROOT / "corpora"
BUILD = ROOT / "build"
LABELS = ROOT / "training" / "labels"


def read_text(path: Path) -> str:
    return (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in read_text(path).split("\n") if line]


def write_jsonl(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    path.write_text("".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows))


def archived(path: Path, pattern: str) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file in a tar archive that matches `pattern`."""
    with tarfile.open(path) as archive:
        for member in archive:
            if Path(member.name).match(pattern) and (file := archive.extractfile(member)):
                yield member.name, file.read()
