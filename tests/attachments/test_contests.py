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
    "marked",
    [
        "Replace the [old *belts and old *pulleys].",
        "Check the [voltage *sensors and temperature *sensors].",
        "Check the *size of the *file [and the date of the file].",
    ],
)
def test_what_is_said_on_both_sides_is_in_no_doubt(marked):
    assert contest_in(marked) is None


@pytest.mark.parametrize(
    "marked",
    [
        "Check both the *size of the *file [and the date].",
        "Inspect the *seal (on the *pump) [that is leaking].",
        "Look for a *list of *options [and for some examples].",
        "Inspect the *seals on the *pump [that are worn].",
        "*Select the disk (the disk that you want to *check [from the list]).",
    ],
)
def test_heads_that_the_wording_rules_out_do_not_compete(marked):
    contest, offsets = contest_in(marked), unmark(marked)[2]
    heads = {contest.parse.sentence.spans[option.head].start for option in contest.options} if contest else set()
    assert heads != set(offsets) or contest.form not in ("phrase", "joined")


def test_a_phrase_after_a_list_goes_with_all_of_it_or_with_its_last_member():
    contest = contest_in("Delete the *files and *folders [that are empty].")
    assert contest.form == "after"
    assert [option.meaning for option in contest.options] == [
        "“that are empty” goes with “the files” too",
        "“that are empty” goes only with “folders”",
    ]


def test_mixed_conjunctions_ask_what_the_last_member_is_joined_to():
    contest = contest_in("Pack [a *fuse and a *cable or an adapter].")
    assert contest.form == "joined"
    assert [option.meaning for option in contest.options] == ["“a fuse … or an adapter”", "“a cable or an adapter”"]
