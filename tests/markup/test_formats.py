"""What each reader makes of its markup. Atoms are shown in ⟦brackets⟧."""

import pytest

from plainsense.markup import FORMATS, format_for, read

S = "Remove the cover with the red screws."
WRAPPED = "Remove the\n{}cover with the red screws."


def prose_of(name, source):
    return read(source, FORMATS.get(name) or format_for(name, comments=True))


def shown(name, source):
    texts = []
    for block in prose_of(name, source).blocks:
        text = block.text
        for start, end in reversed(block.atoms):
            text = f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}"
        texts.append(text)
    return texts


ONLY_THE_SENTENCE = {
    "text": [S, WRAPPED.format(""), "- " + WRAPPED.format("  "), f"{S}\n\n    $ rm -f x.o\n", f"> {S}"],
    "markdown": [
        "- Remove the\n  cover with the\n  red screws.",
        "> Remove *the* [cover](a.md) with\n> the **red** screws.[^1]",
        "Remove [the cover][lid] with the [red screws][].",
        'Remove [the cover]({{< ref "lid" >}}) with the [red screws]({{ site.url }}/screws).',
        f"---\ntitle: Pump care\n---\n{S}",
        f'+++\ntitle = "Pump care"\n+++\n{S}',
        f"!!! warning\n\n    {S}",
        f"```{{note}}\n:class: tip\n{S}\n```",
        f"```{{eval-rst}}\n.. note:: {S}\n```",
        f":::tip\n{S}\n:::",
        f"{{% if lid %}}\n{S}\n{{% endif %}}",
        f"```sh\nlift the lid\n\nand wait\n```\n\n{S}\n\n    lift the lid",
        '<ol>\n<li markdown="1">\n  Remove the *cover* with the red screws.\n</li>\n</ol>',
        "+------------------+\n| Remove the cover |\n| with the red     |\n| screws.          |\n+------------------+",
    ],
    "mdx": [
        f"import Cover from './cover'\n\n{{parts.length + 1}}\n\n{S}",
        f"export const meta = {{\n  title: 'Pump care',\n\n  note: 'a }} b',\n}}\n\n{S}",
        f'<Warning level="high">\n  {S}\n</Warning>',
        f'<Tabs>\n  <Tab\n    when={{a > b}}\n    label="One tab"\n  >\n\n      {S}\n\n  </Tab>\n</Tabs>',
        "Remove <Link to={lid}>the cover</Link>{' '}with the {/* old */} red screws.",
    ],
    "rst": [
        "Remove :ref:`the cover <pump_lid>` with the red screws.",
        "Remove *the* `cover <https://example.org>`_ with the red screws_ [1]_.",
        "#. " + WRAPPED.format("   "),
        f".. warning:: {WRAPPED.format('   ')}",
        f".. py:function:: lift(lid,\n      slowly)\n   :noindex:\n\n   {S}",
        f".. versionchanged:: 2.0\n   {S}",
        f".. code-block:: text\n\n   lift the lid\n\n   and wait\n\n.. A remark\n   in two lines\n\n{S}",
        f"::\n\n   lift the lid\n\n{S}\n\n>>> lift(lid)\nthe lid\n\n.. _lid: https://example.org",
        f":param lid: {S}\n:type lid: some text",
        f"-c, --cover  {S}",
        f'.. csv-table::\n\n   1, "{S}"',
        "=  ================\n1  Remove the cover\n   with the red\n   screws.\n=  ================",
    ],
    "asciidoc": [
        "Remove _the_ xref:lid.adoc[cover] with the [.part]#*red* screws#.",
        "Remove <<lid,the cover>> +\nwith the https://example.org[red screws^].",
        "Remove the\n// a remark\ncover with the(((screws))) red screws.",
        f":toc: left\n\n[NOTE]\n====\n{S}\n====\n\ninclude::lid.adoc[]",
        f"[source,sh]\n----\nlift the lid\n\nand wait\n----\n\n lift the lid\n\nWARNING: {S}",
        f"////\nlift the lid\n////\n\n. {WRAPPED.format('')}",
        f'[cols="1,2"]\n|===\n|1\n2+a|{WRAPPED.format("")}\n|===',
    ],
    "latex": [
        "Remove \\emph{the} {\\bf cover} with the~\\textcolor{red}{red} screws~\\cite{kit}.",
        "Remove the % a remark\ncover\\index{lid} with the red \\href{https://example.org/a%20b}{screws}.",
        f"\\documentclass{{book}}\n\\odd{{a b}}\n\n\\begin{{document}}\n{S}\n\\end{{document}}\n\nold notes",
        f"\\newcommand{{\\lid}}[1]{{a lid\n\n#1}}\n\\begin{{itemize}}\n\\itemsep 2pt\n\\item {S}\n\\end{{itemize}}",
        f"\\begin{{verbatim}}\nlift the lid\n\nand wait\n\\end{{verbatim}}\n\\warning{{{S}}}\\input{{lid}}",
    ],
    "html": [
        "<p>Remove <em>the</em>&nbsp;<a href='a>b'>cover</a><br>with the r&#101;d screws.",
        f"<style>p {{ color: red }}</style><pre>lift the lid</pre><!-- a remark --><li>{S}",
    ],
    "dita": [
        "<step><cmd>Remove the <b>cover</b><indexterm>lid</indexterm> with the red screws.</cmd></step>",
        f"<task><prolog><author>A writer</author></prolog><p>{S}<codeblock>lift it</codeblock></p></task>",
    ],
    "docbook": [
        "<para>Remove <link linkend='a'>the cover</link> with the <emphasis>red</emphasis> screws.</para>",
        f"<db:step><db:para><![CDATA[{S}]]></db:para><db:screen>lift it</db:screen></db:step>",
    ],
    "xml": [
        f'<?xml version="1.0"?>\n<!-- <b> -->\n<chapter>\n<para>{S}</para>\n</chapter>',
        f'<!DOCTYPE task PUBLIC "-//OASIS//DTD DITA Task//EN" "task.dtd">\n<task><p>{S}</p></task>',
    ],
    "a.py": [
        f"#!/usr/bin/env python\nx = 'lift the lid'  # noqa: E501\n\n# {WRAPPED.format('# ')}\n# y = lift(x)",
        f'def lift():\n    """{WRAPPED.format("    ")}\n\n    >>> lift()\n    """',
    ],
    "a.c": [f'#include <lid.h>\n/*\n * {WRAPPED.format(" * ")}\n */\nchar *s = "// lift the lid";'],
    "a.java": [f"/**\n * @param lid {WRAPPED.format(' *     ')}\n * @since 2.0\n */"],
    "a.rs": [f"/// {WRAPPED.format('/// ')}\n///\n/// ```\n/// lift the lid\n/// ```\nfn lift() {{}}"],
    "a.cs": [f"/// <summary>\n/// {S}\n/// </summary>\nclass Lid {{}}"],
}
AS_SAVED = {
    "clean": lambda source: source,
    "crlf": lambda source: source.replace("\n", "\r\n"),
    "cr": lambda source: source.replace("\n", "\r"),
    "bom": lambda source: "\ufeff" + source,
    "no-break spaces": lambda source: source.replace("the ", "the\xa0"),
}


@pytest.mark.parametrize("saved", AS_SAVED)
@pytest.mark.parametrize(("name", "source"), [(name, s) for name, all in ONLY_THE_SENTENCE.items() for s in all])
def test_the_same_sentence_reads_the_same_everywhere(name, source, saved):
    source = AS_SAVED[saved](source)
    prose = prose_of(name, source)
    assert [block.text for block in prose.blocks] == [S]
    for word in ("Remove", "cover", "screws"):
        start, end = prose.blocks[0].to_source(S.index(word), S.index(word) + len(word))
        assert source[start:end] == word
        assert prose.block_at(start) == prose.blocks[0]


@pytest.mark.parametrize(
    ("name", "markup"),
    [
        (name, markup)
        for name, all in {
            "text": ["`J4`"],
            "markdown": ["`J4`", "$J4$", "{{ J4 }}", "{kbd}`J4`", "<code>J4</code>"],
            "mdx": ["{J4}", "<J4 size={2} />"],
            "rst": ["``J4``", ":math:`J4`", "|J4|", ":py:class:`~J4`", "`J4`"],
            "asciidoc": ["`J4`", "`+J4+`", "{J4}", "stem:[J4]", "kbd:[J4]", "<<J4>>"],
            "latex": ["\\texttt{J4}", "{\\tt J4}", "$J4$", "\\(J4\\)", "\\verb|J4|", "\\ref{J4}", "\\socket{J4}"],
            "html": ["<code>J4</code>", "&J4;"],
            "dita": ["<codeph>J4</codeph>", '<ph keyref="J4"/>', "<term conkeyref='parts/J4'/>"],
            "docbook": ["<literal>J4</literal>", '<xref linkend="J4"/>'],
        }.items()
        for markup in all
    ],
)
def test_code_maths_and_variables_stand_in_as_a_noun(name, markup):
    source = f"Remove the {markup} cover."
    assert shown(name, source) == ["Remove the ⟦J4⟧ cover."]
    assert [source[a:d] for a, _, _, d in prose_of(name, source).blocks[0].inlines] == [markup]


@pytest.mark.parametrize(
    ("name", "opening", "closing"),
    [
        ("text", "_", "_"),
        ("markdown", "**", "**"),
        ("markdown", "[", "](a.md 'Lid')"),
        ("markdown", "[", "][lid]"),
        ("markdown", "<b class='a'>", "</b>"),
        ("mdx", "<Part id={{a: 1}}>", "</Part>"),
        ("rst", "**", "**"),
        ("rst", ":ref:`", " <lid>`"),
        ("rst", "`", " <https://example.org>`__"),
        ("asciidoc", "[.part]#", "#"),
        ("asciidoc", "link:a.html[", ",window=_blank]"),
        ("latex", "\\href{a}{", "}"),
        ("latex", "{\\em ", "}"),
        ("html", "<a href='a'>", "</a>"),
        ("dita", "<xref href='a'>", "</xref>"),
        ("docbook", "<emphasis>", "</emphasis>"),
        ("a.sh", "*", "*"),
    ],
)
def test_inlines_give_the_marks_on_either_side(name, opening, closing):
    source = "# " * (name == "a.sh") + f"Remove {opening}the cover{closing} now."
    (block,) = prose_of(name, source).blocks
    assert [(source[a:b], source[b:c], source[c:d]) for a, b, c, d in block.inlines] == [
        (opening, "the cover", closing)
    ]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("text", "Care\n====\n\n- Lift it\n- Dry it\n\n| the lid | with care |"),
        ("markdown", "# Care\n- Lift it\n- Dry it\n\n| the lid | with care |\n|---|---|"),
        ("markdown", "# Care\n- Lift it\n- Dry it\n\nthe lid   with care\n-------   ---------\n1         2"),
        ("mdx", "# Care\n- Lift it\n- Dry it\n\n| the lid | with care |\n|---|---|"),
        ("rst", "Care\n====\n\n- Lift it\n- Dry it\n\n+-----+------+\n| the | with |\n| lid | care |\n+-----+------+"),
        ("rst", "====\nCare\n====\n\n1. Lift it\n2. Dry it\n\n=======  ====\nthe lid  with care\n=======  ===="),
        ("asciidoc", "== Care\n* Lift it\n* Dry it\n\n|===\n|the lid |with care\n|==="),
        ("latex", "\\section{Care}\\item Lift it \\item Dry it \\begin{tabular}{ll} the lid & with care \\\\"),
        ("html", "<h1>Care</h1><ul><li>Lift it<li>Dry it</ul><table><tr><td>the lid<td>with care</table>"),
        ("dita", "<title>Care</title><li>Lift it</li><li>Dry it</li><entry>the lid</entry><entry>with care</entry>"),
        ("docbook", "<title>Care</title><step>Lift it</step><step>Dry it</step><td>the lid</td><td>with care</td>"),
    ],
)
def test_no_sentence_crosses_a_heading_an_item_or_a_cell(name, source):
    assert [(block.kind, block.text) for block in prose_of(name, source).blocks] == [
        ("heading", "Care"),
        ("item", "Lift it"),
        ("item", "Dry it"),
        ("cell", "the lid"),
        ("cell", "with care"),
    ]


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("asciidoc", "{empty}footnote:[It is hot.]"),
        ("latex", "\\footnote{It is hot.}"),
        ("dita", "<fn>It is hot.</fn>"),
        ("docbook", "<footnote><para>It is hot.</para></footnote>"),
    ],
)
def test_a_sentence_goes_on_after_a_footnote(name, note):
    assert shown(name, S.replace("cover", "cover" + note)) == [S, "It is hot."]


@pytest.mark.parametrize(
    ("name", "half_typed"),
    [
        (name, half_typed)
        for name, all in {
            "markdown": ["**a [b](c `d", "<!-- a", "{% if a", "<div class='a", "---\ntitle: a", "+---+\n| a"],
            "mdx": ["<Tab label={a", "{a", "import {a", '<Tab label="a'],
            "rst": [":ref:`a <b", "``a *b", ".. note:", "+---+\n| a", "==  ==\na"],
            "asciidoc": ["----", "|===\n|a", "link:a[b", "*a `b", "[source"],
            "latex": ["\\emph{a", "$a", "\\begin{verbatim}", "\\[ a", "\\newcommand{\\a}{", "\\label{a", "}"],
            "html": ['<a href="a', "<!-- a", "<script>", "<code>a", "<b"],
            "docbook": ["<para><literal>a", "<![CDATA[ a", "<para>a<indexterm>b</para>"],
        }.items()
        for half_typed in all
    ],
)
def test_half_typed_markup_leaves_the_next_paragraph_alone(name, half_typed):
    paragraph = {"html": f'<p id="a">{S}</p>', "docbook": f"<para>{S}</para>"}.get(name, S)
    assert shown(name, f"{half_typed}\n\n{paragraph}\n")[-1] == S


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("markdown", ">" * 5000 + " a"),
        ("mdx", "{" * 5000 + "a" + "}" * 5000),
        ("latex", "\\emph{" * 5000 + "a" + "}" * 5000),
    ],
    ids=["markdown", "mdx", "latex"],
)
def test_nesting_past_the_limit_is_refused_and_the_rest_is_read(name, source):
    prose = prose_of(name, f"{source}\n\n{S}")
    assert [refusal.reason for refusal in prose.refused] == ["The markup is nested more than 40 levels deep."]
    assert prose.blocks[-1].text == S


def test_elements_may_nest_to_any_depth():
    assert shown("html", "<div><b>" * 5000 + S) == [S]


def test_entities_and_includes_are_neither_expanded_nor_fetched(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("Words from elsewhere.")
    doubling = "".join(f'<!ENTITY e{n + 1} "&e{n};&e{n};">\n' for n in range(40))
    source = f"""<!DOCTYPE book [\n<!ENTITY e0 'some words'>\n{doubling}<!ENTITY file SYSTEM "{other.as_uri()}">\n%more;
        ]>\n<book><para>Use &e40; and &file;.</para><xi:include href="{other}"/></book>"""
    assert shown("xml", source) == ["Use ⟦e40⟧ and ⟦file⟧."]


@pytest.mark.parametrize("source", [f"<project><description>{S}</description></project>", f"<task>{S}</task>", S])
def test_other_xml_has_no_prose(source):
    assert shown("xml", source) == []


@pytest.mark.parametrize("name", ["text", "markdown", "mdx", "rst", "asciidoc", "latex", "html", "dita"])
def test_other_languages_are_left_alone(name):
    paragraphs = ["電源を切ります。", "Retirez le couvercle avec les vis rouges.", "Снимите крышку.", "注意: " + S]
    form = "<p>{}</p>" if name in ("html", "dita") else "{}\n\n"
    assert shown(name, "".join(map(form.format, paragraphs))) == ["注意: " + S]


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "xml"])
@pytest.mark.parametrize("before", ["⚠️ 👩‍🔧 ", "At 40 °C (±2 °C), wait 5 µs. "])
def test_wide_characters_do_not_shift_offsets(name, before):
    (block,) = prose_of(name, before + S).blocks
    assert block.to_source(block.text.index(S), len(block.text)) == (len(before), len(before + S))


def test_each_bullet_of_a_changelog_is_a_block():
    bullets = [f"Fixed fault {i} in the pump driver" for i in range(2000)]
    assert shown("markdown", "".join(f"- {bullet}\n" for bullet in bullets)) == bullets


def test_a_cross_reference_target_is_not_in_the_text():
    source = "Remove :ref:`the cover <pump_lid>` now."
    assert prose_of("rst", source).block_at(source.index("pump_lid")) is None


def test_drawn_tables_and_underlined_titles_have_a_fixed_width():
    source = "Care\n====\n\nLift it.\n\n+-----+------+\n| the | with |\n| lid | care |\n+-----+------+"
    prose = prose_of("rst", source)
    assert [block.has_fixed_width for block in prose.blocks] == [True, False, True, True]
    assert [prose.block_at(source.index(word)).text for word in ("with", "lid")] == ["with care", "the lid"]


def test_latex_characters_and_citations():
    source = r"The caf\'e's ``lid'' costs 5\,\% --- see \cite{a} or \LaTeX{}\ldots"
    assert shown("latex", source) == ["The café's “lid” costs 5 % — see ⟦reference⟧ or ⟦LaTeX⟧…"]


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("markdown", "Read matrix[i][j] first.", ["Read matrix[i][j] first."]),
        ("mdx", 'Then\nimport data from "a" files.', ['Then import data from "a" files.']),
        ("mdx", "<Card>One lid</Card>\n<Card>Two lids</Card>", ["One lid", "Two lids"]),
        ("mdx", "Stop if a < b or 5 <6.", ["Stop if a < b or 5 <6."]),
        ("rst", "Pass *args to __init__ or a_b\n- or not.", ["Pass *args to __init__ or a_b - or not."]),
        (
            "asciidoc",
            "Use C++ or C++ 20, a_b_c, 2*3*4 and std::map.",
            ["Use C++ or C++ 20, a_b_c, 2*3*4 and std::map."],
        ),
        ("latex", "one lid\\\\\ntwo lids & three", ["one lid", "two lids", "three"]),
        ("a.py", 'run(\n    """select the lid"""\n)  # Use :func:`lift` now.', ["Use ⟦lift⟧ now."]),
    ],
)
def test_what_only_looks_like_markup_or_prose(name, source, expected):
    assert shown(name, source) == expected


def test_docstring_entries_are_apart():
    source = 'def f():\n    """Lift it.\n\n    Args:\n      a (int): the lid\n        to lift\n      b: the pump"""'
    assert shown("a.py", source) == ["Lift it.", "Args:", "the lid to lift", "the pump"]


@pytest.mark.parametrize(
    ("path", "language_id", "comments", "name"),
    [
        ("a.md", "md", False, "markdown"),
        ("C:\\Docs\\A.RST", "plaintext", False, "rst"),
        ("Untitled-1", "asciidoc", False, "asciidoc"),
        ("a.xml", None, False, "xml"),
        (None, "xml", True, "xml"),
        ("a.py", "python", False, None),
        ("a.py", None, True, "python"),
        (None, "shellscript", True, "bash"),
        ("a.unknown", None, True, None),
    ],
)
def test_the_extension_decides_and_then_the_language_id(path, language_id, comments, name):
    assert getattr(format_for(path, language_id, comments=comments), "name", None) == name
