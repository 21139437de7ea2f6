"""What senses cost, in CPU time: `python -m benchmarks.senses_speed`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

from plainsense.engine.document import Document
from plainsense.engine.parsing import Parser
from plainsense.engine.project import Project
from plainsense.markup import FORMATS
from plainsense.senses.ranking import Context, SenseChooser
from plainsense.senses.words import content_words
from plainsense.syntax.sentences import Sentence
from training.folders import CORPORA

MANUAL = CORPORA / "manuals/markdown/pandoc__MANUAL.md"
SENTENCES, HOVERS = 1_200, 100


def share_of_encoder(project: Project, sentences: list[Sentence]) -> None:
    start = process_time()
    parses = dict(zip(sentences, project.parser.parse_all(sentences), strict=True))
    encoding, start = process_time() - start, process_time()
    chooser = SenseChooser(project.knowledge, project.glossary, parses.__getitem__)
    for index, sentence in enumerate(sentences):
        for word in content_words(parses[sentence], project.glossary):
            chooser.choose(parses[sentence], word, Context(None, sentences, index))
    words = sum(len(sentence.spans) for sentence in sentences)
    print(f"{words} tokens: senses add {(process_time() - start) / encoding:.0%} to the encoder's {encoding:.1f} s")


def cold_hovers(document: Document) -> None:
    """Each is the first on a new version of the document, and no sentence has been parsed."""
    times = []
    for place in document.places[:: len(document.places) // HOVERS]:
        edited = document.edited(document.prose.source)
        document.project.parser.parse.cache_clear()
        start = process_time()
        parse = edited.parse(place)
        if words := edited.words(parse):
            edited.sense(place, parse, words[len(words) // 2])
            times.append(1000 * (process_time() - start))
    median, slow = np.percentile(times, [50, 95])
    print(f"cold hover in {len(document.prose.source) // 1000} KB: median {median:.0f} ms, 95% within {slow:.0f} ms")


def main() -> None:
    with TemporaryDirectory() as folder:
        project = Project(Path(folder), parser=Parser(None, threads=1))
        document = Document.of_text(project, MANUAL.read_text(encoding="utf-8"), FORMATS["markdown"])
        project.parser.parse(document.places[0].sentence)  # Loads the network.
        share_of_encoder(project, [place.sentence for place in document.places[:SENTENCES]])
        cold_hovers(document)


if __name__ == "__main__":
    main()
