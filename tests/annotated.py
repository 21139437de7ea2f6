"""Projects with labels, for tests."""

from plainsense.corpus.items import items_in
from plainsense.engine.document import Document
from plainsense.engine.project import Project

MANUAL = """# Setup

Open the **file** with the editor. Copy the file to the folder on the server.

Turn the pump off and replace the worn belts
and pulleys. Run `make all` to check the valve seat.
"""


def document(root, annotator="first", name="manual.md"):
    return Document.of_file(Project(root, annotator=annotator), root / name)


def items(document):
    return [item for place in document.places for item in items_in(document, place, document.parse(place))]


def item(document, word, topic="sense"):
    """The first that opens at this word."""
    return next(each for each in items(document) if (each.parse.words[each.tokens[0]], each.topic) == (word, topic))


def answer(document, word, choice, topic="sense"):
    """`choice` is a verdict, the number of a sense in the dictionary, or a head's word."""
    found = item(document, word, topic)
    if isinstance(choice, int):
        choice = found.unranked[choice].value
    elif choice in found.parse.words:
        choice = found.parse.words.index(choice)
    return document.project.record([found.draft(choice)])[0]
