import pytest

from plainsense.senses.tagged import OPEN_CLASSES, Tagged, Use
from plainsense.senses.words import Word
from plainsense.syntax.sentences import Sentence


@pytest.fixture(scope="session")
def use():
    """Reads "the/DT *door/NN", where a star marks each token of the word."""

    def read(text, lemma=None):
        words, tags = zip(*(token.rsplit("/", 1) for token in text.split()), strict=True)
        tokens = tuple(at for at, word in enumerate(words) if word.startswith("*"))
        tagged = Tagged.of(Sentence.of_words([word.lstrip("*") for word in words]), tags)
        return Use(tagged, Word(tokens, lemma or tagged.lemmas[tokens[0]], OPEN_CLASSES[tags[tokens[0]][:2]]))

    return read
