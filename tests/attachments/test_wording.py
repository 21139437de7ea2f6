import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainsense.attachments.rewrites.candidate import Respelt, insert, run, swap
from plainsense.attachments.rewrites.grammar import present
from plainsense.attachments.rewrites.wording import article_for, spell, text_of
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Tree


def flat_tree(text, names=()):
    sentence = Sentence.of(text)
    pos = ["PROPN" if word in names else "DET" if word.lower() in ("a", "an") else "VERB" for word in sentence.words]
    size = len(pos)
    return Tree(sentence, pos, ["VB"] * size, [-1, *[0] * (size - 1)], ["root", *["dep"] * (size - 1)])


def spelt(text, *changes, names=()):
    words = spell(flat_tree(text, names), changes)
    return words and text_of(words)[0]


def test_the_capital_stays_at_the_beginning():
    assert spelt("Stop it at once.", insert(0, run(2, 3), ","), swap(2, 3)) == "At once, stop it."
    assert spelt("Note: Stop it at once.", insert(2, run(4, 5), ","), swap(4, 5)) == "Note: At once, stop it."
    assert spelt("stop it at once", insert(0, run(2, 3), ","), swap(2, 3)) == "at once, stop it"


def test_the_capital_after_a_label_is_not_repeated():
    assert spelt("(b) Fire drill and control", insert(6, run(3, 3))) == "(b) Fire drill and fire control"


def test_names_and_code_keep_their_case():
    assert (
        spelt("Linux stops at once.", insert(0, run(2, 3), ","), swap(2, 3), names=["Linux"]) == "At once, Linux stops."
    )
    assert spelt("Logs and my_files.", swap(0, 0, run(2, 2)), swap(2, 2, run(0, 0))) == "my_files and logs."


def test_a_new_sentence_opens_with_a_capital():
    assert spelt("Stop it, and wait.", swap(3, 3, ".")) == "Stop it. Wait."


def test_commas_do_not_pile_up():
    assert spelt("First, stop it now.", insert(2, ",", run(4, 4), ","), swap(4, 4, ",")) == "First, now, stop it."


def test_an_article_follows_its_new_neighbour():
    assert (
        spelt("Use a pump or engine.", swap(2, 2, run(4, 4)), swap(4, 4, "an", run(2, 2))) == "Use an engine or a pump."
    )


def test_a_word_can_change_its_form():
    assert spelt("It stops now.", swap(1, 1, "has to", Respelt(1, "stop"))) == "It has to stop now."


@pytest.mark.parametrize(
    "text", ['Press "save and quit" now.', "Press (save and quit) now.", "Press it, don't wait now."]
)
def test_nothing_is_moved_out_of_a_quotation_or_a_word(text):
    assert spelt(text, insert(0, run(4, 4)), swap(4, 4)) is None


@pytest.mark.parametrize(
    "phrase",
    ["a user", "an unused", "an hour", "an SSH", "a USB", "a RAM", "an LED", "an 8-bit", "an xml", "a one-off"],
)
def test_the_article_goes_by_sound(phrase):
    article, word = phrase.split()
    assert article_for(word) == article


def test_verbs_agree():
    singulars = [present(lemma, plural=False) for lemma in ("be", "have", "do", "copy", "play", "match")]
    assert singulars == ["is", "has", "does", "copies", "plays", "matches"]
    assert [present(lemma, plural=True) for lemma in ("be", "copy")] == ["are", "copy"]


@given(
    st.lists(st.sampled_from(["pump", " ", " ", ",", "(", ")", '"', "Seal", "n't", "/", "é", "."]), min_size=1),
    st.data(),
)
def test_putting_words_back_where_they_were_changes_nothing(parts, data):
    text = " ".join(f"Fit {''.join(parts)}".split())
    size = len(Sentence.of(text).spans)
    first = data.draw(st.integers(0, size - 1))
    last = data.draw(st.integers(first, size - 1))
    assert spelt(text, swap(first, last, run(first, last))) in (text, None)
