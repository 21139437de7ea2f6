"""`export`, `import`, `agreement` and `evaluate`."""

import json
import os
import re
from xml.etree import ElementTree

import conllu
import pytest

import annotated
from plainsense.engine.deciding import token_draft
from plainsense.engine.project import Project
from plainsense.examples.decisions import substance
from plainsense.lexicon import dictionary

TREEBANK = """# text = 1. Don't plug the e-mail cable in the socket. Ever.
1\t1.\t1.\tNUM\tLS\t_\t4\tdiscourse\t_\t_
2-3\tDon't\t_\t_\t_\t_\t_\t_\t_\t_
2\tDo\tdo\tAUX\tVB\tMood=Imp\t4\taux\t_\t_
3\tn't\tnot\tPART\tRB\t_\t4\tadvmod\t_\t_
4\tplug\tplug\tVERB\tVB\t_\t0\troot\t_\t_
5\tthe\tthe\tDET\tDT\t_\t9\tdet\t_\t_
6\te\te\tX\tAFX\t_\t8\tcompound\t_\tSpaceAfter=No
7\t-\t-\tPUNCT\tHYPH\t_\t6\tpunct\t_\tSpaceAfter=No
8\tmail\tmail\tNOUN\tNN\t_\t9\tcompound\t_\t_
9\tcable\tcable\tNOUN\tNN\t_\t4\tobj\t_\tSense=cable%1:06:00::
10\tin\tin\tADP\tIN\t_\t12\tcase\t_\t_
11\tthe\tthe\tDET\tDT\t_\t12\tdet\t_\t_
12\tsocket\tsocket\tNOUN\tNN\t_\t4\tobl\t_\tSpaceAfter=No
13\t.\t.\tPUNCT\t.\t_\t4\tpunct\t_\t_
14\tEver\tever\tADV\tRB\t_\t4\tadvmod\t_\tSpaceAfter=No
15\t.\t.\tPUNCT\t.\t_\t4\tpunct\t_\t_
"""
UNIFIED = """<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en" source="test"><text id="d000"><sentence id="d000.s000">
<wf lemma="the" pos="DET">The</wf><instance id="d000.s000.t000" lemma="fire_engine" pos="NOUN">fire engine</instance>
<instance id="d000.s000.t001" lemma="stop" pos="VERB">stops</instance><wf lemma="." pos=".">.</wf>
</sentence></text></corpus>
"""
KEYS = "d000.s000.t000 fire_engine%1:06:00::\nd000.s000.t001 stop%2:38:00:: stop%2:42:00::\n"


@pytest.fixture
def project(write, tmp_path):
    write("manual.md", annotated.MANUAL.replace("\n", "\r\n"))
    document = annotated.document(tmp_path, "Équipe One")
    for word, choice in {"file": 1, "editor": "no-sense", "pump": "ambiguous"}.items():
        annotated.answer(document, word, choice)
    phrases = {"with": "Open", "to": "no-head", "on": "Copy"}
    for word, choice in phrases.items():
        annotated.answer(document, word, choice, "attachment")
    last = document.places[-1].sentence
    valve = last.words.index("valve")
    compound = token_draft("manual.md", last, (valve, valve + 1), "compound", "annotation")
    note = token_draft("manual.md", last, (0,), "note", "annotation", note="a|b = c\\s")
    document.project.record([compound, note])
    return document.project


@pytest.fixture
def fresh(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fresh")
    (folder / ".git").mkdir()
    return folder


def said(root, topics=("sense", "attachment", "span", "note")):
    records = (each for each in Project(root).store.records.values() if each.topic in topics)
    return {
        (each.key, each.spans, each.annotator, substance(each.answer), substance(each.suggested), each.word, each.note)
        for each in records
    }


def ok(result):
    assert result.exit_code == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize(
    "format, name", [("conllu", "a.conllu"), ("jsonl", "a.jsonl"), ("brat", "a"), ("wsd", "a.data.xml")]
)
def test_labels_come_back_from_each_format(run, project, fresh, tmp_path_factory, format, name):
    output = tmp_path_factory.mktemp("out") / name
    ok(run("export", "--format", format, "-o", output))
    for _ in range(2):
        ok(run("import", output, "--project", fresh))
    topics = [("sense",)] if format == "wsd" else []
    assert said(fresh, *topics) == said(project.root, *topics)
    assert [path.name for path in (fresh / "imported").iterdir()] == ["manual.md.txt"]
    before = project.store.path.read_bytes()
    assert "0 new decisions" in ok(run("import", output))
    assert project.store.path.read_bytes() == before and not (project.root / "imported").exists()


def test_conllu_says_whose_each_label_is_and_applies_a_persons_head(run, project):
    sentences = conllu.parse(ok(run("export")))
    assert all(sentence.to_tree() for sentence in sentences)
    opening, copying = ({token["form"]: token for token in sentence} for sentence in sentences[1:3])
    assert (opening["file"]["misc"]["SenseBy"], opening["Open"]["misc"]["SenseBy"]) == ("person", "engine")
    assert (copying["server"]["head"], copying["server"]["misc"]["HeadBy"]) == (1, "person")
    assert "By=engine" not in ok(run("export", "--people-only"))


def test_a_head_that_was_changed_in_another_tool_is_imported(run, write, project, fresh):
    edited = re.sub(r"(\teditor\t(?:[^\t]*\t){4})\d+", r"\g<1>3", ok(run("export")))
    ok(run("import", write("edited.conllu", edited), "--project", fresh))
    [record] = (
        each
        for each in Project(fresh).store.records.values()
        if each.key == ("Open the file with the editor.", "attachment", 14)
    )
    assert record.sentence[slice(*record.answer.head)] == "file" and record.construction.head == "file.n"


def test_a_corrected_compound_shows_in_analyze_and_in_exports(run, rows, project):
    valve, seat = rows("analyze", "manual.md")[-1]["tokens"][-3:-1]
    assert valve["sense"] == seat["sense"] is not None
    ok(run("export", "--format", "wsd", "-o", "out"))
    assert "valve seat" in [each.text for each in ElementTree.parse("out.data.xml").iter("instance")]


def test_brat_offsets_fit_the_source(run, project):
    source = (project.root / "manual.md").read_bytes().decode()
    lines = [line.split("\t") for line in ok(run("analyze", "manual.md", "--format", "brat")).splitlines()]
    entities = [(where.partition(" ")[2].split(";"), text) for id, where, *text in lines if id.startswith("T")]
    assert entities and len({line[0] for line in lines}) == len(lines)
    for ranges, [text] in entities:
        assert " ".join(source[slice(*map(int, each.split()))] for each in ranges) == text


def test_a_decision_whose_sentence_is_gone_is_still_exported(run, write, project, fresh):
    write("manual.md", "Nothing of it is left.")
    ok(run("import", write("all.jsonl", ok(run("export", "--format", "jsonl"))), "--project", fresh))
    assert said(fresh) == said(project.root)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_treebank_keeps_its_tokens_and_its_tree(run, rows, write, encoding):
    ok(run("import", write("bank.CONLLU", TREEBANK.replace("\n", "\r\n").encode(encoding))))
    [given] = conllu.parse(TREEBANK)
    words = given.filter(id=lambda id: isinstance(id, int))
    [analysed] = rows("analyze", "imported/bank.txt")
    assert [token["text"] for token in analysed["tokens"]] == [token["form"] for token in words]
    [exported] = conllu.parse(ok(run("export")))
    assert [[*token.values()][:8] for token in exported] == [[*token.values()][:8] for token in words]
    assert exported[11]["misc"]["HeadAnnotator"] == exported[8]["misc"]["SenseAnnotator"] == "bank"


def test_unified_keys_come_back_as_they_were(run, write):
    write("set.gold.key.txt", KEYS)
    ok(run("import", write("set.data.xml", UNIFIED)))
    ok(run("export", "--format", "wsd", "--people-only", "-o", "again"))
    assert write("x", "").with_name("again.gold.key.txt").read_text() == KEYS
    assert [each.text for each in ElementTree.parse("again.data.xml").find(".//sentence")] == [
        "The",
        "fire engine",
        "stops",
        ".",
    ]


@pytest.mark.parametrize(
    "name, content",
    [
        ("a.conllu", "1\tword\n"),
        ("a.conllu", TREEBANK.replace("\t9\tdet", "\t99\tdet")),
        ("a.conllu", TREEBANK.replace("Sense=cable%1:06:00::", "Sense=x|SenseTokens=9,70")),
        ("a.jsonl", '{"text": "A b."'),
        ("a.xml", "<corpus><text>"),
        ("a.ann", "T1\tWord 0 4\tword\n"),
        ("a.csv", "a,b"),
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(run, write, tmp_path, name, content):
    write("a.txt", "Some other text.")
    result = run("import", write(name, content))
    assert result.exit_code == 2 and name in result.stderr and "Traceback" not in result.stderr
    assert not (tmp_path / ".plainsense").exists() and not (tmp_path / "imported").exists()


def test_a_name_in_a_corpus_overwrites_nothing_and_stays_in_the_folder(run, write, tmp_path):
    mine = write("imported/notes.txt", "My notes.")
    ok(run("import", write("a.conllu", f"# newdoc id = ../../notes.txt\n{TREEBANK}")))
    assert mine.read_text() == "My notes." and (tmp_path / "imported/notes-2.txt").exists()


def test_agreement_and_exports_tell_annotators_apart(run, rows, project):
    other = annotated.document(project.root, "second")
    annotated.answer(other, "file", 1)
    annotated.answer(other, "editor", 0)
    assert [(row["topic"], row["items"], row["observed"]) for row in rows("agreement")] == [
        ("sense", 2, 0.5),
        ("attachment", 0, None),
    ]
    assert "Krippendorff" in ok(run("agreement"))
    assert "Équipe\\sOne" not in ok(run("export", "--annotator", "second"))
    assert run("export", "--annotator", "nobody").exit_code == 2


def test_evaluate_does_not_use_the_decision_under_test(rows, write, tmp_path):
    write("manual.md", annotated.MANUAL)
    document = annotated.document(tmp_path)
    word, phrase = annotated.item(document, "file"), annotated.item(document, "with", "attachment")
    document.project.record([word.draft(word.ranked[-1].value), phrase.draft(phrase.ranked[0].value)])
    write("copy.jsonl", document.project.store.path.read_bytes())
    write("plainsense.toml", 'examples = ["copy.jsonl"]')
    scores = {row["kind"]: (row["right"], row["items"]) for row in rows("evaluate")}
    assert scores == {"sense": (0, 1), "attachment": (1, 1), "preposition": (1, 1)}


def test_jsonl_marks_the_engines_labels(run, project):
    line = json.loads(ok(run("export", "--format", "jsonl")).splitlines()[1])
    assert {token["text"]: token["sense"]["by"] for token in line["tokens"] if token["sense"]} == {
        "Open": "engine",
        "file": "person",
    }


def test_export_replaces_no_pipe_and_follows_no_link_out_of_the_folder(run, tmp_path):
    (folder := tmp_path / "project").mkdir()
    (folder / "a.md").write_text("Open the valve.")
    (outside := tmp_path / "outside").write_text("kept")
    (folder / "link").symlink_to(outside)
    os.mkfifo(folder / "pipe")
    for name in ("link", "pipe"):
        assert run("export", str(folder / "a.md"), "-o", str(folder / name)).exit_code == 2
    assert outside.read_text() == "kept" and (folder / "pipe").is_fifo()


def test_a_note_of_several_lines_does_not_come_back_from_brat_as_a_second_note(run, project, fresh):
    sentence = annotated.document(project.root).places[1].sentence
    project.record([token_draft("manual.md", sentence, (0,), "note", "annotation", note="one\ntwo")])
    ok(run("export", "--format", "brat", "-o", fresh / "out"))
    assert "0 new decisions" in ok(run("import", fresh / "out"))


def test_evaluate_words_the_engines_wrong_sense(run, rows, write, tmp_path):
    write("manual.md", annotated.MANUAL)
    annotated.answer(annotated.document(tmp_path), "file", 1)
    gloss = dictionary.sense(rows("evaluate", "--errors")[0]["engine"]).gloss
    assert f"the engine: {gloss}" in ok(run("evaluate", "--errors"))
