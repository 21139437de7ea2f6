"""Contests at a doubt that a test marks itself: `*Remove the *cover [with the screws].`"""

from plainsense.attachments.reader_model import contest_at
from plainsense.engine.parsing import shared_parser
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse
from training.flag_labels import unmark


def contest_in(marked, sentence=None):
    """The contest that is found when the encoder points at these heads and this range."""
    text, (start, end), offsets = unmark(marked)
    sentence = sentence or Sentence.of(text)
    tokens = sentence.covering(start, end)
    heads = [sentence.covering(offset, offset + 1)[0] for offset in offsets]
    anchor = tokens[0] if tokens[0] > heads[1] else next(at for at in tokens if sentence.words[at] in ("and", "or"))
    encoding = shared_parser().parse(sentence).encoding.copy()
    encoding["pointers"][anchor] = 0
    for row, token in enumerate((*heads, tokens[0], tokens[-1])):
        encoding["pointers"][anchor, row, token] = 255
    return contest_at(Parse.of(sentence, encoding), anchor)
