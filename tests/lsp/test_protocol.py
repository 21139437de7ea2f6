import subprocess
import sys
import threading

import pytest

from benchmarks.client import PULLED, PUSHED, ResponseError
from lsp.samples import AMBIGUOUS, CLEAR, PHRASE, store_lines
from plainsense.engine import parsing


def code_of(editor, id):
    with pytest.raises(ResponseError) as caught:
        editor.result(id)
    return caught.value.code


def with_text(capabilities, **text_document):
    return capabilities | {"textDocument": capabilities["textDocument"] | text_document}


@pytest.mark.parametrize(
    ("capabilities", "is_pulled"),
    [
        ({}, False),
        (PUSHED, False),
        (PULLED, True),
        (with_text(PUSHED, diagnostic={}), False),  # It could not be asked to pull again after a decision.
        ({"textDocument": {"diagnostic": {}}}, True),
    ],
)
def test_diagnostics_are_pushed_or_pulled_never_both(connect, tmp_path, capabilities, is_pulled):
    editor = connect(tmp_path, capabilities=capabilities)
    uri = editor.open(tmp_path / "a.md", AMBIGUOUS)
    assert editor.flagged(uri) == [PHRASE]
    assert ("diagnosticProvider" in editor.capabilities) == is_pulled
    assert bool(editor.sent("textDocument/publishDiagnostics")) != is_pulled


def test_a_client_with_no_capabilities_gets_plain_text_commands_and_no_requests(connect, tmp_path):
    editor = connect(tmp_path, capabilities={})
    uri = editor.open(tmp_path / "a.md", AMBIGUOUS)
    assert editor.capabilities["codeActionProvider"] is True
    assert editor.request("textDocument/hover", editor.at(uri, "console"))["contents"]["kind"] == "plaintext"
    assert "**" not in editor.hover(uri, "console")
    actions = editor.actions(uri, PHRASE)
    assert all(isinstance(action["command"], str) and action["command"] != "plainsense.apply" for action in actions)
    editor.choose(uri, PHRASE, "Clear as written")
    editor.wait(lambda: editor.sent("textDocument/publishDiagnostics")[-1]["diagnostics"] == [])
    assert not [message for message in editor.received if "id" in message]


@pytest.mark.parametrize("is_applied", [True, False])
def test_without_literals_a_rewrite_is_a_command_that_records_only_if_applied(connect, tmp_path, is_applied):
    answers = {} if is_applied else {"workspace/applyEdit": lambda _: {"applied": False}}
    editor = connect(tmp_path, capabilities={"workspace": {"applyEdit": True}}, answers=answers)
    uri = editor.open(tmp_path / "a.md", AMBIGUOUS)
    editor.choose(uri, PHRASE, "Rewrite")
    assert (editor.texts[uri] != AMBIGUOUS) == (tmp_path / ".plainsense").exists() == is_applied
    assert not is_applied or len(store_lines(tmp_path)) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize("before", ["⚠️ 👩‍🔧 ", "At 40 °C (±2 °C), wait 5 µs. ", "One\fpage\u2028on.\r\n\r\n𝒳 is set. "])
def test_ranges_in_each_position_encoding(connect, tmp_path, encoding, before):
    editor = connect(tmp_path, capabilities=PULLED | {"general": {"positionEncodings": ["utf-7", encoding]}})
    uri = editor.open(tmp_path / "a.md", before + AMBIGUOUS)
    assert editor.capabilities["positionEncoding"] == encoding
    assert editor.flagged(uri) == [PHRASE]
    assert editor.text_in(uri, editor.request("textDocument/hover", editor.at(uri, "console"))["range"]) == "console"
    editor.choose(uri, PHRASE, "Rewrite")
    assert editor.texts[uri].startswith(before) and editor.texts[uri] != before + AMBIGUOUS


def test_every_column_of_a_line_with_no_end_and_beyond(editor, tmp_path):
    document = {"uri": editor.open(tmp_path / "a.md", AMBIGUOUS)}
    for line, character in [*((0, column) for column in range(len(AMBIGUOUS) + 2)), (1, 0), (9, 9)]:
        at = {"line": line, "character": character}
        editor.request("textDocument/hover", {"textDocument": document, "position": at})
        params = {"textDocument": document, "range": {"start": at, "end": at}, "context": {"diagnostics": []}}
        assert isinstance(editor.request("textDocument/codeAction", params), list)
    assert editor.messages == []


def test_bad_messages_get_errors_and_the_server_goes_on(editor, tmp_path):
    assert code_of(editor, editor.ask("textDocument/hover", {"position": "here"})) == -32602
    assert code_of(editor, editor.ask("textDocument/nonsense", {})) == -32601
    assert code_of(editor, editor.ask("workspace/executeCommand", {"command": "plainsense.nonsense"})) == -32602
    for command in ({"command": "plainsense.forget"}, {"command": "plainsense.forget", "arguments": ["a"]}):
        assert code_of(editor, editor.ask("workspace/executeCommand", command)) == -32602
    assert code_of(editor, editor.ask("initialize", {"capabilities": {}})) == -32600
    editor.write(b"{not json")
    assert code_of(editor, None) == -32700
    editor.notify("textDocument/didOpen", {"textDocument": 3})
    editor.notify("$/cancelRequest", {"id": 999})
    editor.notify("$/cancelRequest")
    assert editor.flagged(editor.open(tmp_path / "a.md", AMBIGUOUS)) == [PHRASE]
    assert editor.messages == []


def test_a_document_that_is_not_open_is_not_read_from_the_disk(editor, tmp_path):
    (path := tmp_path / "a.md").write_text(AMBIGUOUS)
    editor.texts[path.as_uri()] = AMBIGUOUS
    assert editor.diagnostics(path.as_uri()) == editor.actions(path.as_uri(), PHRASE) == []
    assert editor.hover(path.as_uri(), "console") is None


def test_requests_outside_the_life_cycle_are_refused(connect):
    editor = connect(initialize=False)
    assert code_of(editor, editor.ask("shutdown")) == -32002
    editor.initialize()
    assert editor.request("shutdown") is None
    assert code_of(editor, editor.ask("workspace/executeCommand", {"command": "plainsense.decisions"})) == -32600


def test_a_cancelled_pull_says_so_and_the_next_one_is_whole(editor, tmp_path, monkeypatch):
    gate, encode = threading.Event(), parsing._encode
    monkeypatch.setattr(parsing, "_encode", lambda sentence: (gate.wait(60), encode(sentence))[1])
    uri = editor.open(tmp_path / "a.md", f"Cancel the slow request now.\n\n{AMBIGUOUS}")
    pull = editor.ask("textDocument/diagnostic", {"textDocument": {"uri": uri}})
    editor.notify("$/cancelRequest", {"id": pull})
    assert code_of(editor, pull) == -32800
    gate.set()
    assert editor.flagged(uri) == [PHRASE]


def test_notifications_leave_no_futures_behind(editor, tmp_path):
    uri = editor.open(tmp_path / "a.md", CLEAR)
    for _ in range(50):
        editor.change(uri, CLEAR)
    editor.diagnostics(uri)
    assert len(editor.server.protocol._request_futures) <= 1


@pytest.mark.parametrize(("steps", "status"), [(["shutdown", "exit"], 0), (["exit"], 1), (["hang up"], 1)])
def test_exit_status(connect, tmp_path, steps, status):
    editor = connect(tmp_path, process=True)
    for step in steps:
        {"shutdown": editor.request, "exit": editor.notify, "hang up": lambda _: editor.close()}[step](step)
    assert editor.process.wait(60) == status


@pytest.mark.skipif(sys.platform == "win32", reason="only the closing of the pipe is noticed there")
def test_it_exits_when_the_clients_process_dies(connect, tmp_path):
    with subprocess.Popen([sys.executable, "-S", "-c", "input()"], stdin=subprocess.PIPE) as client:
        editor = connect(tmp_path, process=True, processId=client.pid)
        editor.execute("plainsense.decisions")
        client.communicate(b"\n")
    assert editor.process.wait(60) == 1
