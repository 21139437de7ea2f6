import pytest

from plainsense.engine.deciding import sense_draft
from plainsense.engine.document import Document
from plainsense.engine.project import Project
from plainsense.lexicon import dictionary
from plainsense.markup import FORMATS
from plainsense.senses.corrections import ENOUGH
from plainsense.senses.describing import describe_word
from plainsense.senses.ranking import merged
from plainsense.senses.vectors import sense_chances
from plainsense.senses.words import Word
from plainsense.syntax.sentences import Sentence

SOFTWARE, CIRCUIT, PERSON, CLUB = "driver.n.a", "driver.n.b", "driver.n.e", "driver%1:06:00::"
PRINTER_MANUAL = (
    "Connect the printer to the computer with the USB cable. Install the software from the disc, and restart the"
    " computer. Load paper in the tray, and print a test page."
)
VEHICLE_MANUAL = (
    "Park the vehicle on level ground and apply the parking brake. Fasten the seat belt before you start the engine."
    " Never leave passengers in the vehicle."
)
CIRCUIT_NOTES = (
    "The circuit runs from a 24 V supply. The transistor switches the current through the motor coil, and a resistor"
    " limits the voltage at the gate."
)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path, annotator="first")


def choice(project, text, lemma="driver"):
    """Of the word in the last sentence."""
    document = Document.of_text(project, text, FORMATS["text"])
    place = document.places[-1]
    parse = document.parse(place)
    word = next((word for word in document.words(parse) if word.lemma == lemma), None)
    return word and document.sense(place, parse, word)


def best(project, text, lemma="driver"):
    return choice(project, text, lemma).senses[0][0].id


def correct(project, text, id):
    before = choice(project, text)
    sentence = Document.of_text(project, text, FORMATS["text"]).places[-1].sentence
    draft = sense_draft(None, sentence, before.word, id and dictionary.sense(id), before.senses[0][0], "quick-fix")
    return project.record([draft])


def define(project, *rows):
    (project.root / "plainsense.toml").write_text('glossaries = ["g.csv"]')
    (project.root / "g.csv").write_text("\n".join(["term;definition;pos", *rows]))
    project.refresh()


@pytest.mark.parametrize(
    ("text", "id"), [(PRINTER_MANUAL, SOFTWARE), (VEHICLE_MANUAL, PERSON), (CIRCUIT_NOTES, CIRCUIT)]
)
def test_the_document_decides(project, text, id):
    assert best(project, f"{text} Check the driver.") == id


def test_ordinary_prose_keeps_ordinary_senses(project):
    text = "She thought of her mother and wept. The children walked home along the narrow path through the woods."
    assert choice(project, text, "path").senses[0][0].wordnet.startswith("path%1:")


def test_alike_senses_are_shown_as_one():
    follower, leader = map(dictionary.sense, next(iter(dictionary.alike().items())))
    other = dictionary.sense(CLUB)
    ranked = merged([leader, follower, other], {leader.id: 0.25, follower.id: 0.35, other.id: 0.4})
    assert ranked == [(follower, 0.6), (other, 0.4)]


def test_a_word_in_lower_case_is_not_a_name(project):
    parse = project.parser.parse(Sentence.of("Bush won the election against a bush."))
    for token, may_be_name in ((0, True), (6, False)):
        offered = sense_chances(parse, Word((token,), "bush", "n"))
        assert any(sense.is_name for sense, _ in offered) == may_be_name
    assert choice(project, "Restart each nixon on the server.", "nixon") is None


def test_a_correction_carries_over_to_similar_contexts_only(project):
    similar, different = "A spindle driver can overheat.", "Download and install the scanner driver."
    before = best(project, different)
    [record] = correct(project, "Replace the spindle driver.", CLUB)
    after = choice(project, similar)
    assert (after.senses[0][0].id, after.reason.source) == (CLUB, "project examples")
    assert "spindle driver" in after.reason.example
    assert best(project, different) == before != CLUB
    project.forget([record.id])
    assert best(project, similar) != CLUB


def test_no_sense_fits_makes_similar_contexts_unsure(project):
    correct(project, "Install the scanner driver.", None)
    assert choice(project, "Install the scanner driver.").senses == []
    assert not choice(project, "Then install the new scanner driver.").is_sure


def test_an_expert_trained_in_the_background_agrees_with_a_fresh_process(project):
    for number in range(ENOUGH):
        text, id = [("Swing the driver {} times.", CLUB), ("Pay a driver {} dollars.", PERSON)][number % 2]
        project.senses.study(correct(project, text.format(number + 2), id))
    text = "The driver was there."
    assert choice(project, text) == choice(Project(project.root, annotator="first"), text)
    lines = describe_word(project.senses, "driver", "n")
    assert lines[0] == "patterns from this project:"
    assert f"  {dictionary.sense(CLUB).gloss}" in lines
    assert any(line.startswith(f"word expert from this project: {ENOUGH} examples") for line in lines)


def test_shipped_patterns_and_features_are_described(project):
    lines = describe_word(project.senses, "time", "n")
    assert "patterns from general English:" in lines
    assert any(line.startswith("word expert from general English") for line in lines)
    assert describe_word(project.senses, "frobnicator", "n") == []


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Launch the pig into the pipe to remove the wax.", "device"),
        ("The furnace melts each pig before the metal is poured.", "iron"),
    ],
)
def test_a_terms_senses_are_told_apart_by_their_definitions(project, text, word):
    define(
        project,
        "pig;a device that is pushed through a pipe to clean it;noun",
        "pig;a block of cast iron or other metal;noun",
    )
    found = choice(project, text, "pig")
    assert word in found.senses[0][0].gloss
    assert found.reason.source == "glossary"


def test_a_new_term_outranks_earlier_corrections_but_not_later_ones(project):
    correct(project, "Replace the spindle driver.", CLUB)
    define(project, "driver;the board that powers a motor;noun")
    assert best(project, "A spindle driver can overheat.").startswith("glossary:")
    correct(project, "Ask the tram driver.", PERSON)
    assert best(project, "Then ask the tram driver for a ticket.") == PERSON
