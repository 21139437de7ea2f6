"""Rewrites of a doubt about "and" or "or", whatever the encoder believes of each reading."""

import pytest

from doubts import contest_in
from plainsense.attachments.rewrites import joined, scope
from plainsense.attachments.rewrites.series import series_of
from plainsense.attachments.rewrites.wording import spell, text_of
from plainsense.engine.parsing import shared_parser
from plainsense.syntax.sentences import Sentence


def proposals(marked):
    """For the earlier head and for the later one, the best worded first."""
    contest = contest_in(marked)
    heads = [option.head for option in contest.options]
    found = []
    for head, rival in (heads, heads[::-1]):
        own = joined.candidates(contest, head, rival) if contest.form == "joined" else scope.candidates(contest, head)
        found.append([text_of(words)[0] for each in own if (words := spell(contest.parse, each.changes))])
    return found


WORDINGS = {
    "each thing gets its article": (
        "Close the [active *window or *dialog].",
        "Close the active window or the active dialog.",
    ),
    "an outer adjective is repeated too": (
        "Remove the large [rusty *bolts and *nuts].",
        "Remove the large rusty bolts and large rusty nuts.",
    ),
    "an outer adjective moves with its noun": (
        "Remove the large [rusty *bolts and *nuts].",
        "Remove the nuts and the large rusty bolts.",
    ),
    "a lead that cannot be repeated stays": (
        "The kit contains no [spare *belts or *pulleys].",
        "The kit contains no pulleys or spare belts.",
    ),
    "a list": (
        "It deletes [temporary *tables, views, and *triggers].",
        "It deletes views, triggers, and temporary tables.",
    ),
    "a negation takes its auxiliary": (
        "These tools do [not *trim spaces or *ignore lines].",
        "These tools do not trim spaces and do not ignore lines.",
    ),
    "a long phrase is not said twice": (
        "It accepts [*files or *folders created by the new version of the editor].",
        "It accepts files or folders, in either case created by the new version of the editor.",
    ),
    "those picks out the last member": (
        "Send the report to [*managers and *users who have an account].",
        "Send the report to managers, and to those users who have an account.",
    ),
    "a shared adjective is kept": (
        "Remove [temporary *files and *directories that are empty].",
        "Remove temporary files that are empty and temporary directories that are empty.",
    ),
    "a subject is set off by commas": (
        "[*Speakers and *headphones that have a plug] are supported.",
        "Headphones that have a plug, and speakers, are supported.",
    ),
    "an auxiliary is repeated": (
        "The file must be [*copied and *stored by the administrator].",
        "The file must be copied, and must be stored by the administrator.",
    ),
    "a shared noun is put out of reach": (
        "The result depends on [*hardware and *kernel options].",
        "The result depends on kernel options and on hardware.",
    ),
    "a verb is repeated": (
        "The tool prints a *list of *errors [and a summary].",
        "The tool prints a list of errors and prints a summary.",
    ),
    "as well as": (
        "The tool prints a *list of *errors [as well as warnings].",
        "The tool prints a list of errors as well as of warnings.",
    ),
}


@pytest.mark.parametrize(("marked", "wording"), WORDINGS.values(), ids=WORDINGS)
def test_a_wording_is_proposed(marked, wording):
    earlier, later = proposals(marked)
    assert (wording in earlier) != (wording in later)


FAULTS = {
    "preposition that the noun does not take": ("Enter [a *name or a *path to the library].", "name to"),
    "between split": ("Choose between [*files and *folders that are empty].", "and between"),
    "longer list cut": ("Select a built-in or [custom *theme and *font].", "or font"),
    "list that goes on": ("Reset all [marked *lines and *pins], vias and pads.", "marked lines, vias"),
    "number moved": ("It accepts [two *fields or *expressions].", "expressions or two"),
    "article before a plural": ("Choose a [*numbering and *paper formats].", "a paper formats"),
    "comparative stacked": ("They need [longer *cables and weaker *springs].", "longer weaker"),
    "defining phrase made an aside": ("Use the *icons in the *window [or the menu of the editor].", "("),
    "either before no": ("Avoid plans that offer no *chance of *success [or other results].", "either no"),
    "degree word left behind": ("It shows the most [recently used *address and *command].", "most command"),
    "own without its owner": ("Write your [own *functions and *methods].", "and own"),
    "half of a sum": ("Print the *sum of the *price [and the tax].", "both the sum"),
}


@pytest.mark.parametrize(("marked", "fault"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_not_proposed(marked, fault):
    assert [each for own in proposals(marked) for each in own if fault in each] == []


def test_a_series_knows_its_parts():
    parse = shared_parser().parse(Sentence.of("Look for all the old belts, chains, and pulleys."))
    series = series_of(parse, parse.words.index("belts"), parse.words.index("and"), parse.words.index("pulleys"))
    parts = [parse.text(part[0], part[-1]) for part in (series.preposition, series.lead, *series.members)]
    assert parts == ["for", "all the", "old belts", "chains", "pulleys"]
