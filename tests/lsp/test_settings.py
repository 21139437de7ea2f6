import json

import pytest

from benchmarks.client import PULLED, PUSHED
from lsp.samples import AMBIGUOUS, PHRASE, store_lines

ASKED = PULLED | {"workspace": PULLED["workspace"] | {"configuration": True, "inlayHint": {"refreshSupport": True}}}
RULES_OFF = "[kinds]\npreposition = false\nparticiple = false\n"


def hints(editor, uri):
    whole = {"start": editor.position(uri, 0), "end": editor.position(uri, len(editor.texts[uri]))}
    return editor.request("textDocument/inlayHint", {"textDocument": {"uri": uri}, "range": whole})


def signature(editor, root):
    editor.choose(editor.open(root / "a.md", AMBIGUOUS), "processes", "Choose another sense:")
    return json.loads(store_lines(root)[-1])["annotator"]


def configured(connect, root, answer, **params):
    editor = connect(root, capabilities=ASKED, answers={"workspace/configuration": lambda _: answer}, **params)
    editor.wait(lambda: editor.sent("workspace/configuration"))
    editor.execute("plainsense.decisions")  # The answer has been taken by the time that this returns.
    return editor


@pytest.mark.parametrize("answer", [[None], [{}], [[]], [], None, [{"annotator": None, "inlayHints": []}]])
def test_absent_or_empty_settings_give_the_defaults(connect, tmp_path, answer):
    editor = configured(connect, tmp_path, answer)
    uri = editor.open(tmp_path / "a.md", AMBIGUOUS)
    assert (editor.flagged(uri), hints(editor, uri), editor.messages) == ([PHRASE], [], [])


def test_a_wrong_setting_is_named_and_the_others_apply(connect, tmp_path):
    settings = {"annotator": "writer", "inlayHint": {}, "inlayHints": {"senses": "yes"}, "path": "", "trace": {}}
    editor = configured(connect, tmp_path, [settings])
    assert signature(editor, tmp_path) == "writer"
    misspelt, mistyped = editor.messages
    assert "did you mean `inlayHints`" in misspelt and "true or false" in mistyped


def test_the_annotator_comes_by_each_way(connect, tmp_path):
    editor = connect(tmp_path, initializationOptions={"annotator": "first"})
    assert signature(editor, tmp_path) == "first"
    editor.notify("workspace/didChangeConfiguration", {"settings": {"plainsense": {"annotator": "second"}, "other": 1}})
    assert signature(editor, tmp_path) == "second"
    editor.notify("workspace/didChangeConfiguration", {"settings": {}})
    assert signature(editor, tmp_path) == "first"


def test_an_empty_change_makes_the_server_ask(connect, tmp_path):
    editor = configured(connect, tmp_path, [None], initializationOptions={"annotator": "first"})
    assert signature(editor, tmp_path) == "first"
    editor.answers["workspace/configuration"] = lambda _: [{"annotator": "second"}]
    editor.notify("workspace/didChangeConfiguration", {"settings": None})
    editor.wait(lambda: len(editor.sent("workspace/configuration")) == 2)
    assert signature(editor, tmp_path) == "second"


@pytest.mark.parametrize(("kind", "mark"), [("senses", "= "), ("attachments", "→ ")])
def test_inlay_hints_follow_the_settings(connect, tmp_path, kind, mark):
    editor = configured(connect, tmp_path, [None])
    uri = editor.open(tmp_path / "a.md", AMBIGUOUS)
    editor.notify("workspace/didChangeConfiguration", {"settings": {"inlayHints": {kind: True}}})
    editor.wait(lambda: editor.sent("workspace/inlayHint/refresh"))
    found = hints(editor, uri)
    assert all(hint["label"].startswith(mark) for hint in found)
    assert editor.offset(uri, found[-1]["position"]) == AMBIGUOUS.index(".")


def test_each_root_has_its_own_settings(connect, tmp_path):
    roots = tmp_path / "a", tmp_path / "b"
    for root in roots:
        root.mkdir()
    (roots[0] / "plainsense.toml").write_text(RULES_OFF)
    editor = connect(*roots)
    assert [editor.flagged(editor.open(root / "x.md", AMBIGUOUS)) for root in roots] == [[], [PHRASE]]


def test_folders_come_and_go(connect, tmp_path):
    (inner := tmp_path / "docs").mkdir()
    editor, folder = connect(), {"uri": tmp_path.as_uri(), "name": "top"}
    uri = editor.open(inner / "a.md", AMBIGUOUS)
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [folder], "removed": []}})
    editor.choose(uri, PHRASE, "Clear as written")
    assert (len(store_lines(tmp_path)), editor.flagged(uri)) == (1, [])
    editor.close_document(uri)
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": [folder]}})
    assert editor.execute("plainsense.decisions") == []
    assert editor.server.projects.by_root == {}


def test_a_root_uri_serves_as_the_folder(connect, tmp_path):
    (inner := tmp_path / "docs").mkdir()
    editor = connect(rootUri=tmp_path.as_uri(), workspaceFolders=None)
    editor.choose(editor.open(inner / "a.md", AMBIGUOUS), PHRASE, "Clear as written")
    assert len(store_lines(tmp_path)) == 1


@pytest.mark.parametrize("settings", [RULES_OFF, 'exclude = ["a.md"]'])
def test_changed_project_settings_are_noticed_without_a_word_from_the_client(connect, tmp_path, settings):
    editor = connect(tmp_path, capabilities=PUSHED)
    assert editor.flagged(editor.open(tmp_path / "a.md", AMBIGUOUS)) == [PHRASE]
    (tmp_path / "plainsense.toml").write_text(settings)
    editor.wait(lambda: editor.sent("textDocument/publishDiagnostics")[-1]["diagnostics"] == [])


def test_a_misspelt_project_setting_is_shown_with_the_nearest_key(editor, tmp_path):
    (path := tmp_path / "plainsense.toml").write_text("\nrelativ_clause = false\n")
    assert editor.flagged(editor.open(tmp_path / "a.md", AMBIGUOUS)) == [PHRASE]
    (published,) = editor.sent("textDocument/publishDiagnostics")
    assert (published["uri"], published["diagnostics"][0]["range"]["start"]["line"]) == (path.as_uri(), 1)
    assert "`relative`" in editor.messages[0]
