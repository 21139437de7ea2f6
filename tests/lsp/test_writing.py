import json
import xml.etree.ElementTree as ET

import pytest

from benchmarks.client import PUSHED, ResponseError
from lsp.samples import AMBIGUOUS, CLEAR, PHRASE, store_lines
from plainsense.engine.parsing import shared_parser
from plainsense.engine.project import user_root


@pytest.fixture
def uri(editor, tmp_path):
    return editor.open(tmp_path / "my manual é.md", AMBIGUOUS)


def readings(editor, uri):
    return editor.execute("plainsense.readings", uri, editor.position(uri, 0), 600)


def test_a_diagnostic_states_the_readings_and_points_at_their_heads(editor, uri):
    (found,) = editor.diagnostics(uri)
    assert (found["severity"], found["source"], found["code"].partition("-")[0]) == (3, "plainsense", "ambiguous")
    related = found["relatedInformation"]
    assert {editor.text_in(uri, each["location"]["range"]) for each in related} == {"Stop", "processes"}
    assert all(each["message"] in found["message"] for each in related)


def test_hovers(editor, tmp_path):
    uri = editor.open(tmp_path / "a.md", f"{AMBIGUOUS}\n\nThe box fell on the table.\n\n```\nvalve\n```\n")
    assert editor.hover(uri, "box").startswith("**box** (noun)")
    assert "“on the table” modifies **fell**" in editor.hover(uri, "on the table")
    assert f"“{PHRASE}” has two readings" in editor.hover(uri, "console")
    assert editor.hover(uri, "valve") is None


def test_a_hover_keeps_an_acronyms_capitals(editor, tmp_path):
    assert editor.hover(editor.open(tmp_path / "a.md", "Replace the CPU."), "CPU").startswith("**CPU** (noun)")


def test_a_documents_text_stays_text_in_hovers_and_drawings(editor, tmp_path):
    uri = editor.open(tmp_path / "a.md", "The box fell on the `![x](y)<img>` table.\n\nStop the `<b>` " + AMBIGUOUS[9:])
    assert r"!\[x\](y)\<img\>" in editor.hover(uri, "on the")
    drawing = editor.execute("plainsense.readings", uri, editor.at(uri, PHRASE)["position"], 600)["drawing"]
    assert "<b>" in "".join(ET.fromstring(drawing).itertext())


def test_the_order_of_quick_fixes(editor, uri):
    kinds = dict.fromkeys(action["title"].split(":")[0] for action in editor.actions(uri, PHRASE))
    assert [*kinds][:4] == ["Rewrite", "I mean", "Clear as written", "Ignore with a comment"]


def test_no_light_bulb_on_an_ordinary_word(editor, uri):
    assert editor.actions(uri, "processes", triggerKind=2) == []
    assert editor.actions(uri, "processes", triggerKind=1)


def test_a_rewrite_clears_the_flag_and_undo_brings_it_back(editor, uri, tmp_path):
    editor.choose(uri, PHRASE, "Rewrite")
    assert editor.flagged(uri) == []
    assert [json.loads(line)["sentence"] for line in store_lines(tmp_path)] == [editor.texts[uri]]
    editor.change(uri, AMBIGUOUS)
    assert editor.flagged(uri) == [PHRASE]


@pytest.mark.parametrize("title", ["I mean", "Clear as written"])
def test_a_decision_holds_everywhere_until_it_is_forgotten(connect, editor, uri, tmp_path, title, monkeypatch):
    other = editor.open(tmp_path / "other.txt", AMBIGUOUS)
    editor.choose(uri, PHRASE, title)
    assert editor.sent("workspace/diagnostic/refresh")
    assert editor.flagged(uri) == editor.flagged(other) == []

    monkeypatch.setattr(shared_parser(), "version", "an upgrade")
    editor = connect(tmp_path, capabilities=PUSHED)
    uri = editor.open(uri, f"{CLEAR}\n\n" + AMBIGUOUS.replace(" using", "\nusing"))
    assert editor.flagged(uri) == []
    assert "Saved in .plainsense/examples.jsonl" in editor.hover(uri, PHRASE)
    assert editor.actions(uri, PHRASE)[0]["title"].startswith("Rewrite")
    editor.choose(uri, PHRASE, "Forget this decision")
    editor.wait(lambda: editor.sent("textDocument/publishDiagnostics")[-1]["diagnostics"])
    assert "console" not in "".join(store_lines(tmp_path))


def test_a_decision_adds_one_line_and_moves_none(editor, tmp_path):
    uri = editor.open(tmp_path / "a.md", "".join(f"Open the table {number}.\n\n" for number in range(21)))
    for number in range(20):
        editor.choose(uri, f"table {number}.", "Choose another sense:")
    before = store_lines(tmp_path)
    editor.choose(uri, "table 20.", "Choose another sense:")
    assert (len(before), store_lines(tmp_path)[:-1]) == (20, before)


def test_choosing_a_sense_from_the_whole_list(editor, tmp_path):
    uri = editor.open(tmp_path / "a.md", "The line is long.")
    assert editor.choose(uri, "line", "Choose another sense…") == []  # The question was dismissed.
    editor.answers["window/showMessageRequest"] = lambda question: question["actions"][-1]
    editor.choose(uri, "line", "Choose another sense…")
    gloss = editor.sent("window/showMessageRequest")[-1]["actions"][-1]["title"]
    assert gloss in editor.hover(uri, "line").replace("\\", "").partition("\n")[0]
    assert "100% sure, going by a recorded decision" in editor.hover(uri, "line")


def test_ignoring_with_a_comment_silences_one_flag(editor, tmp_path):
    uri = editor.open(tmp_path / "a.md", f"{AMBIGUOUS}\n\n{AMBIGUOUS} \n\n{AMBIGUOUS}\n")
    editor.choose(uri, f"{PHRASE}. ", "Ignore with a comment")
    assert "<!-- plainsense-ignore" in editor.texts[uri]
    lines = [each["range"]["start"]["line"] for each in editor.diagnostics(uri)]
    assert lines == [0, editor.texts[uri].count("\n") - 1]


def test_the_extension_outranks_the_language_id(editor, tmp_path):
    fenced = f"```\n{AMBIGUOUS}\n```\n"
    assert editor.flagged(editor.open(tmp_path / "a.md", fenced, "md")) == []
    assert editor.flagged(editor.open(tmp_path / "b.md", fenced, "plaintext")) == []
    assert editor.flagged(editor.open(tmp_path / "c.py", f"# {AMBIGUOUS}", "python")) == []


def test_an_untitled_buffer_says_where_its_decisions_go(connect, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAINSENSE_DATA_DIR", str(tmp_path))
    editor = connect()
    uri = editor.open("untitled:Untitled-1", AMBIGUOUS, "plaintext")
    assert editor.flagged(uri) == [PHRASE]
    editor.choose(uri, PHRASE, "I mean")
    assert editor.flagged(uri) == []
    assert str(user_root() / ".plainsense" / "examples.jsonl") in editor.messages[0]
    assert len(store_lines(tmp_path)) == len(editor.execute("plainsense.decisions")) == 1


def test_learning_from_the_workspace(connect, editor, tmp_path):
    (tmp_path / "a.md").write_text("Tighten the bolt with a wrench. Open the valve.")
    editor.execute("plainsense.learn")
    assert "wrench" in (tmp_path / ".plainsense" / "learned.jsonl").read_text()
    assert "Learned from 2 sentences" in editor.messages[0]
    editor.wait_for_progress()
    with pytest.raises(ResponseError, match="Open a folder"):
        connect().execute("plainsense.learn")


def test_the_panels_buttons(editor, uri):
    shown = readings(editor, uri)
    assert shown["readings"][0]["evidence"] and shown["forget"] is None
    editor.carry_out(shown["readings"][1]["choose"])
    decided = readings(editor, uri)
    first = decided["readings"][0]
    assert (first["meaning"], first["share"], first["choose"]) == (shown["readings"][1]["meaning"], "100%", None)
    editor.carry_out(decided["forget"])
    rewritable = next(each for each in readings(editor, uri)["readings"] if each["rewrite"])
    editor.carry_out(rewritable["rewrite"])
    assert editor.texts[uri] == rewritable["sentence"]
    assert readings(editor, uri) is None


def test_decisions_are_listed_and_found(editor, tmp_path):
    (path := tmp_path / "a.md").write_text(f"{CLEAR}\n\n{AMBIGUOUS}")
    uri = editor.open(path, AMBIGUOUS)
    editor.choose(uri, PHRASE, "Clear as written")
    (listed,) = editor.execute("plainsense.decisions")
    assert (listed["words"], listed["answer"], listed["document"]) == (PHRASE, "clear as written", "a.md")

    def located():
        found = editor.execute("plainsense.locate", listed["project"], listed["id"])
        return found["uri"].rpartition("/")[2], found["range"]["start"]["line"]

    assert located() == ("a.md", 0)
    editor.close_document(uri)
    assert located() == ("a.md", 2)
    path.unlink()
    assert located() == ("examples.jsonl", 0)
    editor.execute("plainsense.forget", listed["project"], listed["id"])
    assert editor.execute("plainsense.decisions") == []
