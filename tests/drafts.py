"""Records and trees for tests."""

from plainsense.examples.records import Answer, Construction, new_record
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Tree


def reading(sentence="Remove the cover with the red screws.", head=(11, 16), **fields):
    defaults = {
        "annotator": "a",
        "kind": "reading",
        "origin": "quick-fix",
        "anchor": (17, 21),
        "spans": ((17, 36),),
        "answer": Answer("reading", head=head),
        "construction": Construction("with", "screw.n", "cover.n", ("remove.v",)),
    }
    return new_record(sentence=sentence, **defaults | fields)


def tree(text):
    """From `word/POS/TAG/head/relation` for each token, with heads counted from 1."""
    words, pos, tags, heads, relations = zip(*(token.split("/") for token in text.split()), strict=True)
    return Tree(Sentence.of_words(words), [*pos], [*tags], [int(head) - 1 for head in heads], [*relations])
