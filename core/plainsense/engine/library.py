"""The library's entry point."""

from functools import cached_property
from os import PathLike
from pathlib import Path

from plainsense.engine import results
from plainsense.engine.document import Document
from plainsense.engine.project import Projects
from plainsense.engine.results import AnalyzedSentence, Finding
from plainsense.errors import PlainsenseError, Problem
from plainsense.markup import FORMATS, Refusal, format_for

_projects = Projects()


class Analysis:
    """Each part is computed when it is first read."""

    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def findings(self) -> list[Finding]:
        """The ambiguous phrases, as `plainsense check` gives them."""
        return list(results.findings(self._document))

    @cached_property
    def sentences(self) -> list[AnalyzedSentence]:
        """Tokens, senses and attachments, as `plainsense analyze` gives them."""
        return list(results.sentences(self._document))

    @property
    def refusals(self) -> list[Refusal]:
        """The parts of the text that are past a limit, and were not analysed."""
        return self._document.refusals

    @property
    def problems(self) -> list[Problem]:
        """Faults in the project's settings, glossaries and decisions."""
        return self._document.project.problems


def analyze(text: str, *, format: str | None = None, path: str | PathLike[str] | None = None) -> Analysis:
    """Analyse `text`.

    `format` is a name such as "markdown"; by default it goes by `path`, or else the text is plain.
    `path` says where the text belongs, so that its project's settings, glossary and decisions apply. It is not read.
    """
    if format is not None and format not in FORMATS:
        raise PlainsenseError(f"Unknown format {format!r}; choose from {', '.join(FORMATS)}")
    location = Path(path) if path else None
    project = _projects.of(location, Path.cwd() if location else None)
    project.refresh()
    name = location.name if location else None
    chosen = FORMATS[format] if format else format_for(name, comments=project.settings.comments)
    return Analysis(Document.of_text(project, text, chosen or FORMATS["text"], project.name_of(location)))
