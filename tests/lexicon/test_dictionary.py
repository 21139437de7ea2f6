import pytest

from plainsense.lexicon import dictionary
from plainsense.lexicon.lemmas import lemma_of


def test_a_technical_sense_takes_the_place_of_its_equal_and_keeps_its_key():
    sense = dictionary.sense("driver%1:10:00::")
    assert (sense.inventory, sense.label) == ("technical", "driver%1:10:00::")
    assert dictionary.sense(sense.id) == sense
    assert [each.wordnet for each in dictionary.senses("driver", "n")].count(sense.wordnet) == 1


@pytest.mark.parametrize("id", ["", "\ud800", "driver", "driver.n.zz", "driver%9", "glossary:driver.n.1"])
def test_an_unknown_id_has_no_sense(id):
    assert dictionary.sense(id) is None


def test_alike_senses_are_of_one_word():
    for follower, leader in dictionary.alike().items():
        one, other = dictionary.sense(follower), dictionary.sense(leader)
        assert (one.lemma, one.pos) == (other.lemma, other.pos)


@pytest.mark.parametrize(
    ("word", "pos", "tag", "lemma"),
    [
        ("Batteries", "NOUN", "NNS", "battery"),
        ("’s", "AUX", "VBZ", "be"),
        ("'s", "PART", "POS", "'s"),
        ("con\ufb01gured", "VERB", "VBN", "configure"),
        ("mice", "NOUN", "NNS", "mouse"),
        ("data", "NOUN", "NNS", "data"),
        ("found", "VERB", "VBD", "find"),
        ("found", "VERB", "VB", "found"),
        ("plugged", "VERB", "VBN", "plug"),
        ("n’t", "PART", "RB", "not"),
        ("frobnicators", "NOUN", "NNS", "frobnicator"),
    ],
)
def test_base_forms(word, pos, tag, lemma):
    assert lemma_of(word, pos, tag) == lemma
