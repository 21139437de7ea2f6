import json
import time

import pytest

import annotated
from benchmarks.client import PULLED, ResponseError
from plainsense.engine.project import Project

SHOWING = PULLED | {"window": {"showDocument": {"support": True}}}


class Annotator:
    def __init__(self, connect, root, name="ann"):
        (root / "manual.md").write_text(annotated.MANUAL)
        answers = {"window/showDocument": lambda _: {"success": True}}
        self.editor = connect(root, capabilities=SHOWING, answers=answers, initializationOptions={"annotator": name})
        self.root, self.uri = root, self.editor.open(root / "manual.md", annotated.MANUAL)

    def do(self, verb, where="Setup", *value):
        """`where` is some words, or the item of a result."""
        uri = self.uri if isinstance(where, str) else where["uri"]
        place = self.editor.at(uri, where)["position"] if isinstance(where, str) else where["range"]["start"]
        return self.editor.execute(f"plainsense.annotate.{verb}".rstrip("."), uri, place, *value)

    def hints(self):
        whole = {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}
        return self.editor.request("textDocument/inlayHint", {"textDocument": {"uri": self.uri}, "range": whole})

    @property
    def records(self):
        return [*Project(self.root).store.records.values()]


@pytest.fixture
def ann(connect, tmp_path):
    return Annotator(connect, tmp_path)


def test_one_key_an_item_labels_the_workspace_and_leaves_the_text(ann, tmp_path):
    (tmp_path / "closed.txt").write_text("Check the line.")
    state, visited = ann.do(""), set()
    total = state["total"]
    for decided in range(total):
        assert state["decided"] == decided
        shown = ann.editor.sent("window/showDocument")[-1]
        assert (shown["uri"], shown["selection"]) == (state["item"]["uri"], state["item"]["range"])
        visited.add(shown["uri"].rpartition("/")[2])
        state = ann.do("accept", state["item"])
    assert state["item"] is None and visited == {"manual.md", "closed.txt"}
    assert [(each.annotator, each.origin, each.answer) for each in ann.records] == [
        ("ann", "annotation", each.suggested) for each in ann.records
    ]
    assert len(ann.records) == total and not ann.editor.sent("workspace/applyEdit")
    assert ann.do("")["on"] is False


@pytest.mark.parametrize(
    "verb, words, value, verdict",
    [
        ("pick", "file", [2], "sense"),
        ("none", "file", [], "no-sense"),
        ("ambiguous", "file", [], "ambiguous"),
        ("pick", "with", [2], "reading"),
        ("none", "with", [], "no-head"),
        ("ambiguous", "with", [], "ambiguous"),
    ],
)
def test_each_answer_is_recorded_beside_the_suggestion_and_can_be_undone(ann, verb, words, value, verdict):
    assert ann.do(verb, words, *value)["decided"] == 1
    [record] = ann.records
    assert record.verdict == verdict and record.suggested not in (None, record.answer)
    state = ann.do("undo")
    assert (ann.records, state["decided"], ann.editor.text_in(ann.uri, state["item"]["range"])) == ([], 0, words)


def test_any_word_can_be_the_head(ann):
    ann.do("only", "Setup", "on")
    with pytest.raises(ResponseError, match="outside"):
        ann.do("head", "server")
    ann.do("head", "the file to")
    [record] = ann.records
    assert record.answer.head == (5, 8)


def test_skipping_moves_on_and_a_sentence_is_accepted_and_undone_at_once(ann):
    first = ann.do("")["item"]
    assert ann.do("skip", first)["item"] != first and ann.do("undo")["item"] == first
    decided = ann.do("sentence", "Copy")["decided"]
    assert decided == len(ann.records) > 3 and {each.sentence[:4] for each in ann.records} == {"Copy"}
    assert ann.do("undo")["decided"] == 0


def test_open_and_decided_items_look_different(ann):
    ann.do("accept", "file")
    labels = {json.dumps(hint["position"]): hint["label"][0] for hint in ann.hints()}
    assert labels.pop(json.dumps(ann.editor.at(ann.uri, "file")["position"])) == "✓"
    assert sorted(set(labels.values())) == ["▶", "○"]
    assert "1 of " in ann.editor.hover(ann.uri, "file") and "Answered by ann" in ann.editor.hover(ann.uri, "file")


def test_code_actions_reach_everything(ann):
    editor, uri = ann.editor, ann.uri
    editor.answers["window/showMessageRequest"] = lambda question: question["actions"][-1]
    editor.choose(uri, "file", "Start annotating")
    for words, title in {
        "file": "Pick 2",
        "with": "Pick another head",
        "editor": "None fits",
        "valve": "One compound: “valve seat",
    }.items():
        editor.choose(uri, words, title)
    assert [each.verdict for each in ann.records] == ["sense", "reading", "no-sense", "compound"]
    editor.choose(uri, "file", "Stop annotating")
    hover = editor.request("textDocument/hover", editor.at(uri, "valve"))
    assert editor.text_in(uri, hover["range"]) == "valve seat"
    ann.do("span", "valve")
    assert editor.text_in(uri, ann.do("status", "valve")["item"]["range"]) == "valve"


def test_a_note_is_given_or_typed_into_a_file_and_decides_nothing(ann, tmp_path):
    assert ann.do("note", "file", "Ask *engineering*")["decided"] == 0
    assert "Ask \\*engineering\\*" in ann.editor.hover(ann.uri, "file")
    ann.do("note", "with")
    ann.editor.wait(lambda: ann.editor.sent("window/showDocument")[-1]["uri"].endswith(".note.tmp"))
    (tmp_path / ".plainsense/.note.tmp").write_text("Typed.\n")
    while len(ann.records) < 2:
        time.sleep(0.05)
    assert ann.records[-1].note == "Typed."


def test_blind_mode_looks_the_same_whatever_others_have_answered(connect, tmp_path):
    def seen(person):
        person.do("blind", "Setup", True)
        person.do("only", "Setup", "editor")
        editor, uri = person.editor, person.uri
        places = ("file", "with", "valve", "the folder")
        shown = [(editor.hover(uri, at), editor.actions(uri, at), person.do("status", at)) for at in places]
        hints = [hint["position"] for hint in person.hints() if hint["label"] != "✓"]
        return shown, hints, editor.diagnostics(uri), editor.execute("plainsense.decisions")

    alone = seen(Annotator(connect, tmp_path))
    for name, number in ("bob", 2), ("cy", 3):
        other = Annotator(connect, tmp_path, name)
        other.do("pick", "file", number), other.do("pick", "with", 2), other.do("note", "file", "Mine")
    other.editor.choose(other.uri, "valve", "One compound: “valve seat")
    ann = Annotator(connect, tmp_path)
    assert seen(ann) == alone
    assert "%" not in ann.editor.hover(ann.uri, "file")
    with pytest.raises(ResponseError, match="Blind"):
        ann.do("accept", "file")
    ann.do("pick", "file", 1)
    dictionary_order = annotated.item(annotated.document(tmp_path), "file").unranked
    assert (ann.records[-1].answer.sense, ann.records[-1].suggested) == (dictionary_order[0].value.id, None)


@pytest.mark.parametrize("by_key", [False, True])
def test_a_disagreement_is_a_diagnostic_until_it_is_adjudicated(connect, tmp_path, by_key):
    for name, number in ("bob", 1), ("cy", 2):
        other = Annotator(connect, tmp_path, name)
        other.do("blind", "Setup", True), other.do("pick", "file", number)
    ann = Annotator(connect, tmp_path)

    def disputes():
        return [each["message"] for each in ann.editor.diagnostics(ann.uri) if each["code"] == "disagreement"]

    [message] = disputes()
    assert "bob: " in message and "cy: " in message
    if by_key:
        ann.do("pick", ann.do("only", "Setup", "disagreement")["item"], 3)
    else:
        ann.editor.choose(ann.uri, "file", "Adjudicate")
    assert [(each.annotator, each.kind) for each in ann.records] == [
        ("bob", "sense"),
        ("cy", "sense"),
        ("ann", "adjudication"),
    ]
    assert not disputes()


def test_the_queue_follows_the_unsaved_text(ann):
    ann.do("")
    ann.editor.change(ann.uri, "Setup\n\n😀 Check the line.")
    assert ann.editor.text_in(ann.uri, ann.do("only", "Setup", "line")["item"]["range"]) == "line"


@pytest.mark.parametrize(
    "verb, arguments", [("pick", ["file", 99]), ("pick", ["file", "x"]), ("accept", ["#"]), ("undo", [])]
)
def test_a_command_that_cannot_be_done_says_so(ann, verb, arguments):
    with pytest.raises(ResponseError):
        ann.do(verb, *arguments)
    assert ann.editor.messages and not ann.records
