"""The words that the editor and the command line both use for the engine's results."""

from plainsense.examples.ranker import Evidence
from plainsense.examples.records import Record

_SOURCES = {
    "encoder": "the wording of the sentence",
    "decision": "a recorded decision",
    "glossary": "the project's glossary",
    "project examples": "a decision on a similar sentence",
    "manuals examples": "examples from technical manuals",
    "general examples": "examples from general English",
    "learned examples": "examples learned from this project",
    "constraints": "grammar",
    "statistics": "how these words are usually used",
    "heuristics": "a rule of thumb",
    "dictionary": "the dictionary",
    "first sense": "its usual sense",
    "field": "the document's subject",
    "pattern": "a known pattern",
    "word expert": "the words around it",
    "nearby use": "another use nearby",
}
_VERDICTS = {"clear": "clear as written", "ambiguous": "truly ambiguous", "no-sense": "no sense fits"}


def why(reason: Evidence) -> str:
    source = _SOURCES.get(reason.source, reason.source)
    return f"{source}: {reason.example}" if reason.example else source


def answer_of(record: Record) -> str:
    answer = record.answer
    return (answer.meaning or _VERDICTS.get(answer.verdict) or answer.sense or answer.verdict) if answer else ""


def percent(probability: float) -> str:
    """Only a person's decision is 100%, or makes its rival 0%."""
    return f"{probability if probability in (0, 1) else min(max(probability, 0.01), 0.99):.0%}"
