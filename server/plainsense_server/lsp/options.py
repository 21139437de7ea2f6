"""The settings that belong to a person's editor. Those that change the findings are in `plainsense.toml`."""

import difflib
from collections.abc import Iterator
from typing import Any

import msgspec

SECTION = "plainsense"
_CLIENTS_OWN = ("path", "python", "trace")


class InlayHints(msgspec.Struct, frozen=True):
    senses: bool = False
    attachments: bool = False


class Options(msgspec.Struct, frozen=True, rename="camel"):
    annotator: str = ""
    inlay_hints: InlayHints = InlayHints()


def updated(options: Options, given: object) -> tuple[Options, list[str]]:
    """With what the client gave, bare or under `plainsense`, and a message for each setting that was of no use."""
    table = given.get(SECTION, given) if isinstance(given, dict) else given
    if isinstance(table, dict):
        table = {key: value for key, value in table.items() if key not in _CLIENTS_OWN}
    values = msgspec.to_builtins(options)
    faults = list(_merge(values, table, SECTION))
    return msgspec.convert(values, Options), faults


def _merge(values: dict[str, Any], table: object, name: str) -> Iterator[str]:
    if not isinstance(table, dict):
        if table not in (None, []):  # Lua has one value for an empty list and an empty table.
            yield f"The setting `{name}` is not used: it should be a table of {', '.join(values)}."
        return
    for key, value in table.items():
        if key not in values:
            yield f"Unknown setting `{name}.{key}`; did you mean `{difflib.get_close_matches(key, values, 1, 0)[0]}`?"
        elif isinstance(values[key], dict):
            yield from _merge(values[key], value, f"{name}.{key}")
        elif type(value) is type(values[key]):
            values[key] = value
        elif value is not None:
            expected = "true or false" if isinstance(values[key], bool) else "a string"
            yield f"The setting `{name}.{key}` is not used: it should be {expected}."
