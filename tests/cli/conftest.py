"""`run` is the program, in this process, in an empty project. `write` puts a file there."""

import json

import pytest
from click.testing import CliRunner

from plainsense_server.cli import main


@pytest.fixture
def write(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir(exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def run(write):
    return lambda *arguments, **options: CliRunner().invoke(main, [*map(str, arguments)], **options)


@pytest.fixture
def rows(run):
    """The output of a command in jsonl."""

    def rows(*arguments, **options):
        result = run(*arguments, "--format", "jsonl", **options)
        assert result.exit_code in (0, 1), result.stderr
        return [json.loads(line) for line in result.stdout.split("\n") if line]

    return rows
