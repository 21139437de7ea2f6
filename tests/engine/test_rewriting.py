import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doubts import contest_in
from plainsense.attachments.contests import phrase_contest
from plainsense.attachments.flags import flag_of
from plainsense.attachments.reader_model import Suspect
from plainsense.attachments.rewrites.candidate import Bond, Candidate, insert
from plainsense.attachments.sites import site_at
from plainsense.engine import rewriting
from plainsense.engine.document import Document
from plainsense.engine.project import Project
from plainsense.markup import FORMATS

COVER = "*Remove the *cover [with the red screws]."
AS_TOOL, AS_PART = "Use the red screws to remove the cover.", "Remove the cover that has the red screws."


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("project"), annotator="writer")


def offered(project, source, format="markdown", marked=COVER):
    """The rewrites of the last sentence, in the order of their heads."""
    document = Document.of_text(project, source, FORMATS[format], "pump.md")
    place = document.places[-1]
    flag = flag_of(Suspect(contest_in(marked, place.sentence), 1, 1), project.knowledge)
    found = zip(flag.readings, rewriting.rewrites(document, place, flag), strict=True)
    return [rewrite for _, rewrite in sorted(found)]


def applied(source, rewrite):
    return rewrite and source[: rewrite.start] + rewrite.text + source[rewrite.end :]


def edited(project, source, *others):
    return [applied(source, rewrite) for rewrite in offered(project, source, *others)]


def test_both_readings_get_a_rewrite(project):
    assert [each.sentence for each in offered(project, "Remove the cover with the red screws.")] == [AS_TOOL, AS_PART]


@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [
        (
            "markdown",
            "Remove the **cover** with the [red screws](a.md).",
            "Use the [red screws](a.md) to remove the **cover**.",
        ),
        ("markdown", "*Remove the cover with the red screws.*", "*Use the red screws to remove the cover.*"),
        ("markdown", "**Remove** the cover with the red screws.", "Use the red screws to **remove** the cover."),
        ("markdown", "Remove the *cover with the red* screws.", None),
        (
            "markdown",
            "Wait. Remove the cover with the red\xa0screws.",
            "Wait. Use the red\xa0screws to remove the cover.",
        ),
        (
            "markdown",
            "> Remove the cover\r\n> with the red screws.\r\n",
            "> Use the red screws\r\n> to remove the cover.\r\n",
        ),
        (
            "markdown",
            "- Remove the\n  cover with the\n  red screws.",
            "- Use the red\n  screws to remove\n  the cover.",
        ),
        (
            "markdown",
            "!!! warning\n\n    Remove the cover with the red screws.",
            "!!! warning\n\n    Use the red screws to remove the cover.",
        ),
        (
            "rst",
            "Remove :ref:`the cover <lid>` with the red screws.",
            "Use the red screws to remove :ref:`the cover <lid>`.",
        ),
        ("rst", "Remove the cover with the red screws.\n=====================================\n", None),
        (
            "html",
            "<p>Remove the cover with the <b>red</b>&nbsp;screws.</p>",
            "<p>Use the <b>red</b>&nbsp;screws to remove the cover.</p>",
        ),
        ("latex", "Remove the cover with the \\emph{red}~screws.", "Use the \\emph{red}~screws to remove the cover."),
        ("asciidoc", "Remove the cover with the _red screws_.", "Use the _red screws_ to remove the cover."),
    ],
)
def test_markup_and_layout_are_kept(project, format, source, expected):
    assert edited(project, source, format)[0] == expected


def test_a_repeated_word_does_not_repeat_half_of_its_markup(project):
    marked = "Replace the [old *belts and *pulleys]."
    assert edited(project, "Replace the **old belts** and pulleys.", "markdown", marked) == [
        "Replace the pulleys and the **old belts**.",
        "Replace the **old belts** and old pulleys.",
    ]


def test_the_record_belongs_to_the_new_sentence(project):
    source = "Remove the `J4` cover with the red screws."
    for rewrite, head in zip(
        offered(project, source, "markdown", "*Remove the J4 *cover [with the red screws]."),
        ("remove", "cover"),
        strict=True,
    ):
        [place] = Document.of_text(project, applied(source, rewrite), FORMATS["markdown"]).places
        draft = rewrite.draft
        assert draft.as_sentence() == place.sentence
        assert (draft.origin, draft.document, draft.sentence[slice(*draft.answer.head)]) == ("rewrite", "pump.md", head)
        assert (draft.construction.link, draft.construction.head.partition(".")[0]) == ("with", head)


def test_a_split_is_recorded_on_the_sentence_that_holds_the_phrase(project):
    marked = "The driver reads a *file from the *server, [which is often slow]."
    rewrite = offered(project, re.sub(r"[][*]", "", marked), "text", marked)[0]
    assert rewrite.draft.sentence == "This file is often slow."


def test_a_candidate_that_says_something_else_is_not_offered(project, monkeypatch):
    def mistaken(contest, head):
        yield Candidate([insert(3, "that is")], [Bond(contest.site.dependent, head)])

    monkeypatch.setattr(rewriting, "candidates", mistaken)
    assert offered(project, "Remove the cover with the red screws.")[0] is None


def test_a_candidate_that_is_flagged_again_is_not_offered(project, monkeypatch):
    def doubting(parse):
        if "has" not in parse.words:
            return []
        return [Suspect(phrase_contest(parse, site_at(parse, parse.words.index("has")), (0, 2)), 1, 1)]

    monkeypatch.setattr(rewriting, "suspects", doubting)
    sentences = [each and each.sentence for each in offered(project, "Remove the cover with the red screws.")]
    assert sentences[0] == AS_TOOL
    assert sentences[1] != AS_PART


@given(
    gaps=st.lists(st.sampled_from([" ", " ", "\xa0", "\n  "]), min_size=6, max_size=6),
    marks=st.lists(st.sampled_from(["{}", "{}", "*{}*", "**{}**", "[{}](a.md)"]), min_size=7, max_size=7),
    line_end=st.sampled_from(["\n", "\r\n"]),
    before=st.sampled_from(["", "⚠️ 👩‍🔧 Wait. ", "Wait.\n  "]),
)
def test_an_edit_reads_as_its_sentence_and_loses_no_markup(project, gaps, marks, line_end, before):
    words = [
        mark.format(word) for mark, word in zip(marks, "Remove the cover with the red screws".split(), strict=True)
    ]
    sentence = "".join(word + gap for word, gap in zip(words, [*gaps, "."], strict=True))
    source = f"# Pump\n\n- {before}{sentence}\n".replace("\n", line_end)
    rewrites = offered(project, source)
    assert marks[3] != "{}" or all(rewrites)
    for rewrite in filter(None, rewrites):
        result = applied(source, rewrite)
        assert Document.of_text(project, result, FORMATS["markdown"]).places[-1].sentence.text == rewrite.sentence
        assert all(result.count(mark) >= source.count(mark) for mark in ("*", "](a.md)"))
        assert result.count(line_end + "  ") + 1 >= source.count(line_end + "  ")
        assert result.count("\n") == result.count(line_end) <= source.count("\n")


def test_a_rewrite_that_the_reader_would_cut_in_two_is_not_offered(project, monkeypatch):
    monkeypatch.setattr(rewriting, "candidates", lambda contest, head: [Candidate([insert(7, "etc. Now")], [])][:head])
    assert offered(project, "Remove the cover with the red screws.") == [None, None]
