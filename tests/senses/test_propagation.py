from hypothesis import given
from hypothesis import strategies as st

from plainsense.engine.parsing import shared_parser
from plainsense.senses.propagation import MOST_NEIGHBOURS, Concordance
from plainsense.senses.words import Word
from plainsense.syntax.sentences import Sentence

OWN = "Replace the battery."
MENTIONS = ["The batteries are flat.", "A battery is included.", "İİİİ İİİİ: remove the battery"]
OTHERS = ["The batter is thick.", "Open the cover.", "Use a battery-powered drill."]


def neighbours(texts, index):
    sentences, parsed = [*map(Sentence.of, texts)], []
    concordance = Concordance(sentences, lambda each: parsed.append(each.text) or shared_parser().parse(each))
    found = concordance.neighbours(shared_parser().parse(sentences[index]), Word((2,), "battery", "n"), index)
    return [(parse.sentence.text, parse.words[word.head]) for parse, word in found], parsed


@given(
    st.lists(st.sampled_from(MENTIONS + OTHERS), max_size=8), st.lists(st.sampled_from(MENTIONS + OTHERS), max_size=4)
)
def test_only_the_nearest_mentions_are_parsed(before, after):
    earlier, later = ([text for text in side if text in MENTIONS] for side in (before[::-1], after))
    assert neighbours([*before, OWN, *after], len(before))[1] == (earlier[:MOST_NEIGHBOURS] or later[:1])


def test_a_use_in_the_same_sentence_is_nearest():
    own = "Replace the battery with two new batteries."
    assert neighbours([MENTIONS[1], own], 1)[0] == [(own, "batteries"), (MENTIONS[1], "battery")]
