import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainsense.errors import PlainsenseError
from plainsense.lexicon.glossary_files import add_entry, read_glossary

PIG, TRAP = ("pig", "a pipeline cleaner, “smart” or not"), ("trap", "where a pig leaves the line")
TOML = '[[term]]\nterm = "{}"\ndefinition = "{}"\n\n'
OLD_TBX = """<termEntry id="c1"><descrip type="definition">{1}</descrip>
<langSet xml:lang="de"><tig><term>Molch</term></tig></langSet>
<langSet xml:lang="en-GB"><ntig><termGrp><term>{0}</term></termGrp></ntig></langSet></termEntry>
"""
NEW_TBX = """<conceptEntry id="c1"><langSec xml:lang="en">
<descripGrp><basic:definition>{1}</basic:definition></descripGrp>
<termSec><term>{0}</term><min:partOfSpeech>noun</min:partOfSpeech></termSec></langSec>
<langSec xml:lang="fr"><descrip type="definition">un racleur</descrip><termSec><term>racleur</term></termSec></langSec>
</conceptEntry>
"""


def both(form, before="", after=""):
    return before + form.format(*PIG) + form.format(*TRAP) + after


FILES = [
    ("g.toml", both(TOML)),
    ("g.TOML", both('{} = "{}"\n', "[terms]\n")),
    ("g.toml", both('{} = ["{}"]\n')),
    ("g.toml", both('[terms.{}]\nDefinition = """\n{}\n"""\nsource = "ours"\n')),
    ("g.toml", both('  {{ term = "{}", definition = "{}" }},\n', "terms = [\n", "]\n")),
    ("g.csv", both('{},"{}"\n', "term,definition\n")),
    ("g.csv", both('{},"{}"\n')),
    ("g.csv", both("7;{};{};\n;;;\n", "sep=;\nOur glossary;;;\n\nNo.; TERM ;Meaning (short);Owner\n")),
    ("g.csv", both('"{1}\n","{0}"\n', '"Definition","Term"\n')),
    ("g.tsv", both("{}\t{}\n", "Term\tDefinition\n")),
    ("g.txt", both("{}\t{}\n", "Word\tDescription\n")),
    (
        "g.tbx",
        both(
            OLD_TBX,
            '<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">\n<martif><text><body>\n',
            "</body></text></martif>",
        ),
    ),
    ("g.tbx", both(NEW_TBX, '<tbx xmlns="urn:iso:std:iso:30042:ed-2"><!-- <conceptEntry> --><body>', "</body></tbx>")),
]
SAVED = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("cp1252", "\r")]


def saved(tmp_path, name, text, encoding="utf-8", line_end="\n"):
    (path := tmp_path / name).write_bytes(text.replace("\n", line_end).encode(encoding))
    return path


def pairs(entries):
    return [(entry.term, entry.definition) for entry in entries]


@pytest.mark.parametrize(("encoding", "line_end"), SAVED)
@pytest.mark.parametrize(("name", "text"), FILES)
def test_every_form_gives_the_same_entries(tmp_path, name, text, encoding, line_end):
    entries, problems = read_glossary(saved(tmp_path, name, text, encoding, line_end))
    assert (pairs(entries), problems) == ([PIG, TRAP], [])


@pytest.mark.parametrize(
    ("name", "form", "header", "bad", "line"),
    [
        ("g.toml", TOML, "", '[[term]]\nterm = "x"\ndefinition = "open\n', 7),
        ("g.toml", TOML, "", '[[term]]\nterm = "x"\ndefinition = """open\nand more\n', 7),
        ("g.toml", TOML, "", '[[term]\nterm = "x"\ndefinition = "y"\n', 5),
        ("g.toml", TOML, "", '[[term]]\nterm = x\ndefinition = "y"\n', 6),
        ("g.toml", TOML, "", '[[term]]\nterm = "x"\ndefinition = 7\n', 5),
        ("g.toml", TOML, "", '[[term]]\ndefinition = "y"\n', 5),
        ("g.toml", TOML, "", '[[term]]\nterm = "x"\n', 5),
        ("g.toml", '{} = "{}"\n', "", "x = y\n", 2),
        ("g.csv", '{},"{}"\n', "term,definition\n", 'x,"open\n', 3),
        ("g.csv", '{},"{}"\n', "term,definition\n", "x,one, two\n", 3),
        ("g.csv", '{},"{}"\n', "term,definition\n", ",y\n", 3),
        ("g.csv", '{},"{}\n"\n', "term,definition\n", "x\n", 4),
        ("g.tbx", OLD_TBX, "", "<termEntry>\n<term>R&D</term></termEntry>", 5),
        ("g.tbx", OLD_TBX, "", "<termEntry><langSet>", 4),
        ("g.tbx", OLD_TBX, '<!DOCTYPE martif [<!ENTITY a "secret">]>\n', OLD_TBX.format("x", "&a;"), 5),
    ],
)
def test_a_bad_entry_is_reported_at_its_line_and_the_rest_load(tmp_path, name, form, header, bad, line):
    entries, problems = read_glossary(saved(tmp_path, name, header + form.format(*PIG) + bad + form.format(*TRAP)))
    assert pairs(entry for entry in entries if entry.definition) == [PIG, TRAP]
    assert [problem.line for problem in problems] == [line]


def test_optional_fields(tmp_path):
    text = "Term,Part of speech,Definition,Examples,Synonyms\n"
    text += 'Pipeline inspection gauge (PIG),N.,a tool,"A\nB",scraper; go-devil'
    entries, problems = read_glossary(saved(tmp_path, "g.csv", text))
    assert [entry.term for entry in entries] == ["Pipeline inspection gauge", "PIG", "scraper", "go-devil"]
    assert {(entry.pos, entry.examples, entry.line) for entry in entries} == {("n", ("A", "B"), 2)}
    assert problems == []


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.toml", TOML.format(*PIG) + 'exmaples = ["a"]', "did you mean `examples`?"),
        ("g.toml", TOML.format(*PIG) + 'pos = "thing"', "unknown part of speech"),
        ("g.toml", TOML.format(*PIG) + 'term = "trap"', "start each entry with [[term]]"),
        ("g.csv", "Nr,Begriff,Text\n1,Molch,ein Reiniger", "no row names the columns"),
        ("g.tbx", "<html></html>", "no TBX entry in English"),
        ("g.tbx", OLD_TBX.format("x", "") * 9, "no English definition are not used: 9"),
        ("g.xlsx", "", "save the glossary as"),
        ("g.csv", "PK\x03\x04\0\0\0", "is not text"),
    ],
)
def test_a_fault_is_named(tmp_path, name, text, message):
    [problem] = read_glossary(saved(tmp_path, name, text))[1]
    assert message in problem.message


@given(st.data())
def test_any_damage_is_survived(tmp_path_factory, data):
    name, text = data.draw(st.sampled_from(FILES))
    start = data.draw(st.integers(0, len(text)))
    damaged = text[:start] + data.draw(st.text("\"'[]{}<>&=,;.\\\n\t a")) + text[start + data.draw(st.integers(0, 9)) :]
    entries, problems = read_glossary(saved(tmp_path_factory.getbasetemp(), name, damaged))
    assert all(1 <= each.line <= damaged.count("\n") + 1 for each in (*entries, *problems))


@pytest.mark.parametrize(("encoding", "line_end"), SAVED)
@pytest.mark.parametrize(("name", "text"), [each for each in FILES if each[0] != "g.tbx"])
def test_an_added_entry_keeps_the_file_as_it_was_saved(tmp_path, name, text, encoding, line_end):
    path, term = saved(tmp_path, name, text.rstrip("\n"), encoding, line_end), '-é "x", y;'
    before = path.read_bytes()
    line, column = add_entry(path, tmp_path, term, "noun")
    assert path.read_bytes().startswith(before)
    lines = path.read_bytes().decode(encoding).split(line_end)
    assert not set("\r\n\ufeff") & set("".join(lines))
    lines[line] = lines[line][:column] + "new, typed" + lines[line][column:]
    entries, problems = read_glossary(saved(tmp_path, name, "\n".join(lines)))
    assert (pairs(entries), problems) == ([PIG, TRAP, (term, "new, typed")], [])


@pytest.mark.parametrize("name", ["new/g.toml", "g.csv", "g.tsv"])
def test_a_missing_glossary_is_made(tmp_path, name):
    add_entry(tmp_path / name, tmp_path, "pig", "verb")
    assert [entry[:3] for entry in read_glossary(tmp_path / name)[0]] == [("pig", "", "v")]


def test_a_term_that_the_encoding_cannot_hold_changes_nothing(tmp_path):
    path = saved(tmp_path, "g.toml", TOML.format(*PIG), "cp1252")
    with pytest.raises(PlainsenseError, match="UTF-8"):
        add_entry(path, tmp_path, "Ω meter", "noun")
    assert path.read_text("cp1252") == TOML.format(*PIG)
