import json

import pytest
from click.testing import CliRunner

from drafts import reading
from plainsense.examples.store import Store
from plainsense_server.cli import main

MANUAL = (
    "Insert the floppette into the slot. Eject the floppette. Format the floppette.\n\n"
    "Label each floppette and cassette."
)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_learning_stores_dependencies_and_no_sentence(run, tmp_path):
    (tmp_path / "manual.md").write_text(MANUAL)
    assert run("learn", ".").exit_code == 0
    learned = (tmp_path / ".plainsense/learned.jsonl").read_text()
    rows = {tuple(row[:3]): row[3:] for row in map(json.loads, learned.splitlines())}
    assert rows["insert.v", "into", "slot.n"][:2] == [pytest.approx(1, abs=0.1), "goal"]
    assert "the floppette" not in learned
    run("learn", ".")
    assert (tmp_path / ".plainsense/learned.jsonl").read_text() == learned
    assert "cassette" in run("examples", "word", "floppettes").output.partition("interchangeable:")[2].splitlines()[0]


def test_learning_from_a_missing_file_keeps_what_was_learned(run, tmp_path):
    (tmp_path / "manual.md").write_text(MANUAL)
    run("learn", "manual.md")
    learned = (tmp_path / ".plainsense/learned.jsonl").read_text()
    assert run("learn", "absent.md").exit_code == 2
    assert (tmp_path / ".plainsense/learned.jsonl").read_text() == learned


def test_a_damaged_learned_file_is_reported_and_done_without(run, tmp_path):
    (tmp_path / ".plainsense").mkdir()
    (tmp_path / ".plainsense/learned.jsonl").write_text("[1, 2")
    result = run("examples")
    assert result.exit_code == 0
    assert "plainsense learn" in result.stderr


def test_decisions_are_listed_searched_and_forgotten(run, tmp_path):
    first, second = reading(note="ask the engineers"), reading()
    Store(tmp_path).add([first, second])
    assert first.id in run("examples").output
    found = run("examples", "search", "ENGINEERS", "--format", "jsonl").output
    assert [json.loads(line)["id"] for line in found.splitlines()] == [first.id]
    assert run("examples", "forget", first.id, "mistyped").exit_code == 2
    assert run("examples", "forget", first.id).exit_code == 0
    listed = run("examples", "list").output
    assert (first.id in listed, second.id in listed) == (False, True)
