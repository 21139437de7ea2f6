import pytest

from plainsense.senses.cascade import cascade
from plainsense.senses.patterns import Example, PatternTable, window_of


@pytest.fixture
def matches(use):
    def find(text, *examples):
        table = PatternTable.of(Example(window_of(use(example)), *rest) for example, *rest in examples)
        return table.matches(window_of(use(text)))

    return find


def test_a_hypernym_generalizes(matches):
    [pattern] = matches("my/PRP$ big/JJ bedroom/NN *door/NN creaks/VBZ", ("a/DT kitchen/NN *door/NN", "barrier"))
    assert (pattern.sense, pattern.text("door")) == ("barrier", "(any room) door")


def test_inflections_match(matches):
    [pattern] = matches("opens/VBZ the/DT *doors/NNS now/RB", ("opened/VBD the/DT *door/NN", "barrier"))
    assert pattern.text("door") == "open the door"


@pytest.mark.parametrize("text", ["the/DT *door/NN ./.", "kitchen/NN ,/, *door/NN", "it/PRP is/VBZ *door/NN"])
def test_meaningless_patterns_are_filtered(matches, text):
    assert matches(text, (text, "barrier")) == []


def test_only_a_checked_counter_example_refutes_a_pattern(matches):
    text, seen = "a/DT clear/JJ *water/NN", "very/RB clear/JJ *water/NN runs/VBZ"
    assert matches(text, (seen, "liquid"), (seen, "lake")) == []
    assert [pattern.sense for pattern in matches(text, (seen, "liquid"), (seen, "lake", False))] == ["liquid"]


def test_strength_grows_with_components_and_count(matches):
    text, short = "the/DT modal/JJ *age/NN at/IN", "so/RB modal/JJ *age/NN fell/VBD"
    [weak], [longer] = matches(text, (short, "years")), matches(text, (text, "years"))
    [commoner], [generated] = matches(text, *[(short, "years")] * 3), matches(text, (short, "years", False))
    assert generated.strength < weak.strength < min(longer.strength, commoner.strength)


def test_a_split_phrasal_verb_is_followed_by_its_object(use):
    assert "pump" in window_of(use("*turn/VB the/DT pump/NN *off/RP", "turn_off"))


def test_the_cascade_goes_from_patterns_to_propagation_to_the_first_sense(use):
    bare = use("the/DT *head/NN")
    assert cascade([bare], ["pattern", "propagation"])[0][1] == "first sense"
    found = cascade([use("shook/VBD his/PRP$ *head/NN"), bare], ["pattern", "propagation"])
    assert [method for _, method in found] == ["pattern", "propagation"]
    assert found[0][0] == found[1][0]
