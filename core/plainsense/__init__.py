"""Plainsense shows where a reader could misread technical prose. `analyze` is the entry point."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plainsense.engine.library import Analysis, analyze
    from plainsense.engine.results import AnalyzedSentence, Attachment, Finding, Reading, Token, WordSense
    from plainsense.errors import PlainsenseError

__version__ = "0.1.0"
__all__ = [
    "Analysis",
    "AnalyzedSentence",
    "Attachment",
    "Finding",
    "PlainsenseError",
    "Reading",
    "Token",
    "WordSense",
    "analyze",
]


def __getattr__(name: str) -> object:
    """The engine is imported on first use, so that `plainsense --help` and the server's start do not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module 'plainsense' has no attribute {name!r}")
    library = import_module("plainsense.engine.library")
    return getattr(library if hasattr(library, name) else library.results, name)
