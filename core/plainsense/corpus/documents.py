"""Find the sentences that decisions are about, in their documents or, where those have changed, on their own."""

import contextlib
from collections import defaultdict
from collections.abc import Iterable, Iterator

from plainsense.engine.document import Document, Place
from plainsense.engine.project import Project
from plainsense.errors import PlainsenseError
from plainsense.examples.records import Record
from plainsense.files import require_inside
from plainsense.markup import FORMATS, read

LOOSE = "(no document)"


def loose_document(project: Project, records: Iterable[Record]) -> Document:
    """A document made of the records' own sentences."""
    tokens = {text: record for own in project.knowledge.own.imported.values() for text, record in own.items()}
    by_text = {record.sentence: tokens.get(record.sentence, record) for record in records}
    source = "".join(f"{text}\n\n" for text in by_text)
    return Document(project, read(source, FORMATS["text"]), imported=by_text)


def decided_places(project: Project, records: Iterable[Record]) -> Iterator[tuple[Document, Place]]:
    """Once for each sentence."""
    by_document = defaultdict(list)
    for record in {record.sentence: record for record in records}.values():
        by_document[record.document].append(record)
    for name, own in by_document.items():
        document = own_document(project, name)
        places = {place.sentence.text: place for place in reversed(document.places)} if document else {}
        for record in own:
            if document and record.sentence in places:
                yield document, places[record.sentence]
            else:  # One at a time, so that unrelated sentences are not taken for context.
                alone = loose_document(project, [record])
                yield from ((alone, place) for place in alone.places[:1])


def own_document(project: Project, name: str | None) -> Document | None:
    """None unless the project has a file of that name."""
    with contextlib.suppress(PlainsenseError, ValueError, OSError):
        if name and (path := project.root / name).is_file():
            require_inside(path, project.root)
            return Document.of_file(project, path)
    return None
