import json
import time

import pytest

import annotated
from benchmarks.client import PULLED, ResponseError
from plainsense.engine.project import Project

SHOWING = PULLED | {"window": {"showDocument": {"support": True}}}


class Annotator:
    def __init__(self, connect, root, name="first"):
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
def annotator(connect, tmp_path):
    return Annotator(connect, tmp_path)


def test_one_key_an_item_labels_the_workspace_and_leaves_the_text(annotator, tmp_path):
    (tmp_path / "closed.txt").write_text("Check the line.")
    state, visited = annotator.do(""), set()
    total = state["total"]
    for decided in range(total):
        assert state["decided"] == decided
        shown = annotator.editor.sent("window/showDocument")[-1]
        assert (shown["uri"], shown["selection"]) == (state["item"]["uri"], state["item"]["range"])
        visited.add(shown["uri"].rpartition("/")[2])
        state = annotator.do("accept", state["item"])
    assert state["item"] is None and visited == {"manual.md", "closed.txt"}
    assert [(each.annotator, each.origin, each.answer) for each in annotator.records] == [
        ("first", "annotation", each.suggested) for each in annotator.records
    ]
    assert len(annotator.records) == total and not annotator.editor.sent("workspace/applyEdit")
    assert annotator.do("")["on"] is False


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
def test_each_answer_is_recorded_beside_the_suggestion_and_can_be_undone(annotator, verb, words, value, verdict):
    assert annotator.do(verb, words, *value)["decided"] == 1
    [record] = annotator.records
    assert record.verdict == verdict and record.suggested not in (None, record.answer)
    state = annotator.do("undo")
    assert (annotator.records, state["decided"], annotator.editor.text_in(annotator.uri, state["item"]["range"])) == (
        [],
        0,
        words,
    )


def test_any_word_can_be_the_head(annotator):
    annotator.do("only", "Setup", "on")
    with pytest.raises(ResponseError, match="outside"):
        annotator.do("head", "server")
    annotator.do("head", "the file to")
    [record] = annotator.records
    assert record.answer.head == (5, 8)


def test_skipping_moves_on_and_a_sentence_is_accepted_and_undone_at_once(annotator):
    first = annotator.do("")["item"]
    assert annotator.do("skip", first)["item"] != first and annotator.do("undo")["item"] == first
    decided = annotator.do("sentence", "Copy")["decided"]
    assert decided == len(annotator.records) > 3 and {each.sentence[:4] for each in annotator.records} == {"Copy"}
    assert annotator.do("undo")["decided"] == 0


def test_open_and_decided_items_look_different(annotator):
    annotator.do("accept", "file")
    labels = {json.dumps(hint["position"]): hint["label"][0] for hint in annotator.hints()}
    assert labels.pop(json.dumps(annotator.editor.at(annotator.uri, "file")["position"])) == "✓"
    assert sorted(set(labels.values())) == ["▶", "○"]
    assert "1 of " in annotator.editor.hover(annotator.uri, "file") and "Answered by first" in annotator.editor.hover(
        annotator.uri, "file"
    )


def test_code_actions_reach_everything(annotator):
    editor, uri = annotator.editor, annotator.uri
    editor.answers["window/showMessageRequest"] = lambda question: question["actions"][-1]
    editor.choose(uri, "file", "Start annotating")
    for words, title in {
        "file": "Pick 2",
        "with": "Pick another head",
        "editor": "None fits",
        "valve": "One compound: “valve seat",
    }.items():
        editor.choose(uri, words, title)
    assert [each.verdict for each in annotator.records] == ["sense", "reading", "no-sense", "compound"]
    editor.choose(uri, "file", "Stop annotating")
    hover = editor.request("textDocument/hover", editor.at(uri, "valve"))
    assert editor.text_in(uri, hover["range"]) == "valve seat"
    annotator.do("span", "valve")
    assert editor.text_in(uri, annotator.do("status", "valve")["item"]["range"]) == "valve"


def test_a_note_is_given_or_typed_into_a_file_and_decides_nothing(annotator, tmp_path):
    assert annotator.do("note", "file", "Ask *engineering*")["decided"] == 0
    assert "Ask \\*engineering\\*" in annotator.editor.hover(annotator.uri, "file")
    annotator.do("note", "with")
    annotator.editor.wait(lambda: annotator.editor.sent("window/showDocument")[-1]["uri"].endswith(".note.tmp"))
    (tmp_path / ".plainsense/.note.tmp").write_text("Typed.\n")
    while len(annotator.records) < 2:
        time.sleep(0.05)
    assert annotator.records[-1].note == "Typed."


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
    for name, number in ("second", 2), ("third", 3):
        other = Annotator(connect, tmp_path, name)
        other.do("pick", "file", number), other.do("pick", "with", 2), other.do("note", "file", "Mine")
    other.editor.choose(other.uri, "valve", "One compound: “valve seat")
    annotator = Annotator(connect, tmp_path)
    assert seen(annotator) == alone
    assert "%" not in annotator.editor.hover(annotator.uri, "file")
    with pytest.raises(ResponseError, match="Blind"):
        annotator.do("accept", "file")
    annotator.do("pick", "file", 1)
    dictionary_order = annotated.item(annotated.document(tmp_path), "file").unranked
    assert (annotator.records[-1].answer.sense, annotator.records[-1].suggested) == (dictionary_order[0].value.id, None)


@pytest.mark.parametrize("by_key", [False, True])
def test_a_disagreement_is_a_diagnostic_until_it_is_adjudicated(connect, tmp_path, by_key):
    for name, number in ("second", 1), ("third", 2):
        other = Annotator(connect, tmp_path, name)
        other.do("blind", "Setup", True), other.do("pick", "file", number)
    annotator = Annotator(connect, tmp_path)

    def disputes():
        return [
            each["message"] for each in annotator.editor.diagnostics(annotator.uri) if each["code"] == "disagreement"
        ]

    [message] = disputes()
    assert "second: " in message and "third: " in message
    if by_key:
        annotator.do("pick", annotator.do("only", "Setup", "disagreement")["item"], 3)
    else:
        annotator.editor.choose(annotator.uri, "file", "Adjudicate")
    assert [(each.annotator, each.kind) for each in annotator.records] == [
        ("second", "sense"),
        ("third", "sense"),
        ("first", "adjudication"),
    ]
    assert not disputes()


def test_the_queue_follows_the_unsaved_text(annotator):
    annotator.do("")
    annotator.editor.change(annotator.uri, "Setup\n\n😀 Check the line.")
    assert annotator.editor.text_in(annotator.uri, annotator.do("only", "Setup", "line")["item"]["range"]) == "line"


@pytest.mark.parametrize(
    "verb, arguments", [("pick", ["file", 99]), ("pick", ["file", "x"]), ("accept", ["#"]), ("undo", [])]
)
def test_a_command_that_cannot_be_done_says_so(annotator, verb, arguments):
    with pytest.raises(ResponseError):
        annotator.do(verb, *arguments)
    assert annotator.editor.messages and not annotator.records
