"""`plainsense.toml`. A bad setting is reported, and its default applies."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta

from plainsense.attachments.flags import Sensitivity
from plainsense.errors import PlainsenseError, Problem
from plainsense.files import read_text

FILE = "plainsense.toml"
Severity = Literal["hint", "information", "warning", "error"]
Switch = Annotated[bool | Severity, Meta(description="false turns this kind off; a severity overrides the general one")]
_Table = TypeVar("_Table", bound=msgspec.Struct)


class Kinds(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Which kinds of ambiguity are flagged."""

    preposition: Switch = True
    infinitive: Switch = True
    relative: Switch = True
    participle: Switch = True
    coordination: Switch = True


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """Plainsense's settings for a project. Paths and patterns are relative to this file."""

    include: Annotated[tuple[str, ...], Meta(description="Check only these files (.gitignore patterns)")] = ()
    exclude: Annotated[tuple[str, ...], Meta(description="Never check these files (.gitignore patterns)")] = ()
    sensitivity: Annotated[Sensitivity, Meta(description="low keeps only what an editor would insist on")] = "normal"
    severity: Annotated[Severity, Meta(description="How a flag is shown")] = "information"
    comments: Annotated[bool, Meta(description="Also check comments and docstrings in source code")] = False
    glossaries: Annotated[tuple[str, ...], Meta(description="Glossary files: TOML, CSV or TBX")] = ()
    examples: Annotated[tuple[str, ...], Meta(description="Other projects' examples.jsonl files to learn from")] = ()
    shipped_examples: Annotated[
        tuple[Literal["manuals", "general"], ...], Meta(description="Which of the shipped example bases to use")
    ] = ("manuals", "general")
    kinds: Kinds = Kinds()

    def severity_of(self, kind: str) -> Severity | None:
        """None if the kind is turned off."""
        switch: bool | Severity = getattr(self.kinds, kind)
        return (self.severity if switch else None) if isinstance(switch, bool) else switch


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Settings)}


def load_settings(path: Path) -> tuple[Settings, list[Problem]]:
    try:
        text = re.sub(r"\r\n?", "\n", read_text(path)).replace("\u00a0", " ")
        table = tomllib.loads(text)
    except PlainsenseError as error:
        return Settings(), [Problem(path, None, str(error).removeprefix(f"{path}: "), is_fatal=True)]
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        return Settings(), [Problem(path, int(line[1]) if line else None, f"is not valid TOML: {error}", is_fatal=True)]
    faults: dict[str, str] = {}
    if isinstance(table.get("kinds"), dict):
        table["kinds"] = msgspec.to_builtins(_valid_part(table["kinds"], Kinds, faults))
    settings = _valid_part(table, Settings, faults)
    return settings, [Problem(path, _line_of(key, text), message) for key, message in faults.items()]


def _valid_part(table: dict[str, Any], shape: type[_Table], faults: dict[str, str]) -> _Table:
    valid = {}
    for key, value in table.items():
        if key not in shape.__struct_encode_fields__:
            faults[key] = f"unknown key `{key}`; did you mean {_nearest(key, shape)}?"
            continue
        try:
            msgspec.convert({key: value}, shape)
            if key in ("include", "exclude"):
                from pathspec import GitIgnoreSpec

                GitIgnoreSpec.from_lines(value)
            valid[key] = value
        except (ValueError, re.error) as error:
            faults[key] = f"`{key}` is not used: {str(error).partition(' - at ')[0]}{_choices(shape, key)}"
    return msgspec.convert(valid, shape)


def _nearest(key: str, shape: type[msgspec.Struct]) -> str:
    names = {name: f"`{name}`" + " under [kinds]" * (shape is not Kinds) for name in Kinds.__struct_encode_fields__}
    names |= {name: f"`{name}`" + " above [kinds]" * (shape is Kinds) for name in Settings.__struct_encode_fields__}
    return names[difflib.get_close_matches(key, names, 1, 0)[0]]


def _choices(shape: type[msgspec.Struct], key: str) -> str:
    rule = schema()["$defs"][shape.__name__]["properties"][key]
    values = [value for part in (rule, rule.get("items", {}), *rule.get("anyOf", ())) for value in part.get("enum", ())]
    return f" (choose from {', '.join(values)})" if values else ""


def _line_of(key: str, text: str) -> int | None:
    found = re.search(rf"^[ \t]*[\[\"']?(?:kinds\.)?{re.escape(key)}\b", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else None
