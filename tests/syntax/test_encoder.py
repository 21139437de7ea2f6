import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from plainsense.data import MODEL
from plainsense.engine.parsing import Parser
from plainsense.syntax.encoder import MOST_TOKENS, best_tree
from plainsense.syntax.pieces import Vocabulary
from plainsense.syntax.sentences import Sentence


def is_tree(heads):
    def reaches_root(token):
        return any((token := heads[token]) == -1 for _ in heads)

    return heads.count(-1) == 1 and all(map(reaches_root, range(len(heads))))


@given(st.integers(1, 12), st.integers(0, 10**6))
def test_any_scores_give_a_tree(size, seed):
    assert is_tree(best_tree(np.random.default_rng(seed).dirichlet(np.full(size + 1, 0.2), size)))


def test_a_plain_sentence_is_parsed():
    parse = Parser(None).parse(Sentence.of("The pump moves cold water."))
    assert parse.pos == ["DET", "NOUN", "VERB", "ADJ", "NOUN", "PUNCT"]
    assert parse.heads == [1, 2, -1, 4, 2, 2]
    assert parse.relations == ["det", "nsubj", "root", "amod", "obj", "punct"]


def test_a_sentence_does_not_depend_on_its_neighbours():
    sentence, other = Sentence.of("Close the valve on the left."), Sentence.of("Wait until the lamp goes out.")
    together = list(Parser(None).parse_all([other, sentence, other]))[1]
    assert together.encoding.tobytes() == Parser(None).parse(sentence).encoding.tobytes()


def test_the_longest_sentence_of_the_longest_words_is_read():
    sentence = Sentence.of(" ".join(["xqzvkwjqxzvk"] * MOST_TOKENS))
    assert is_tree(Parser(None).parse(sentence).heads)


def test_a_ligature_is_read_as_its_letters():
    vocabulary = Vocabulary(MODEL / "vocab.txt")
    assert vocabulary.pieces(Sentence.of("Open the \ufb01le.")) == vocabulary.pieces(Sentence.of("Open the file."))
