"""Each case names a doubt by the word that opens it and its two heads, so none depends on what the encoder flags."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doubts import contest_in
from plainsense.attachments.reader_model import contest_at
from plainsense.attachments.rewrites import candidates
from plainsense.attachments.rewrites.wording import spell, text_of
from plainsense.engine.parsing import shared_parser
from plainsense.syntax.sentences import Sentence


def proposed(marked):
    contest = contest_in(marked)
    spelt = [[spell(contest.parse, each.changes) for each in candidates(contest, head)] for head, _ in contest.options]
    return [next((text_of(words)[0] for words in own if words), None) for own in spelt]


@pytest.mark.parametrize(
    ("marked", "earlier", "later"),
    [
        (
            "*Delete the *account [with the administrator key].",
            "Use the administrator key to delete the account.",
            "Delete the account that has the administrator key.",
        ),
        (
            "*Stop the *processes [using the console].",
            "Stop the processes by using the console.",
            "Stop the processes that use the console.",
        ),
        (
            "*Disable the *option [to save memory].",
            "Disable the option in order to save memory.",
            "Disable the option that saves memory.",
        ),
        (
            "*Restart the *servers [in the second rack].",
            "In the second rack, restart the servers.",
            "Restart the servers that are in the second rack.",
        ),
        (
            "Inspect the *seal on the *pump [that is leaking].",
            "Inspect the leaking seal on the pump.",
            "Inspect the seal on the leaking pump.",
        ),
        (
            "Select the *field in the *table [that holds the address].",
            "In the table, select the field that holds the address.",
            "In the table that holds the address, select the field.",
        ),
        (
            "The driver reads a *file from the *server, [which is often slow].",
            "The driver reads a file from the server. This file is often slow.",
            "The driver reads a file from the server. The server is often slow.",
        ),
        (
            "*Copy the entries that you want to *export [to the archive].",
            "Copy to the archive the entries that you want to export.",
            None,
        ),
        (
            "Pack [a *fuse or a *cable and an adapter].",
            "Pack either a fuse or a cable, and an adapter.",
            "Pack either a fuse, or a cable and an adapter.",
        ),
        (
            "It ignores the *requests from the *servers [that are not listed].",
            "It ignores the requests (from the servers) that are not listed.",
            "It ignores the requests from those servers that are not listed.",
        ),
        (
            "You can *see the menu when you *start the computer [by pressing a key].",
            "By pressing a key, you can see the menu when you start the computer.",
            "When you start the computer by pressing a key, you can see the menu.",
        ),
        (
            "Compare the *bits of the *code [that you received].",
            "Compare the code's bits that you received.",
            "Compare the bits of the code, specifically the code that you received.",
        ),
        (
            "Replace the *seal on the *pump [that leaks oil].",
            "Replace the seal that is on the pump and that leaks oil.",
            "Replace the seal on the pump, specifically the pump that leaks oil.",
        ),
        (
            "Read the *names of the *file [stored on the disk].",
            "Read the names of the file that are stored on the disk.",
            "Read the names of the file that is stored on the disk.",
        ),
        (
            "Go to the *cell at the start of the *row, [which you can highlight].",
            "Go to the cell at the start of the row, a cell that you can highlight.",
            "Go to the cell at the start of the row, a row that you can highlight.",
        ),
        (
            "Print a *list of the *users ([stored in the database]).",
            "Print a list of the users (this list is stored in the database).",
            "Print a list of the users (the users are stored in the database).",
        ),
        (
            "The proxy *answers a *request [with a status code].",
            "The proxy answers a request, doing so with a status code.",
            "The proxy answers a request that has a status code.",
        ),
        (
            "Install a *package or the *archive, [which you can download].",
            "Install a package or the archive, the former of which you can download.",
            "Install a package or the archive, the latter of which you can download.",
        ),
        (
            "*Choose a *profile [based on the size of the disk].",
            "Choose a profile on the basis of the size of the disk.",
            "Choose a profile that is based on the size of the disk.",
        ),
        (
            "Replace the [old *belts and *pulleys].",
            "Replace the pulleys and the old belts.",
            "Replace the old belts and old pulleys.",
        ),
        (
            "Give an [absolute *path or *name].",
            "Give a name or an absolute path.",
            "Give an absolute path or an absolute name.",
        ),
        (
            "Delete [the *files and *folders that are empty].",
            "Delete the files that are empty and the folders that are empty.",
            "Delete the folders that are empty, and the files.",
        ),
        (
            "Check the [*voltage and *temperature sensors].",
            "Check the voltage sensors and temperature sensors.",
            "Check the temperature sensors and the voltage.",
        ),
        (
            "*Type the name and *press Enter [or click Rename].",
            "Either type the name and press Enter, or click Rename.",
            "Type the name and either press Enter or click Rename.",
        ),
        (
            "See the manual for a *list of *options [and some examples].",
            "See the manual for a list of options and for some examples.",
            "See the manual for a list of options and of some examples.",
        ),
    ],
)
def test_each_reading_is_reworded(marked, earlier, later):
    assert proposed(marked) == [earlier, later]


def every_proposal(contest):
    spelt = (spell(contest.parse, each.changes) for head, _ in contest.options for each in candidates(contest, head))
    return [text_of(words)[0] for words in spelt if words]


FAULTS = {
    "complement swallowed": ("This causes the *size of the *memory [that holds the pattern to be shown].", "shown)"),
    "far noun renamed": ("Check the *box next to each *layer [that you need].", "(the box"),
    "name narrowed down": ("*Pass the string to *Apache [using the new option].", "Apache that"),
    "comment made a definition": ("The *status of the page is an *error [which means not found].", "(an error"),
    "defining clause split off": ("Build a *version of *Apache [that can write a report].", ". Apache"),
    "one thing separated": ("Show an *offset and a *length, [separated by a comma].", "is separated"),
    "dangling participle": ("The options are *available for *devices [using a serial bus].", "Using"),
    "fronted over two clauses": ("Old drivers *treat them as *fences [with no flags], and new drivers fail.", "With"),
    "place taken from its verb": ("The tool will *put the *notes [after the last paragraph].", "After"),
    "complement made a purpose": ("Set the bit to *enable the *trigger [to fire on a match].", "in order"),
    "order that matters": ("They *test the *values [using signed and unsigned comparison respectively].", " "),
    "series broken": ("It is an *attack on the *server, [which fails], or which stops the server.", " "),
    "phrase left by its lead-in": ("*Set the locale for *numbers, for example [with the format option].", "example."),
    "verb that disagrees": ("You can *create a script that *starts the server [and exports the data].", "you exports"),
    "list broken": ("It comes with a *body, a status *code [and a type].", "and with"),
    "both after such as": ("It sets *styles for blocks such as *paragraphs [and quotes].", "both such"),
    "joint subject split": ("A *grasp of the *problem [and a plan] are the basis.", "Both"),
    "quantifier left bare": ("It reads [numerous *markup and text *formats].", "and numerous markup."),
    "other moved last": ("It needs [other *tools and *paint].", "paint and other"),
    "object lost": ("You can [*copy or *move the readings into a report].", "copy into"),
    "comparison cut": ("It uses the [same *logic and *tables] as the server.", "the tables as"),
    "term split": ("Record the *time of *day [and the offset].", "both day"),
    "condition made an aside": ("You can *verify if that is the *case [on the web page].", "(if"),
    "amount repeated": ("Change [the step *size or the *number of vertices].", "size of vertices"),
    "next phrase changes hands": ("Check [the *aim and the *spread of fire] over the target.", "aim over"),
    "member swallowed": ("Then [*searches or *routines that ran on old servers] will fail.", "servers or searches"),
    "amount split": ("It has a number of [*options and *items that are not supported].", "and of"),
    "colon moved": ("Align the squad, [the *file or *files having been set: 1].", ": 1 or"),
    "adjective cut off": ("It runs [custom *readers and *writers written in Lua].", "Lua and writers"),
    "noun shared with an adjective": (
        "Review the list of each [*license and *intellectual property].",
        "license property",
    ),
    "name cut at its end": ("Read the [debug *control and status *register] dcsr.", "and the status"),
    "second infinitive stranded": ("Use *braces to mark *lines, [and quotes] to mark strings.", "both"),
    "clause cut in two": ("It is a *case where you have *data [that should be correct], but is not.", "), but"),
    "those for either noun": ("Give a *file with names of *journals [that should be used].", "(those"),
    "mass noun left bare": ("*Information on *displays ([which is used in printers]).", "(information"),
    "plural verb after an article": ("You can *name an external *glossary [using the field].", "that use "),
    "condition as an arrangement": (
        "Raise an *error if the key is *empty, [which causes a retry].",
        "arrangement",
    ),
    "purpose of an object": ("You can *limit the number of *rows [to return].", "in order"),
    "means of a state": ("There *are default *sounds [using the system theme].", "by using"),
    "summary without its verb first": ("*Displays the date that you *enter [in the text box].", "In the text box,"),
    "condition changes subject": ("The tool *formats the record to *merge the stack, [if present].", "If present"),
    "parallel broken": ("We *tested Access on Windows and *SQLite [on Linux].", "On Linux"),
    "manner fronted": ("*Compute the cosine of each *element [in degrees].", "In degrees"),
    "name as a possession": ("You can *secure your *messages [with GnuPG].", "have GnuPG"),
    "act narrowed down": ("The file must be *opened for *reading [using fopen].", "reading that"),
    "word with two faces": ("Drop the *column of an *index [that is used].", "used index"),
    "quantifier left untrue": ("*Delete any files that you *created [in the first step].", "files ("),
    "defining clause made an aside": ("It *warns of projects that were not *updated [for this change].", "(that"),
    "shared phrase cut off": ("It allows [manual *allocation and *control] of the buffer.", "and allows"),
    "idiom taken apart": ("It helps to *find problems and *bugs [in particular].", " "),
    "stutter": ("This helps when *importing *patches, [where you want only some files].", "patches, patches"),
    "owner that disagrees": ("*Show all nodes in the *system [with their bandwidth].", "has their"),
    "clause pulled to a subject": (
        "A small *advantage goes to the *team [which can start earlier].",
        "advantage which",
    ),
}


@pytest.mark.parametrize(("marked", "fault"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_not_proposed(marked, fault):
    assert [each for each in every_proposal(contest_in(marked)) if fault in each] == []


def test_a_reading_that_the_encoder_does_not_believe_gets_none():
    contest = contest_in("*Stop the *processes [using the console].")
    encoding, (verb, noun) = contest.parse.encoding, (option.head for option in contest.options)
    encoding["pointers"][contest.site.anchor, 1, noun] = 50
    encoding["arcs"][contest.site.dependent, 1:][[verb, noun]] = 1, 0
    assert every_proposal(contest)
    assert not list(candidates(contest, noun))


def test_a_phrase_that_completes_its_verb_is_not_taken_for_a_tool():
    found = every_proposal(contest_in("*Replace the old and noisy *fan [with the spare motor]."))
    assert found
    assert not any(each.startswith(("Use", "With")) for each in found)


def test_other_things_do_not_come_first():
    narrow = proposed("Look for [*screws and other *parts that are loose].")[1]
    assert narrow == "Look for screws, and for other parts that are loose."


WORDS = 'Remove the old cover , and or ( ) " with using to that is which screws not , . when it holds of `'.split()


@given(st.lists(st.sampled_from(WORDS), min_size=4, max_size=14))
def test_any_string_of_words_is_reworded_or_left_alone(words):
    parse = shared_parser().parse(Sentence.of(" ".join(words)))
    for contest in filter(None, (contest_at(parse, at) for at in range(len(parse.words)))):
        for changes, _ in (each for head, _ in contest.options for each in candidates(contest, head)):
            if spelt := spell(parse, changes):
                text, places = text_of(spelt)
                assert [text[start:end] for start, end in places] == [word.text for word in spelt]
                kept = {word.token for word in spelt}
                assert all(at in kept for at, word in enumerate(parse.lower) if word in ("cover", "screws", "remove"))
