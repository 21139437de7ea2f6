from hypothesis import given
from hypothesis import strategies as st

from plainsense.corpus.labels import escaped, sentence_of, unescaped

WORDS = st.lists(st.text("ab.’é😀-", min_size=1, max_size=4), min_size=1, max_size=8)


@given(st.text("as \\|=%\n\tpe"))
def test_escaping_can_be_undone_and_leaves_no_separator(text):
    assert unescaped(escaped(text)) == text
    assert not set(escaped(text)) & set(" |=\n\t")


@given(WORDS, st.data())
def test_a_sentence_keeps_its_tokens_and_its_spacing(words, data):
    text = "".join(word + data.draw(st.sampled_from(["", " ", "\u00a0 "])) for word in words)
    sentence = sentence_of(words, text)
    assert (sentence.words, sentence.text) == (words, " ".join(text.split()))


@given(WORDS, st.text("ab "))
def test_tokens_win_over_a_text_that_does_not_fit_them(words, text):
    assert sentence_of(words, text).words == words
