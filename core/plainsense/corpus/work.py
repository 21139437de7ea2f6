"""One piece of a batch job. It holds all that it needs, so that it can run on a machine with another disk."""

import json
import tempfile
import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path

import msgspec

from plainsense import __version__
from plainsense.corpus.formats import exchange
from plainsense.corpus.labelling import labelled
from plainsense.corpus.labels import Text
from plainsense.data import MODEL, RANKERS
from plainsense.engine import settings
from plainsense.engine.cache import Cache, cache_folder, digest
from plainsense.engine.document import Document, Place
from plainsense.engine.parsing import Parser
from plainsense.engine.project import Project
from plainsense.engine.results import analyzed
from plainsense.errors import PlainsenseError
from plainsense.examples.base import SHIPPED, shipped_path
from plainsense.examples.learned import learned_path
from plainsense.markup import Format
from plainsense.senses import tables as sense_tables

_local = threading.local()


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A project's files, by names of our own."""

    annotator: str
    files: Mapping[str, bytes]
    key: str

    @classmethod
    def of(cls, project: Project) -> "Snapshot":
        glossaries = {f"glossary-{at}{path.suffix}": path for at, path in enumerate(project.glossary_paths)}
        examples = {f"{at}.jsonl": project.settings_folder / name for at, name in enumerate(project.settings.examples)}
        stored = (project.store.path, learned_path(project.root))
        paths = glossaries | examples | {path.relative_to(project.root).as_posix(): path for path in stored}
        files = {name: path.read_bytes() for name, path in paths.items() if path.is_file()}
        own = msgspec.structs.replace(project.settings, glossaries=tuple(glossaries), examples=tuple(examples))
        files[settings.FILE] = "\n".join(_toml(msgspec.to_builtins(own))).encode()
        annotator = project.annotator if project.store.records else ""
        return cls(annotator, files, digest(annotator, {name: checksum(content) for name, content in files.items()}))

    def project(self, threads: int) -> Project:
        """A project keeps what it has read, so no user's text stays on a worker's disk."""
        with tempfile.TemporaryDirectory(prefix="plainsense-") as folder:
            for name, content in self.files.items():
                Path(folder, name).parent.mkdir(exist_ok=True)
                Path(folder, name).write_bytes(content)
            return Project(Path(folder), annotator=self.annotator, parser=_parser(threads))


@dataclass(frozen=True, slots=True)
class Task:
    path: str  # as it is shown
    name: str | None  # in its project
    source: str
    markup: Format
    format: str
    engine: str
    project: str  # the key of its snapshot
    part: int = 0
    parts: int = 1


@dataclass(frozen=True, slots=True)
class Result:
    pieces: list[bytes]  # for each of the format's files
    warnings: list[str]


def run(task: Task, snapshot: Snapshot | None, threads: int = 1) -> Result | None:
    """None asks for the snapshot, which a worker needs only once."""
    if task.engine != engine_version():
        raise PlainsenseError("A worker has another version of Plainsense than this machine. Install the same on both.")
    if getattr(_local, "key", None) != task.project:
        if snapshot is None:
            return None
        _local.project, _local.key, _local.read = snapshot.project(threads), task.project, None
    if _local.read != (wanted := (task.name, task.source, task.markup)):
        _local.document, _local.read = Document.of_text(_local.project, task.source, task.markup, task.name), wanted
    document: Document = _local.document
    start, end = (len(document.places) * part // task.parts for part in (task.part, task.part + 1))
    pieces: list[list[str]] = [[] for _ in exchange(task.format).OUTPUTS]
    for file, piece in rendered(task.path, document, task.format, document.places[start:end], opens=task.part == 0):
        pieces[file].append(piece)
    refusals = () if task.part else document.refusals
    warnings = [f"{task.path}:{document.lines.locate(at)[0] + 1}: not checked: {reason}" for at, _, reason in refusals]
    return Result(["".join(each).encode(errors="backslashreplace") for each in pieces], warnings)


def rendered(
    path: str, document: Document, format: str, places: list[Place], *, opens: bool = True
) -> Iterator[tuple[int, str]]:
    """What `plainsense analyze` writes, in pieces that each name their file among the format's `OUTPUTS`."""
    if format != "jsonl":
        yield from exchange(format).write(Text(path, labelled(document, places), document.prose.source), opens=opens)
        return
    parses = document.project.parser.parse_all(place.sentence for place in places)
    for place, parse in zip(places, parses, strict=True):
        line = {"path": path, **msgspec.to_builtins(analyzed(document, place, parse))}
        yield 0, msgspec.json.encode(line).decode() + "\n"


@cache
def engine_version() -> str:
    """Changes with the release, the encoder and any trained table."""
    tables = [
        *sorted(RANKERS.glob("*.json")),
        *map(shipped_path, SHIPPED),
        sense_tables.PATH,
        MODEL / "encoder.version",
    ]
    return digest(__version__, [checksum(path.read_bytes()) for path in tables])


def checksum(content: bytes) -> str:
    return blake2b(content).hexdigest()


@cache
def _parser(threads: int) -> Parser:
    return Parser(Cache(cache_folder()), threads)


def _toml(table: Mapping[str, object], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _toml(value, f"{prefix}{key}.")
        elif value is not None:
            yield f"{prefix}{key} = {json.dumps(value, ensure_ascii=False)}"
