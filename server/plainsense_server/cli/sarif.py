"""Findings as SARIF 2.1.0, for code-scanning services."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from plainsense import __version__
from plainsense_server.cli.inputs import printable
from plainsense_server.cli.outputs import Checked, explanation, fingerprint, relative_to

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"hint": "note", "information": "note", "warning": "warning", "error": "error"}
_RULES = {
    "ambiguous-preposition": "A prepositional phrase could go with either of two words.",
    "ambiguous-infinitive": "A phrase with “to” could go with either of two words.",
    "ambiguous-relative": "A relative clause could describe either of two nouns.",
    "ambiguous-participle": "A participle could go with either of two words.",
    "ambiguous-coordination": "It is not clear what “and” or “or” joins, or how far a modifier reaches.",
}
_HELP = "Reword the sentence, or record what it means with the editor's quick-fix."
_ROOT = "%SRCROOT%"
_LITERAL = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})  # not placeholders, and not links
_Json = dict[str, Any]


def render(results: Sequence[Checked], failures: Sequence[str]) -> str:
    rules = [
        {"id": code, "shortDescription": {"text": text}, "fullDescription": {"text": text}, "help": {"text": _HELP}}
        for code, text in _RULES.items()
    ]
    notes = [{"level": "error", "message": _message(failure)} for failure in failures]
    run = {
        "tool": {"driver": {"name": "Plainsense", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not failures, "toolExecutionNotifications": notes}],
        "originalUriBaseIds": {_ROOT: {"uri": Path.cwd().as_uri().removesuffix("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [result for each in results for result in _results(each)],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _results(checked: Checked) -> Iterator[_Json]:
    path = Path(relative_to(Path.cwd(), checked.path))
    file = {"uri": path.as_uri()} if path.is_absolute() else {"uri": quote(path.as_posix()), "uriBaseId": _ROOT}
    seen = Counter[str]()

    def region(start: int, end: int) -> _Json:
        numbers = *checked.locate(start), *checked.locate(end)
        return dict(zip(("startLine", "startColumn", "endLine", "endColumn"), numbers, strict=True))

    def location(start: int, end: int) -> _Json:
        return {"physicalLocation": {"artifactLocation": file, "region": region(start, end)}}

    def change(start: int, end: int, text: str) -> _Json:
        replacement = {"deletedRegion": region(start, end), "insertedContent": {"text": text}}
        return {"artifactLocation": file, "replacements": [replacement]}

    for finding in checked.findings:
        seen[own := fingerprint(finding)] += 1
        yield {
            "ruleId": finding.code,
            "level": _LEVELS[finding.severity],
            "rank": round(50 * (finding.grade - 1 + finding.score), 1),
            "message": _message(explanation(finding)),
            "locations": [location(finding.start, finding.end)],
            "relatedLocations": [
                {"id": number, "message": _message(reading.meaning), **location(*reading.head)}
                for number, reading in enumerate(finding.readings, 1)
            ],
            "fixes": [
                {
                    "description": _message(f"Say {each.meaning}"),
                    "artifactChanges": [change(edit.start, edit.end, edit.text)],
                }
                for each in finding.readings
                if (edit := each.edit)
            ],
            "partialFingerprints": {"plainsenseSentence/v1": f"{own}:{seen[own]}"},
            "properties": {"grade": finding.grade},
        }


def _message(text: str) -> _Json:
    return {"text": printable(text).translate(_LITERAL)}
