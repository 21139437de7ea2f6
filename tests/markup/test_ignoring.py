import pytest

from plainsense.markup import format_for, ignore_edit, read

S = "Remove the cover with the red screws."
SYNTAX = {
    "a.txt": ("# {}\n", "{}\n\n"),
    "a.md": ("<!-- {} -->\n", "{}\n\n"),
    "a.mdx": ("{{/* {} */}}\n", "{}\n\n"),
    "a.rst": (".. {}\n\n", "{}\n\n"),
    "a.adoc": ("// {}\n", "{}\n\n"),
    "a.tex": ("% {}\n", "{}\n\n"),
    "a.html": ("<!-- {} -->\n", "<p>{}</p>\n"),
    "a.dita": ("<!-- {} -->\n", "<p>{}</p>\n"),
    "a.dbk": ("<!-- {} -->\n", "<para>{}</para>\n"),
    "a.py": ("# {}\n", "# {}\n\n"),
    "a.c": ("/* {} */\n", "// {}\n\n"),
}


def ignored(prose):
    return [prose.is_ignored(block.to_source(0, 1)[0]) for block in prose.blocks]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("path", SYNTAX)
@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("S next-line S S", [False, True, False]),
        ("S next-paragraph S S", [False, True, False]),
        ("S start S S end S", [False, True, True, False]),
        ("S start S S", [False, True, True]),
        ("S file S", [True, True]),
    ],
)
def test_comments_switch_findings_off(path, layout, expected, line_end):
    comment, paragraph = SYNTAX[path]
    pieces = [paragraph.format(S) if x == "S" else comment.format(f"plainsense-ignore-{x}") for x in layout.split()]
    assert ignored(read("".join(pieces).replace("\n", line_end), format_for(path, comments=True))) == expected


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.md", "```\n<!-- plainsense-ignore-file -->\n```"),
        ("a.md", "`<!-- plainsense-ignore-file -->`"),
        ("a.rst", "::\n\n   .. plainsense-ignore-file"),
        ("a.adoc", "----\n// plainsense-ignore-file\n----"),
        ("a.tex", "\\verb|% plainsense-ignore-file|"),
    ],
)
def test_a_comment_shown_as_code_does_nothing(path, source):
    assert ignored(read(f"{source}\n\n{S}", format_for(path))) == [False]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        ("a.md", "Lift it.", "<!-- *-next-line -->\nLift it."),
        ("a.md", "- Now\n  Lift it.", "- Now\n  Lift it. <!-- *-line -->"),
        ("a.md", "| Lift it. |\n|---|", "| Lift it. <!-- *-line --> |\n|---|"),
        ("a.mdx", "Lift it.", "{/* *-next-line */}\nLift it."),
        ("a.rst", ".. note::\n\n   Now\n   Lift it.", ".. note::\n\n   .. *-next-paragraph\n\n   Now\n   Lift it."),
        ("a.rst", "1. Wait.\n2. Lift it.", "1. Wait.\n2. .. *-next-paragraph\n\n   Lift it."),
        ("a.rst", "====\nLift\n====", ".. *-next-paragraph\n\n====\nLift\n===="),
        ("a.adoc", "Now\nLift it.", "Now\n// *-next-line\nLift it."),
        ("a.adoc", "|===\n|Wait\n|Lift it.\n|===", "|===\n|Wait\n// *-next-line\n|Lift it.\n|==="),
        ("a.tex", "Now\n  Lift it.", "Now\n  % *-next-line\n  Lift it."),
        ("a.html", "  <p>Lift it.</p>", "  <!-- *-next-line -->\n  <p>Lift it.</p>"),
        ("a.dita", "<p>Now\nLift it.</p>", "<p>Now\n<!-- *-next-line -->\nLift it.</p>"),
        ("a.xml", "<book>\n<para>Lift it.</para>", "<book>\n<!-- *-next-line -->\n<para>Lift it.</para>"),
        ("a.py", "x = 1  # Lift it.", "# *-next-line\nx = 1  # Lift it."),
        ("a.py", 'def f():\n  """Lift it."""', 'def f():\n  # *-next-paragraph\n  """Lift it."""'),
        ("a.c", "/*\n * Now\n * Lift it.\n */", "/*\n * Now\n * *-next-line\n * Lift it.\n */"),
    ],
)
def test_the_inserted_comment_is_in_the_formats_syntax(path, source, expected, line_end):
    source, expected = (f"{text}\n".replace("\n", line_end) for text in (source, expected))
    position, comment = ignore_edit(read(source, format_for(path, comments=True)), source.index("Lift"))
    assert source[:position] + comment + source[position:] == expected.replace("*-", "plainsense-ignore-")


@pytest.mark.parametrize(("path", "source"), [("a.txt", "Lift it."), ("a.rst", "+------+\n| Lift |\n+------+")])
def test_no_comment_is_offered_where_it_would_show_or_break_the_markup(path, source):
    assert ignore_edit(read(source, format_for(path)), source.index("Lift")) is None
