"""What holds for any input. Documents are drawn from each format's own marks, in any order."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainsense.markup import FORMATS, format_for, read, reread

COMMON = [
    "Lift the lid",
    "a",
    "B.",
    " ",
    " ",
    "  ",
    "    ",
    "\t",
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "\xa0",
    "é",
    "👩‍🔧",
    "\\",
    '"',
]
MARKDOWN = """* ** _ ` ``` ~~~ [ ] ](a) ![ #· -· 1.· >· | |---| --- === :· ~· $ $$ <b> </b> <div> </div> <pre> </pre>
    <code> <!-- --> &amp; [^1] [a]:· { } {{ }} {% %} !!!·note ::: ```{note} {ref}`a` +--+ ---·--- a:·b
    <!--·plainsense-ignore-start·-->"""
TAGS = """< > </ /> <p> </p> <li> </li> </ul> <para> </para> <b> </b> <code> </code> <pre> </pre> <script> </script> <q>
    </q> <br> <fn> </fn> <footnote> <xref/> <indexterm> <a·b=" = ' &amp; &a; <!-- --> <![CDATA[ ]]> <!DOCTYPE·a·[ ]> <?
    {{ }} <book> <!--·plainsense-ignore-line·-->"""
CODE = '''#· //· /* */ *· """ ' ` ; }\\n\\n def·f(): @param·a {@code·a} a:· x=1 plainsense-ignore-line'''
MARKS = {
    "text": "-· 1.· * _ ` | >· === .... - : #·plainsense-ignore-line",
    "markdown": MARKDOWN,
    "mdx": MARKDOWN + " <A </A> <A> <A/> <> > import·{ export·const {/* */} ' a={",
    "rst": """* ** ` `` :ref:` <a> `_ _ | [1]_ -· 1.· :a:· :: ..· ..·note::· ..·code:: ..·csv-table:: , :caption:· ====
        ==·== +--+ + >>>· -a ..·[1]· ..·plainsense-ignore-start""",
    "asciidoc": """* ** _ ` + # ^ [ ] [[a]] << >> , {a} {sp} link:a[ footnote:[ kbd:[ (( )) "` `" ==· *· . ::
        // ---- ====
        -- |=== | ,=== a| [source] :a: ifdef::a[] NOTE:· //·plainsense-ignore-next-line""",
    "latex": r"""{ } } [ ] $ $$ % & ~ -- `` \\ \[ \] \emph{ \texttt{ \footnote{ \section{ \href{a} \cite{a} \label \odd{
        \item \tt \'e \verb| | \def\a \begin{tabular} \begin{verbatim} \end{verbatim} \begin{align} \end{align}
        \documentclass \title{ \begin{document} \end{document} \iffalse \fi %·plainsense-ignore-line""",
    **dict.fromkeys(["html", "dita", "docbook", "xml"], TAGS),
    **dict.fromkeys(["a.py", "a.js", "a.rs"], CODE),
}


def documents(name, size=40):
    marks = [mark.replace("·", " ").replace("\\n\\n", "\n\n") for mark in MARKS[name].split()]
    return st.lists(st.sampled_from(COMMON) | st.sampled_from(marks), max_size=size).map("".join)


def format_of(name):
    return FORMATS.get(name) or format_for(name, comments=True)


def assert_maps_back(prose):
    source = prose.source
    assert [block.start for block in prose.blocks] == sorted(block.start for block in prose.blocks)
    for block in prose.blocks:
        assert block.text == " ".join(block.text.split())
        assert all(0 <= start < end <= len(block.text) for start, end in block.atoms)
        previous = (block.start, block.start)
        for index, character in enumerate(block.text):
            start, end = span = block.to_source(index, index + 1)
            assert block.start <= start < end <= block.end <= len(source)
            assert span == previous or start >= previous[1]
            assert block.to_source(block.from_source(start), index + 1) == span
            if character.isascii() and character.isalnum() and not any(a <= index < b for a, b in block.atoms):
                assert character in source[start:end] or source[start] in "&\\"
            previous = span
        assert all(block.start <= a <= b <= c <= d <= block.end for a, b, c, d in block.inlines)
        for (a, _, _, b), (c, _, _, d) in combinations(block.inlines, 2):
            assert not a < c < b < d or prose.format.reader in ("markdown", "mdx", "comments")  # <b>*a</b>* is legal.


@pytest.mark.parametrize("name", MARKS)
@given(data=st.data())
def test_any_input_is_survived_and_maps_back_to_its_source(name, data):
    assert_maps_back(read(data.draw(documents(name) | st.text(st.characters())), format_of(name)))


@pytest.mark.parametrize("name", MARKS)
@given(data=st.data())
def test_reading_again_equals_reading_afresh(name, data):
    source = "\n\n".join(data.draw(st.lists(documents(name, 8), max_size=8)))
    start = data.draw(st.integers(0, len(source)))
    edited = source[:start] + data.draw(documents(name, 2)) + source[start + data.draw(st.integers(0, 5)) :]
    assert reread(read(source, format_of(name)), edited) == read(edited, format_of(name))


@pytest.mark.parametrize(
    ("name", "form"),
    [
        *((name, "Check valve {} now.\n\n") for name in ("text", "markdown", "mdx", "rst", "asciidoc", "latex")),
        *((name, "<p>Check valve {} now.</p>\n") for name in ("html", "dita")),
        ("docbook", "<para>Check valve {} now.</para>\n"),
        ("a.py", "def f():\n    # Check valve {} now.\n    pass\n\n"),
        ("a.js", "/* Check valve {} now. */\nf();\n\n"),
    ],
)
def test_an_edit_reads_only_the_blocks_near_it(name, form):
    before = read("".join(map(form.format, range(1000))), format_of(name))
    after = reread(before, before.source.replace("valve 500 ", "valves 500 "))
    assert after == read(after.source, before.format)
    assert after.blocks[500].text == "Check valves 500 now."
    assert sum(old.content is not new.content for old, new in zip(before.blocks, after.blocks, strict=True)) < 200


def test_a_long_comment_is_not_cut_where_it_looks_like_code():
    source = "/*\n" + "Lift the lid;\n\n" * 500 + "*/\nf();\n\n" + "const a = `\n" + "// not this;\n\n" * 500 + "`"
    assert [block.text for block in read(source, format_of("a.js")).blocks] == ["Lift the lid;"] * 500
