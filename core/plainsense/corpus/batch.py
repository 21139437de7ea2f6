"""Analyse many documents into an output folder. Only a few tasks exist at a time, so memory does not grow with them."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from plainsense.corpus.outputs import OutputFolder
from plainsense.corpus.work import Result, Snapshot, Task, engine_version
from plainsense.corpus.workers import Pending, Workers
from plainsense.engine.cache import digest
from plainsense.engine.project import Project
from plainsense.errors import PlainsenseError
from plainsense.files import read_text
from plainsense.markup import FORMATS, Format, format_for

PART = 100_000
"""A longer document, in characters, is shared out among several tasks."""
_AHEAD = 4  # tasks for each worker


class Source(NamedTuple):
    path: Path
    shown: str
    output: str  # its name in the output folder, without the format's suffix
    project: Project
    markup: Format | None = None


class Report(NamedTuple):
    source: Source
    state: Literal["written", "kept", "failed"]
    messages: Sequence[str] = ()


class _Step(NamedTuple):
    source: Source
    key: str
    task: Task
    snapshot: Snapshot


def analyze_all(sources: Iterable[Source], format: str, folder: OutputFolder, workers: Workers) -> Iterator[Report]:
    """A report for each document. What is in the folder and up to date is kept."""
    settled: deque[Report] = deque()
    with folder.held():
        finished = _finished(_steps(sources, format, folder, settled), workers)
        for step, result in finished:
            warnings = result.warnings
            with folder.writing(step.source.output, step.key) as files:
                for part in range(step.task.parts):
                    for file, piece in zip(files, (next(finished)[1] if part else result).pieces, strict=True):
                        file.write(piece)
            while settled:
                yield settled.popleft()
            yield Report(step.source, "written", warnings)
        yield from settled


def _steps(sources: Iterable[Source], format: str, folder: OutputFolder, settled: deque[Report]) -> Iterator[_Step]:
    snapshot_of = cache(Snapshot.of)
    for source in sources:
        path, project = source.path, source.project
        try:
            text = read_text(path)
        except PlainsenseError as error:
            folder.discard(source.output)
            settled.append(Report(source, "failed", [str(error)]))
            continue
        markup = source.markup or format_for(path.name, comments=project.settings.comments) or FORMATS["text"]
        snapshot = snapshot_of(project)
        task = Task(source.shown, project.name_of(path), text, markup, format, engine_version(), snapshot.key)
        if folder.is_done(source.output, key := digest(task)):
            settled.append(Report(source, "kept"))
            continue
        folder.discard(source.output)
        parts = len(text) // PART + 1
        yield from (_Step(source, key, replace(task, part=part, parts=parts), snapshot) for part in range(parts))


def _finished(steps: Iterable[_Step], workers: Workers) -> Iterator[tuple[_Step, Result]]:
    """In order."""
    running: deque[tuple[_Step, Pending]] = deque()

    def oldest() -> tuple[_Step, Result]:
        step, pending = running.popleft()
        result = pending() or workers.submit(step.task, step.snapshot)()
        assert result
        return step, result

    for _, of_project in groupby(steps, lambda step: step.snapshot.key):
        for number, step in enumerate(of_project):
            window = _AHEAD * workers.size()
            running.append((step, workers.submit(step.task, step.snapshot if number < window else None)))
            while len(running) >= window:
                yield oldest()
    while running:
        yield oldest()
