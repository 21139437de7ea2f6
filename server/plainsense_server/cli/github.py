"""Findings as the workflow commands that GitHub Actions shows as annotations."""

import os
from collections.abc import Sequence
from pathlib import Path

from plainsense.engine.results import Finding
from plainsense_server.cli.inputs import printable
from plainsense_server.cli.outputs import Checked, explanation, relative_to, summary

_COMMANDS = {"hint": "notice", "information": "notice", "warning": "warning", "error": "error"}
_IN_MESSAGES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTIES = _IN_MESSAGES | str.maketrans({":": "%3A", ",": "%2C"})


def render(results: Sequence[Checked], failures: Sequence[str]) -> str:
    """GitHub shows only the first ten of a kind, so the ones to fix first come first."""
    found = sorted(((each, finding) for each in results for finding in each.findings), key=lambda each: -each[1].grade)
    lines = [*(_command("error", {"title": "Plainsense"}, each) for each in failures), *(_of(*each) for each in found)]
    return "\n".join([*lines, summary((finding for _, finding in found), len(results))])


def _of(checked: Checked, finding: Finding) -> str:
    file = relative_to(Path(os.environ.get("GITHUB_WORKSPACE", "")), checked.path)
    end_line, end_column = checked.locate(finding.end)
    # GitHub drops an annotation that has columns and several lines.
    columns = {"col": finding.column, "endColumn": end_column} if end_line == finding.line else {}
    properties = {"file": file, "line": finding.line, "endLine": end_line, **columns, "title": finding.code}
    return _command(_COMMANDS[finding.severity], properties, explanation(finding))


def _command(name: str, properties: dict[str, object], message: str) -> str:
    listed = ",".join(f"{key}={str(value).translate(_IN_PROPERTIES)}" for key, value in properties.items())
    return printable(f"::{name} {listed}::{message.translate(_IN_MESSAGES)}")
