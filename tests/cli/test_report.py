import re
from pathlib import Path
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from plainsense.engine.results import Finding, Reading
from plainsense_server.drawing import draw

S = "Stop the processes using the console."
SVG = "{http://www.w3.org/2000/svg}"


def test_the_page_is_self_contained_and_keeps_text_as_text(write, run):
    write("<b>&.md", "Stop the `<script>` processes using the console.")
    write("b.md", S)
    write("plainsense.toml", "sensitivity = 'high'")
    assert run("report", ".").exit_code == 0
    page = Path("plainsense-report.html").read_text()
    assert page.count("<svg") == 2
    assert "&lt;b&gt;&amp;.md" in page and "&lt;script&gt;" in page
    assert not re.search(r'<script|<link|src=|url\(|href="[^#]', page)


def test_a_report_is_not_checked_as_a_document(write, run, rows):
    write("a.md", S)
    run("report", ".")
    first = Path("plainsense-report.html").read_text()
    assert run("report", ".").exit_code == 0
    assert Path("plainsense-report.html").read_text() == first == run("report", "a.md", "-o", "-").stdout
    assert len(rows("check", ".")) == 1


def test_neither_a_document_nor_the_target_of_a_link_is_overwritten(write, run, tmp_path_factory):
    document, outside = write("a.html", f"<p>{S}"), tmp_path_factory.mktemp("outside") / "page"
    Path("plainsense-report.html").symlink_to(outside)
    assert run("report", "a.html", "-o", "a.html").exit_code == run("report", "a.html").exit_code == 2
    assert document.read_text() == f"<p>{S}" and not outside.exists()


def test_an_unreadable_file_is_named_on_the_page(write, run):
    write("a.md", S)
    result = run("report", "a.md", "gone.md", "-o", "-")
    assert result.exit_code == 2 and "Not checked: gone.md" in result.stdout


@given(st.lists(st.text('aW<&"\x01電\u0301', min_size=1, max_size=60), min_size=3, max_size=60), st.data())
def test_any_sentence_is_drawn_inside_its_frame(words, data):
    sentence = " ".join(words)
    spans = [found.span() for found in re.finditer("[^ ]+", sentence)]
    phrase, *heads = data.draw(st.lists(st.sampled_from(spans), min_size=3, max_size=3, unique=True))
    readings = tuple(Reading("<a>", 0.5, None, head, None, head) for head in heads)
    svg = ElementTree.fromstring(draw(Finding(0, 1, 1, 1, "", "", readings, "hint", 1, 0.5, sentence, phrase, phrase)))
    _, _, width, height = map(float, svg.get("viewBox").split())
    texts = svg.findall(f"{SVG}text")
    assert all(float(each.get("x")) + float(each.get("textLength")) <= width for each in texts)
    assert all(0 < float(each.get("y")) < height for each in texts)
    for arc in svg.findall(f"{SVG}g"):
        [head] = [each for each in texts if each.get("class") == arc.get("class")]
        tip = float(arc[2].get("d")[1:].split()[0])
        assert -0.2 <= tip - float(head.get("x")) <= float(head.get("textLength")) + 5
    assert len(svg.findall(f"{SVG}g")) == 2
