"""From a flag to a decision and back, through the engine as the editor uses it."""

import pytest

import plainsense
from plainsense.engine import results
from plainsense.engine.deciding import attachment_draft
from plainsense.engine.document import Document
from plainsense.engine.project import Project, find_root
from plainsense.markup import FORMATS
from plainsense.syntax.encoder import MOST_TOKENS

S = "Remove the cover with the red screws."


def document(root, text=S):
    return Document.of_text(Project(root, annotator="tester"), text, FORMATS["markdown"], "manual.md")


def decide(root, answer, origin="quick-fix", text=S):
    opened = document(root, text)
    [(_, flag)] = opened.flags()
    words = flag.contest.parse.words
    answer = words.index(answer) if answer in words else answer
    return opened.project.record([attachment_draft(opened.name, flag.contest, answer, None, origin)])[0]


def attachment(root, text):
    [sentence] = results.sentences(document(root, text))
    last = sentence.attachments[-1]
    return sentence.tokens[sentence.tokens[last.dependent].head].text, last


def test_the_library_finds_the_phrase_and_its_readings():
    text = f"# Service\r\n\r\nFirst, wait. {S}\r\n"
    [finding] = plainsense.analyze(text, format="markdown").findings
    assert (text[finding.start : finding.end], finding.line, finding.column) == ("with the red screws", 3, 31)
    assert finding.code == "ambiguous-preposition"
    assert {text[slice(*reading.head)] for reading in finding.readings} == {"Remove", "cover"}
    assert sum(reading.probability for reading in finding.readings) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("text", ["", "Tighten the nut with the wrench.", "The pump moves cold water.", "Overview"])
def test_clear_text_is_not_flagged(text):
    assert plainsense.analyze(text).findings == []


def test_an_unknown_format_is_named():
    with pytest.raises(plainsense.PlainsenseError, match="'word'"):
        plainsense.analyze(S, format="word")


@pytest.mark.parametrize("head", ["Remove", "cover"])
def test_a_decision_is_final_wherever_the_sentence_moves(tmp_path, head):
    decide(tmp_path, head)
    moved = "- Remove the\n  *cover* with\u00a0the red\n  screws."
    assert not list(document(tmp_path, moved).flags())
    chosen, found = attachment(tmp_path, moved)
    assert (chosen, found.source, found.probability) == (head, "decision", 1)


def test_forgetting_brings_the_flag_back_in_a_document_that_is_open(tmp_path):
    opened = document(tmp_path)
    record = decide(tmp_path, "clear")
    assert opened.project.refresh()
    assert not list(opened.flags())
    opened.project.forget([record.id])
    assert len(list(opened.flags())) == 1


def test_an_annotation_teaches_but_clears_nothing(tmp_path):
    decide(tmp_path, "Remove", origin="annotation")
    [(_, flag)] = document(tmp_path).flags()
    assert flag.contest.parse.words[flag.readings[0].head] == "Remove"


def test_a_decision_quiets_the_same_construction_and_no_other(tmp_path):
    text = "Then remove the covers with the red screws. Stop the processes using the console."
    assert len(list(document(tmp_path, text).flags())) == 2
    decide(tmp_path, "clear")
    assert [flag.contest.site.kind for _, flag in document(tmp_path, text).flags()] == ["participle"]


@pytest.mark.parametrize("head", ["Remove", "cover"])
def test_a_correction_carries_over_to_similar_sentences_only(tmp_path, head):
    similar, unrelated = "Remove the rear cover with the blue screws.", "Print the report on the network printer."
    before = attachment(tmp_path, unrelated)
    decide(tmp_path, head)
    assert attachment(tmp_path, similar)[0] == head
    assert attachment(tmp_path, unrelated) == before


def test_another_projects_examples_teach_when_named(tmp_path):
    team, ours = tmp_path / "team", tmp_path / "ours"
    ours.mkdir()
    other = "cover" if attachment(ours, S)[0] == "Remove" else "Remove"
    decide(team, other)
    (ours / "plainsense.toml").write_text('examples = ["../team/.plainsense/examples.jsonl"]')
    chosen, found = attachment(ours, S)
    assert (chosen, found.source, found.example) == (other, "project examples", f"“{S}”")


def test_an_edit_leaves_only_its_own_sentence_to_read(tmp_path):
    text = "".join(f"Check valve {number} with the gauge.\n\n" for number in range(30))
    opened = document(tmp_path, text)
    list(opened.flags())
    edited = opened.edited(text.replace("valve 7 ", "pump 7 "))
    assert [sentence.text for sentence in edited.unread()] == ["Check pump 7 with the gauge."]


@pytest.mark.parametrize("words", [MOST_TOKENS + 1, 100_000])
def test_an_endless_sentence_is_refused_and_the_rest_is_checked(words):
    analysis = plainsense.analyze("the pump and " * (words // 3 + 1) + f"\n\n{S}", format="markdown")
    assert [refusal.start for refusal in analysis.refusals] == [0]
    assert [finding.sentence for finding in analysis.findings] == [S]


def test_the_end_of_a_five_megabyte_file_is_checked():
    text = ("The pump moves cold water from the tank to the cooler. " * 20 + "\n\n") * 4600 + S
    assert len(text) > 5 * 10**6
    assert plainsense.analyze(text, format="markdown").findings[-1].end == len(text) - 1


def test_the_root_is_the_nearest_marked_folder_but_git_does_not_lead_out_of_the_workspace(tmp_path):
    docs = tmp_path / "docs"
    (tmp_path / ".git").mkdir()
    (docs / "part").mkdir(parents=True)
    assert find_root(docs / "part/a.md") == tmp_path
    assert find_root(docs / "part/a.md", docs) == docs
    (docs / ".plainsense").mkdir()
    assert find_root(docs / "part/a.md") == docs
