"""The labelled manuals that attachments are measured on."""

from pathlib import Path

from plainsense.engine.document import Document
from plainsense.engine.project import Project
from plainsense.syntax.sentences import Sentence
from training.attachment_cases import Gold, Labelled, labelled
from training.folders import BUILD, CORPORA, read_jsonl

LABELS = Path(__file__).with_name("labels")


def development(source: str | None = None) -> list[Labelled]:
    """`dev/attachments.jsonl` in document order, with our own tokens; its sources are "access" and "how-to"."""
    manual = []
    for row in read_jsonl(CORPORA / "dev/attachments.jsonl"):
        if source in (None, row["source"]):
            sentence = Sentence.of(row["text"])
            sites = (
                Gold(
                    sentence.covering(*site["dependent"])[0],
                    tuple(token for head in site["heads"] for token in sentence.covering(*head)),
                )
                for site in row["sites"]
            )
            manual.append(Labelled(sentence, tuple(sites)))
    return manual


def pandoc() -> list[Labelled]:
    """Pandoc's manual, with model-labelled sites."""
    document = Document.of_file(Project(BUILD), CORPORA / "manuals/markdown/pandoc__MANUAL.md")
    return labelled((place.sentence for place in document.places), LABELS / "pandoc-attachments.jsonl")
