import errno
import gc
import json
import os
import random
import threading
from pathlib import Path

import pytest
from click.testing import CliRunner

from benchmarks.client import PULLED, PUSHED, ResponseError
from benchmarks.editor import edit_at_random
from lsp.samples import AMBIGUOUS, CLEAR, PHRASE, long_manual, store_lines
from plainsense.engine import document, parsing
from plainsense_server.cli import main

EXAMPLE = Path(__file__).parents[2] / "examples" / "pump-controller.md"


@pytest.fixture
def first_pass_gate(monkeypatch):
    """Holds up every sentence that has the word "held"."""
    gate, encode = threading.Event(), parsing._encode
    monkeypatch.setattr(parsing, "_encode", lambda each: ("held" in each.text and gate.wait(60), encode(each))[1])
    yield gate
    gate.set()


@pytest.mark.parametrize("capabilities", [PULLED, PUSHED])
def test_edits_and_hovers_do_not_wait_for_a_first_pass(connect, tmp_path, first_pass_gate, capabilities):
    editor, text = connect(tmp_path, capabilities=capabilities), long_manual(f"held {tmp_path.name}") + AMBIGUOUS
    uri = editor.open(tmp_path / "a.md", f"Open the door.\n\n{text}")
    assert editor.actions(uri, "held", only=["source.fixAll"]) == []
    assert editor.hover(uri, "door").startswith("**door**")
    editor.change(uri, f"{AMBIGUOUS}\n\n{text}")  # Its twin at the end is still waiting.
    assert editor.diagnostics(uri)[0]["range"]["start"]["line"] == 0
    assert not editor.progress_ended()
    first_pass_gate.set()
    editor.wait_for_progress()
    assert editor.flagged(uri) == [PHRASE, PHRASE]


def test_closing_a_document_drops_its_first_pass(editor, tmp_path, first_pass_gate):
    uri = editor.open(tmp_path / "a.md", long_manual("held and closed"))
    editor.wait(lambda: editor.sent("$/progress"))
    editor.close_document(uri)
    editor.wait_for_progress()


def test_an_edit_searches_only_its_own_sentence(editor, tmp_path, monkeypatch):
    bullets = "".join(f"- Fixed fault {number} in the pump driver\n" for number in range(200))
    uri, searched, search = editor.open(tmp_path / "a.md", bullets), [], document.suspects
    editor.wait_for_progress()
    monkeypatch.setattr(document, "suspects", lambda parse: searched.append(parse.sentence.text) or search(parse))
    for number in range(1000, 1050):
        editor.change(uri, bullets.replace(" 77 ", f" {number} "))
    editor.diagnostics(uri)
    assert searched[-1] == "Fixed fault 1049 in the pump driver"
    assert all(int(sentence.split()[2]) >= 1000 for sentence in searched)


@pytest.mark.parametrize("capabilities", [PULLED, PUSHED])
def test_random_edits_with_cancellations_equal_a_fresh_run(connect, tmp_path, capabilities):
    editor, chance = connect(tmp_path, capabilities=capabilities), random.Random(1)
    uri = editor.open(tmp_path / "a.md", EXAMPLE.read_text() + f"\n{AMBIGUOUS}\n" * 3)
    for _ in range(3):
        edit_at_random(editor, uri, 25, chance)
        fresh = connect(tmp_path)
        assert editor.diagnostics(uri) == fresh.diagnostics(fresh.open(uri, editor.texts[uri]))
    assert editor.messages == []


def test_closed_documents_are_released(connect, tmp_path):
    editor = connect(capabilities=PUSHED)
    for number in range(60):
        uri = editor.open(tmp_path / str(number) / "a.md", CLEAR)
        editor.change(uri, AMBIGUOUS)
        assert editor.flagged(uri) == [PHRASE]
        editor.close_document(uri)
    editor.notify("workspace/didChangeWatchedFiles", {"changes": []})
    editor.execute("plainsense.decisions")
    assert editor.sent("textDocument/publishDiagnostics")[-1] == {"uri": uri, "diagnostics": []}
    assert editor.server.projects.by_root == {}
    gc.collect()
    kept = (each for each in gc.get_objects() if type(each) is document.Document)
    assert not [each for each in kept if each.project.root.is_relative_to(tmp_path)]


def test_a_read_only_workspace_is_checked_and_a_decision_fails_visibly(editor, tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    uri = editor.open(tmp_path / "a.md", AMBIGUOUS)
    assert editor.flagged(uri) == [PHRASE]
    monkeypatch.setattr(os, "mkdir", refuse)  # Permissions would not stop a test that runs as root.
    with pytest.raises(ResponseError):
        editor.choose(uri, PHRASE, "Clear as written")
    assert "Read-only file system" in editor.messages[0]
    assert editor.flagged(uri) == [PHRASE]


@pytest.mark.parametrize("capabilities", [PULLED, PUSHED])
def test_a_broken_engine_is_reported_once(connect, tmp_path, monkeypatch, capabilities):
    monkeypatch.setattr(parsing, "_encode", lambda _: 1 / 0)
    editor = connect(tmp_path, capabilities=capabilities)
    uri = editor.open(tmp_path / "a.md", "Nothing can read this sentence.")
    for _ in range(2):
        with pytest.raises(ResponseError):
            editor.diagnostics(uri) if capabilities is PULLED else editor.hover(uri, "read")
    editor.execute("plainsense.decisions")
    assert len(editor.messages) == 1 and "ZeroDivisionError" in editor.messages[0]


def test_a_damaged_store_is_reported_and_kept(editor, tmp_path):
    (tmp_path / ".plainsense").mkdir()
    (tmp_path / ".plainsense" / "examples.jsonl").write_text("<<<<<<< HEAD\n")
    uri = editor.open(tmp_path / "a.md", AMBIGUOUS)
    editor.choose(uri, PHRASE, "Clear as written")
    assert "examples.jsonl:1: a merge-conflict marker" in editor.messages[0]
    assert (store_lines(tmp_path)[0], editor.flagged(uri)) == ("<<<<<<< HEAD", [])


def test_an_over_long_sentence_is_refused_and_the_rest_is_checked(editor, tmp_path):
    uri = editor.open(tmp_path / "a.md", "the pump and " * 3000 + f"\n\n{AMBIGUOUS}")
    assert sorted(each["code"].partition("-")[0] for each in editor.diagnostics(uri)) == ["ambiguous", "limit"]
    assert editor.hover(uri, "pump") is None


def test_an_over_large_document_is_refused_once_and_checked_when_it_shrinks(editor, tmp_path, monkeypatch):
    monkeypatch.setattr(document, "MOST_BYTES", 100)
    uri = editor.open(tmp_path / "a.md", AMBIGUOUS * 5)
    editor.change(uri, AMBIGUOUS * 4)
    assert editor.diagnostics(uri) == []
    assert len(editor.messages) == 1 and "not checked" in editor.messages[0]
    editor.change(uri, AMBIGUOUS)
    assert editor.flagged(uri) == [PHRASE]


def test_half_a_surrogate_pair_does_no_harm(editor, tmp_path):
    (found,) = editor.diagnostics(editor.open(tmp_path / "a.md", f"\ud83d\n\n{AMBIGUOUS}"))
    assert found["range"]["start"] == {"line": 2, "character": AMBIGUOUS.index(PHRASE)}


def test_the_editor_agrees_with_check_before_and_after_a_decision(editor, tmp_path):
    (tmp_path / "plainsense.toml").write_text('sensitivity = "high"')
    (path := tmp_path / "a.md").write_bytes(EXAMPLE.read_text().replace("\n", "\r\n").encode())
    uri = editor.open(path, path.read_bytes().decode())
    for is_decided in (False, True):
        printed = CliRunner().invoke(main, ["check", "--format", "jsonl", str(path)]).stdout.splitlines()
        checked = [[each[key] for key in ("start", "end", "code", "message")] for each in map(json.loads, printed)]
        assert checked == [
            [*(editor.offset(uri, each["range"][side]) for side in ("start", "end")), each["code"], each["message"]]
            for each in editor.diagnostics(uri)
        ]
        assert (PHRASE in editor.flagged(uri)) != is_decided
        editor.choose(uri, PHRASE, "I mean")
