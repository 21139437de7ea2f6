from pathlib import Path

import pytest

from benchmarks.client import PUSHED, ResponseError

TWO_SENSES = 'pig = ["a device that cleans a pipeline", "a block of cast iron"]\n'


def own_glossary(root, text=None):
    path = root / ".plainsense" / "glossary.toml"
    if text is not None:
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
    return path


def opened(editor, path, text):
    editor.open(path.as_uri(), text)
    return path.as_uri()


def offered(editor, uri, words):
    """The title of the action that defines a selection of these words."""
    start = editor.texts[uri].index(words)
    span = {"start": editor.position(uri, start), "end": editor.position(uri, start + len(words))}
    params = {"textDocument": {"uri": uri}, "range": span, "context": {"diagnostics": []}}
    titles = (action["title"] for action in editor.request("textDocument/codeAction", params))
    return next((title for title in titles if title.startswith("Define")), None)


def test_defining_a_term_opens_its_entry_and_saving_updates_the_hover(connect, tmp_path):
    editor = connect(tmp_path, answers={"window/showDocument": lambda _: {"success": True}})
    uri, path = opened(editor, tmp_path / "a.md", "Insert the pigs."), own_glossary(tmp_path)
    before = editor.hover(uri, "pigs")
    editor.choose(uri, "pigs", "Define this term")
    [shown] = editor.sent("window/showDocument")
    line, column = shown["selection"]["start"]["line"], shown["selection"]["start"]["character"]
    assert shown["uri"] == path.as_uri()
    assert path.read_text().split("\n")[line][:column] == 'definition = "'
    assert editor.hover(uri, "pigs") == before and editor.messages == []

    editor.choose(uri, "pigs", "Define this term")
    assert path.read_text().count('term = "pig"') == 1
    path.write_text(path.read_text().replace('""', '"a pipeline cleaner"'))
    assert "a pipeline cleaner" in editor.hover(uri, "pigs")
    [target] = editor.request("textDocument/definition", editor.at(uri, "pigs"))
    assert target["uri"] == path.as_uri()
    assert path.read_text().split("\n")[target["range"]["start"]["line"]] == "[[term]]"
    assert editor.request("textDocument/definition", editor.at(uri, "Insert")) is None
    assert offered(editor, uri, "pigs") == "Define another sense of “pig”"


@pytest.mark.parametrize(
    ("words", "term"),
    [
        ("frobnicators", "frobnicator"),
        ("**drain\nvalves**,", "drain valve"),
        ("LEDs", "LED"),
        ("pcctl", "pcctl"),
        ("the", None),
        ("LEDs. Run", None),
    ],
)
def test_a_word_or_a_selection_is_listed_in_its_base_form(editor, tmp_path, words, term):
    uri = opened(editor, tmp_path / "a.md", "Clean the **drain\nvalves**, two frobnicators and all LEDs. Run `pcctl`.")
    assert offered(editor, uri, words) == (term and f"Define this term: “{term}”")


def test_the_entry_goes_to_the_first_glossary_that_can_take_it(connect, tmp_path):
    root = tmp_path / "project"
    root.mkdir()
    (root / "plainsense.toml").write_text('glossaries = ["../shared.toml", "a.tbx", "terms.csv"]')
    (tmp_path / "shared.toml").write_text("")
    (root / "terms.csv").write_bytes(b"Term;Definition\r\n")
    editor = connect(root, capabilities=PUSHED | {"window": {}})
    editor.choose(opened(editor, root / "a.md", "Insert the pig."), "pig", "Define this term")
    assert (root / "terms.csv").read_bytes() == b'Term;Definition\r\npig;""\r\n'
    assert (tmp_path / "shared.toml").read_text() == ""
    assert "terms.csv, line 2" in editor.messages[-1]


def test_a_link_does_not_lead_the_entry_out_of_the_project(editor, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (tmp_path / ".plainsense").symlink_to(outside)
    with pytest.raises(ResponseError, match="outside the project"):
        editor.choose(opened(editor, tmp_path / "a.md", "Insert the pig."), "pig", "Define this term")
    assert not any(outside.iterdir())


def test_references_and_terms_tell_the_senses_apart(editor, tmp_path):
    own_glossary(tmp_path, TWO_SENSES)
    (tmp_path / "a.md").write_text("The pig is stale here.")
    (tmp_path / "b.md").write_text("Melt the iron pig.\n\n😀 Two pigs clean the pipeline.", encoding="utf-8")
    uri = opened(editor, tmp_path / "a.md", "The pig cleans the pipeline. Close the lid.")

    params = editor.at(uri, "pig") | {"context": {"includeDeclaration": True}}
    found = editor.request("textDocument/references", params)
    assert [(Path(each["uri"]).name, *each["range"]["start"].values()) for each in found] == [
        ("glossary.toml", 0, 0),
        ("a.md", 0, 4),
        ("b.md", 2, 7),
    ]
    [term] = editor.execute("plainsense.terms")
    cleaner, iron = term["meanings"]
    assert (term["term"], cleaner["uses"], iron["example"]["sentence"]) == ("pig", 2, "Melt the iron pig.")
    assert iron["example"]["location"]["range"]["start"] == {"line": 0, "character": 14}
