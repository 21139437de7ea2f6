"""The glossary's terms in real sentences."""

import pytest

import plainsense
from plainsense.engine.deciding import sense_draft
from plainsense.engine.document import Document
from plainsense.engine.project import Project
from plainsense.markup import FORMATS

CLEANER, INGOT = "a device that cleans a pipeline", "a block of cast iron"


def define(root, *rows):
    (root / "plainsense.toml").write_text('glossaries = ["g.csv"]')
    (root / "g.csv").write_text("\n".join(["term;definition;pos;id", *rows]), encoding="utf-8")


def senses(root, text):
    [sentence] = plainsense.analyze(text, path=root / "a.md").sentences
    return [(token.text, token.sense) for token in sentence.tokens if token.sense]


@pytest.mark.parametrize(
    ("row", "text", "expected"),
    [
        ("pig;a cleaner", "Insert the pig.", "pig"),
        ("Pig;a cleaner", "Pigs are inserted here.", "Pigs"),
        ("pig:;a cleaner", "Insert the pig.", "pig"),
        ("Bézier curve;a spline", "Draw two Be\u0301zier curves.", "Be\u0301zier curves"),
        ("pig;to clean", "We pigged the line.", "pigged"),
        ("flash;write firmware", "We have flashed the board.", "flashed"),
        ("frobnicator;a tool", "Clean both frobnicators.", "frobnicators"),
        ("debounce;to steady", "The driver is debouncing the switch.", "debouncing"),
        ("matrix;a grid", "Print both matrices.", "matrices"),
        ("build;a result", "Build the program.", ""),
        ("bearing;a part", "The wall is bearing the load.", ""),
        ("check valve;a part", "Replace the check valves.", "check valves"),
        ("check valve;a part", "Replace the check-valve.", "check-valve"),
        ("check valve;a part", "Check valves for leaks.", ""),
        ("O-ring;a seal", "Replace the O ring and the o-rings.", "O ring o-rings"),
        ("bill of materials;a list", "Print the bills of materials.", "bills of materials"),
        ("spin up;to start", "Spin the server up.", "Spin up"),
        ("CAN;a bus", "You can use CAN.", "CAN"),
        ("LED;a lamp", "The cable led to two LEDs.", "LEDs"),
        ("I/O;input and output", "The I/O is slow.", "I/O"),
        ("Node.js;a runtime", "Install Node.js first.", "Node.js"),
        ("max_speed;a setting", "Set max_speed to the max speed.", "max_speed"),
        ("--force;an option", "Use --force to force it.", "--force"),
        ("C++;a language", "Write it in C++.", "C++"),
        ("pcctl;a program", "Run `pcctl` now.", "pcctl"),
        ("git rebase;a command", "Run `git rebase` now.", "git rebase"),
        ("path;a route", "Set `path` now.", ""),
        ("pig;", "Insert the pig.", ""),
    ],
)
def test_a_term_is_found_in_each_of_its_forms(tmp_path, row, text, expected):
    define(tmp_path, row)
    assert " ".join(word for word, sense in senses(tmp_path, text) if sense.id.startswith("glossary:")) == expected


def test_the_longest_term_and_the_part_of_speech_decide(tmp_path):
    define(tmp_path, "pig;a cleaner", "pig;clean;verb", "pig trap;a receiver")
    found = [
        (word, sense.gloss) for word, sense in senses(tmp_path, "We pigged the line from the pig trap with a pig.")
    ]
    assert [each for each in found if each[0] != "line"] == [
        ("pigged", "clean"),
        ("pig", "a receiver"),
        ("trap", "a receiver"),
        ("pig", "a cleaner"),
    ]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ([f"pig;{CLEANER}", f"pig;{INGOT}"], [f"pig;{INGOT}", "pig;a sow", f"pig;{CLEANER}"], INGOT),
        ([f"pig;{CLEANER}", f"pig;{INGOT}"], ["pig;an iron casting", "pig;a pipeline cleaner"], "an iron casting"),
        ([f"pig;{CLEANER};;1", f"pig;{INGOT};;2"], ["pig;an ingot;;2", "pig;a block;;1"], "an ingot"),
        ([f"pig;{CLEANER}", f"pig;{INGOT}"], [f"pig;{CLEANER}", "pig;a sow"], None),
    ],
)
def test_a_decision_follows_its_sense_through_edits(tmp_path, before, after, expected):
    define(tmp_path, *before)
    project = Project(tmp_path, annotator="writer")

    def choice(project):
        document = Document.of_text(project, "Insert the pig.", FORMATS["text"], "a.txt")
        parse = document.parse(place := document.places[0])
        return place.sentence, document.sense(place, parse, document.words(parse)[-1])

    sentence, first = choice(project)
    ingot = project.glossary.senses("pig", "n")[1]
    project.record([sense_draft("a.txt", sentence, first.word, ingot, None, "quick-fix")])
    define(tmp_path, *after)
    project.refresh()
    for _, now in (choice(project), choice(Project(tmp_path))):
        assert (now.senses[0][0].gloss if now.reason.source == "decision" else None) == expected
