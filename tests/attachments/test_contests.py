import pytest

from doubts import contest_in
from training.flag_labels import unmark


@pytest.mark.parametrize(
    ("marked", "form", "meanings"),
    [
        (
            "*Remove the *cover [with the red screws].",
            "phrase",
            ["“Remove … with the red screws”", "“the cover with the red screws”"],
        ),
        (
            "Name the *version of the *policy [with which the package complies].",
            "phrase",
            ["“the version … with which the package complies”", "“the policy with which the package complies”"],
        ),
        (
            "See the manual for a *list of *options [and some examples].",
            "joined",
            ["“a list … and some examples”", "“options and some examples”"],
        ),
        (
            "Replace the [old *belts and *pulleys].",
            "before",
            ["“old” goes only with “belts”", "“old” goes with “pulleys” too"],
        ),
        (
            "Delete [the *files and *folders that are empty].",
            "after",
            ["“that are empty” goes with “the files” too", "“that are empty” goes only with “folders”"],
        ),
        (
            "Check the [*voltage and temperature *sensors].",
            "shared",
            ["“sensors” goes with “voltage” too", "“sensors” goes only with “temperature”"],
        ),
    ],
)
def test_a_doubt_is_put_in_the_sentences_own_words(marked, form, meanings):
    contest = contest_in(marked)
    assert (contest.form, [option.meaning for option in contest.options]) == (form, meanings)
    assert contest.parse.sentence.extent(contest.site.first, contest.site.last) == unmark(marked)[1]


@pytest.mark.parametrize(
    "marked", ["Replace the [old *belts and old *pulleys].", "Check the [voltage *sensors and temperature *sensors]."]
)
def test_what_is_said_on_both_sides_is_in_no_doubt(marked):
    assert contest_in(marked) is None


def test_a_word_in_closed_parentheses_is_no_head():
    contest = contest_in("Inspect the *seal (on the *pump) [that is leaking].")
    assert "pump" not in [contest.parse.words[option.head] for option in contest.options]
