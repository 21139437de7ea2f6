"""The same sentence gets the same analysis, on exactly its own characters, in every format."""

import re

import pytest

from plainsense.markup import FORMATS

S = "Stop the processes using the console."
WRAPPED = "Stop the\n{0}processes using\n{0}the console."
SOURCES = [
    *(
        ("a.txt", before + S)
        for before in ("", "⚠️ 👩‍🔧 Wait. ", "At 40 °C (±2 °C), wait 5 µs. ", "電源を切ります。\n\n")
    ),
    ("a.txt", "- " + WRAPPED.format("  ")),
    ("a.md", "𝒳 = e\u0301 🇩🇪. Wait. " + S),
    ("a.md", f"---\ntitle: Stop the jobs using the shell.\n---\n{S}"),
    ("a.md", f'+++\ntitle = "Pump care"\n+++\n{S}'),
    ("a.md", f"!!! warning\n\n    {S}"),
    ("a.md", f"```{{note}}\n{S}\n```"),
    ("a.md", "- " + WRAPPED.format("  ")),
    ("a.md", "> " + WRAPPED.format("> ")),
    ("a.md", "Stop *the* [processes](p.md) using **the** console."),
    ("a.md", f"| Step | Kit |\n|---|---|\n| {S} | none |"),
    ("A.MD", f"# {S}"),
    ("a.mdx", f"import Cover from './cover'\n\n{{parts.length + 1}}\n\n{S}"),
    ("a.mdx", f'<Warning level="high">\n  {S}\n</Warning>'),
    ("a.rst", "Stop :ref:`the processes <pump_lid>` using the console."),
    ("a.rst", ".. warning:: " + WRAPPED.format("   ")),
    ("a.adoc", "NOTE: Stop xref:jobs.adoc[the processes] using _the_ console."),
    ("a.tex", "\\begin{itemize}\n\\item Stop the \\emph{processes} % now\n using the~console.\n\\end{itemize}"),
    ("a.html", "<p>Stop the <a href='pump_lid'>processes</a> using\n the&nbsp;console.</p>"),
    ("a.dita", f"<task><taskbody><steps><step><cmd>{WRAPPED.format('  ')}</cmd></step></steps></taskbody></task>"),
    ("a.dbk", "<para>Stop the <emphasis>processes</emphasis> using the console.</para>"),
    ("a.xml", f"<chapter><para>{S}</para></chapter>"),
    ("a.py", f'def stop():\n    """{WRAPPED.format("    ")}"""\n'),
    ("a.c", f"/* {WRAPPED.format(' * ')} */\nint x;\n"),
]
SAVED = {
    "clean": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
}


@pytest.fixture(autouse=True)
def with_comments(write):
    write("plainsense.toml", "comments = true\nsensitivity = 'high'")


def grammar(sentence):
    return [[token[key] for key in ("text", "lemma", "pos", "head", "relation")] for token in sentence["tokens"]]


def substance(finding):
    readings = [(each["meaning"], each["probability"]) for each in finding["readings"]]
    return finding["code"], finding["sentence"], finding["phrase"], finding["score"], readings


def test_every_format_is_covered():
    suffixes = {"." + name.partition(".")[2] for name, _ in SOURCES}
    assert all(suffixes & set(format.extensions) for format in FORMATS.values())


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(("name", "source"), SOURCES)
def test_a_sentence_is_the_same_everywhere(write, rows, name, source, saved):
    write("plain.txt", S)
    source = write(name, SAVED[saved](source)).read_bytes().decode("utf-16" if saved == "utf-16" else "utf-8-sig")
    [plain], [expected] = rows("analyze", "plain.txt"), rows("check", "plain.txt")
    [sentence] = [each for each in rows("analyze", name) if each["text"] == S]
    [finding] = rows("check", name)

    assert grammar(sentence) == grammar(plain)
    assert [source[token["start"] : token["end"]] for token in sentence["tokens"]] == re.findall(r"\w+|\.", S)
    assert substance(finding) == substance(expected)
    assert (finding["start"], finding["end"]) == (source.rindex("using"), source.rindex("console") + len("console"))
    assert re.split("\r?\n", source)[finding["line"] - 1][finding["column"] - 1 :].startswith("using")
    assert {source[slice(*each["head"])] for each in finding["readings"]} == {"Stop", "processes"}


@pytest.mark.parametrize(("name", "source"), SOURCES)
def test_markup_and_other_languages_are_not_analysed(write, rows, name, source):
    write(name, source)
    assert not re.search(
        "Cover|parts|title|pump_lid|level|warning|電|int x", " ".join(each["text"] for each in rows("analyze", name))
    )


def test_a_label_in_another_script_does_not_hide_the_sentence(write, rows):
    source = f"電源を切ります。\n\n注意: {S}"
    write("a.md", source)
    assert [source[each["start"] : each["end"]] for each in rows("check", "a.md")] == ["using the console"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "| Step | Kit |\n|---|---|\n| {} | {} |"),
        ("a.md", "- {}\n- {}"),
        ("a.md", "# {}\n{}"),
        ("a.rst", "================== =================\n{} {}\n================== ================="),
        ("a.adoc", "|===\n|{} |{}\n|==="),
        ("a.tex", "\\begin{{tabular}}{{ll}}\n{} & {} \\\\\n\\end{{tabular}}"),
        ("a.html", "<table><tr><td>{}<td>{}</table>"),
        ("a.dita", "<row><entry>{}</entry><entry>{}</entry></row>"),
    ],
)
def test_nothing_attaches_across_cells_items_or_headings(write, rows, name, source):
    write(name, source.format("Stop the processes", "using the console"))
    assert [each["text"] for each in rows("analyze", name)][-2:] == ["Stop the processes", "using the console"]
    assert rows("check", name) == []


@pytest.mark.parametrize(
    ("name", "code"),
    [("a.md", "`a.b c`"), ("a.rst", "``a.b c``"), ("a.tex", "\\verb|a.b c|"), ("a.html", "<code>a.b c</code>")],
)
def test_inline_code_is_a_word_of_its_sentence(write, rows, name, code):
    source = f"Stop the {code} processes using the console."
    write(name, source)
    [sentence], [finding] = rows("analyze", name), rows("check", name)
    assert len(sentence["tokens"]) == 8
    assert sentence["tokens"][2]["sense"] is None
    assert source[finding["start"] : finding["end"]] == "using the console"


@pytest.mark.parametrize(("name", "source"), SOURCES)
def test_a_rewrite_keeps_the_markup_around_it(write, rows, name, source):
    write(name, source)
    before = [each["text"] for each in rows("analyze", name)]
    for reading in rows("check", name)[0]["readings"]:
        if edit := reading["edit"]:
            write(name, source[: edit["start"]] + edit["text"] + source[edit["end"] :])
            expected = [reading["rewrite"] if text == S else text for text in before]
            assert [each["text"] for each in rows("analyze", name)] == expected


@pytest.mark.parametrize(
    ("name", "paragraph", "comment"),
    [
        ("a.md", "{}\n\n", "<!-- {} -->\n"),
        ("a.txt", "{}\n\n", "# {}\n"),
        ("a.tex", "{}\n\n", "% {}\n"),
        ("a.html", "<p>{}</p>\n", "<!-- {} -->\n"),
    ],
)
def test_an_ignore_comment_silences_only_its_line(write, rows, name, paragraph, comment):
    source = paragraph.format(S) + comment.format("plainsense-ignore-next-line") + 2 * paragraph.format(S)
    write(name, source)
    assert [each["start"] for each in rows("check", name)] == [source.index("using"), source.rindex("using")]
