import json
import os
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest

from plainsense.engine.settings import Settings, load_settings, schema
from plainsense.errors import PlainsenseError
from plainsense.files import decode, read_text

ROOT = Path(__file__).parents[2]


def loaded(tmp_path, content):
    (path := tmp_path / "plainsense.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(path)


def test_the_committed_schema_is_current():
    """docs/configuration.md has the command that writes it."""
    assert json.loads((ROOT / "plainsense.schema.json").read_text()) == json.loads(json.dumps(schema()))


def test_the_documented_settings_are_valid_and_complete(tmp_path):
    page = (ROOT / "docs/configuration.md").read_text(encoding="utf-8")
    example = re.search("```toml\n(.*?)```", page, re.DOTALL)[1]
    jsonschema.validate(tomllib.loads(example), schema())
    assert loaded(tmp_path, example)[1] == []
    assert all(f"`{key}`" in page for key in Settings.__struct_encode_fields__)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sensitivty = 'low'", "did you mean `sensitivity`?"),
        ("relativ_clause = false", "did you mean `relative` under [kinds]?"),
        ("shipped_examples = []", "did you mean `shipped-examples`?"),
        ("sensitivity = 'max'", "(choose from high, low, normal)"),
        ("glossaries = 'a.csv'", "`glossaries` is not used"),
        ("exclude = ['old\\']", "`exclude` is not used"),
    ],
)
def test_a_bad_setting_is_reported_and_the_rest_apply(tmp_path, line, message):
    settings, [problem] = loaded(tmp_path, f"severity = 'error'\n{line}\n")
    assert settings == Settings(severity="error")
    assert problem.line == 2 and message in problem.message and not problem.is_fatal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_settings_are_read_however_they_were_saved(tmp_path, encoding, line_end):
    text = f"# “Café”{line_end}exclude\u00a0= ['é/']{line_end}"
    assert loaded(tmp_path, text.encode(encoding)) == (Settings(exclude=("é/",)), [])


@pytest.mark.parametrize("text", ["", "pig\tcleaner", "電源"])
def test_a_byte_order_mark_is_believed(text):
    assert decode(text.encode("utf-16"), "a") == text


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_a_project_file_that_is_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "a.csv")
    with pytest.raises(PlainsenseError, match="not a regular file"):
        read_text(tmp_path / "a.csv")
