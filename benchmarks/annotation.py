"""The annotation queue and the store: `python -m benchmarks.annotation [annotator] [next] [store]`.

annotator: a simulated annotator labels the Access manual's attachments, in the queue's order and in document order.
next: the time from a decision to the next item, over the protocol, in a workspace of 100,000 words of manuals.
store: the time to open a project with 100,000 records, to record one more, and to undo it.
"""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median
from time import perf_counter, process_time, sleep

import msgspec

from benchmarks.attachment_data import development
from benchmarks.client import Client
from plainsense.corpus.documents import loose_document
from plainsense.corpus.items import PhraseItem, items_in, key_of, phrases_in
from plainsense.corpus.queue import Queue
from plainsense.engine.deciding import token_draft
from plainsense.engine.document import Document
from plainsense.engine.project import Project
from plainsense.examples.records import Key
from training.attachment_cases import Gold, with_sites
from training.folders import CORPORA

WORDS, RECORDS, DECISIONS = 100_000, 100_000, 100


class Simulation:
    """Only labelled sites are asked about. An error is one whose head, after all evidence, is not the treebank's."""

    def __init__(self, root: Path) -> None:
        self.project = Project(root, annotator="simulated")
        manual = {entry.sentence.text: entry for entry in with_sites(development("access"))}
        sentences = [token_draft(None, each.sentence, [0], "note", "import") for each in manual.values()]
        self.document = loose_document(self.project, sentences)
        self.parses = [*self.project.parser.parse_all(place.sentence for place in self.document.places)]
        self.golds = [manual[parse.sentence.text].sites for parse in self.parses]
        self.items: dict[Key, tuple[PhraseItem, Gold]] = {
            key_of(item): (item, gold)
            for place, parse, golds in zip(self.document.places, self.parses, self.golds, strict=True)
            for item in sorted(phrases_in(self.document, place, parse), key=lambda item: item.site.anchor)
            for gold in golds
            if gold.dependent == item.site.dependent and item.coordination is None
        }
        self._wrong = [self._errors_in(number) for number in range(len(self.parses))]

    @property
    def errors(self) -> int:
        return sum(self._wrong)

    def decide(self, key: Key) -> None:
        old, gold = self.items[key]
        item = PhraseItem(old.document, old.place, old.parse, old.site)
        head = next((head for head in (*item.chances, *gold.heads) if head in gold.heads and item.takes(head)), None)
        self.project.record([item.draft("no-head" if head is None else head)])
        for number in {each.place.number for each, _ in self.items.values() if each.site.link == item.site.link}:
            self._wrong[number] = self._errors_in(number)

    def in_document_order(self) -> Iterator[Key]:
        return iter(self.items)

    def by_queue(self) -> Iterator[Key]:
        queue = Queue(self.project)
        queue.show("access", self.document)
        queue.take(self.parses)
        while (item := queue.next("attachment")) and not queue.is_skipped(key_of(item)):
            if key_of(item) in self.items:
                yield key_of(item)
                queue.renew(sys.maxsize)  # as the server does while a person reads the item
            else:
                queue.skip(key_of(item))

    def _errors_in(self, number: int) -> int:
        heads = self.document.attachments(self.parses[number])[0].heads
        return sum(heads[gold.dependent] not in gold.heads for gold in self.golds[number])


def annotator(root: Path) -> None:
    needed = []
    for order in (Simulation.in_document_order, Simulation.by_queue):
        simulation = Simulation(root / order.__name__)
        errors, decisions = simulation.errors, 0
        for key in order(simulation):
            simulation.decide(key)
            decisions += 1
            if 2 * simulation.errors <= errors:
                break
        needed.append(decisions)
        sites = sum(map(len, simulation.golds))
        print(f"{order.__name__}: {errors} errors in {sites} sites; {simulation.errors} after {decisions} decisions")
    print(f"ratio: {needed[1] / needed[0]:.2f}")


def _fill(root: Path) -> tuple[Path, int]:
    """Copy manuals until there are enough words."""
    project, words = Project(root), 0
    manuals = (path for path in (CORPORA / "manuals").glob("*/*") if path.parent.name != "licences")
    for path in sorted(manuals, key=lambda path: (path.parent.name[0] not in "mr", path.stat().st_size)):
        copy = Path(shutil.copy(path, root))
        words += sum(len(place.sentence.text.split()) for place in Document.of_file(project, copy).places)
        if words >= WORDS:
            break
    return copy, words


def next_item(root: Path) -> None:
    path, words = _fill(root)
    client, start = Client.launch(), perf_counter()
    try:
        client.answers["window/showDocument"] = lambda _: {"success": True}
        client.initialize(root)
        uri = client.open(path, path.read_text(encoding="utf-8"))
        state = client.execute("plainsense.annotate", uri)
        first = perf_counter() - start
        while state["reading"]:
            sleep(1)
            state = client.execute("plainsense.annotate.next", uri)
        print(
            f"{words:,} words, {state['total']:,} items: first in {first:.1f} s, all in {perf_counter() - start:.1f} s"
        )
        times = []
        for _ in range(DECISIONS):
            item, start = state["item"], perf_counter()
            state = client.execute("plainsense.annotate.accept", item["uri"], item["range"]["start"])
            times.append(perf_counter() - start)
        _print("next item", times)
    finally:
        client.close()


def store(root: Path) -> None:
    project = Project(root, annotator="simulated")
    document = Document.of_file(project, CORPORA / "manuals/markdown/pandoc__MANUAL.md")
    found = (item for place in document.places[:300] for item in items_in(document, place, document.parse(place)))
    drafts = [item.draft(item.ranked[0].value) for item in found if item.is_ambiguous]
    project.record(
        [
            msgspec.structs.replace(draft, sentence=f"{draft.sentence} {number // len(drafts)}")
            for number in range(RECORDS)
            for draft in [drafts[number % len(drafts)]]
        ]
    )
    print(f"{len(project.store.records):,} records, {project.store.path.stat().st_size / 1e6:.0f} MB")
    _time("open", lambda: Project(root, annotator="simulated"), 3)
    _time("record one", lambda: project.record(drafts[:1]), 50)
    _time("undo", lambda: project.forget([next(reversed(project.store.records))]), 3)


def _time(name: str, action: Callable[[], object], repeats: int) -> None:
    walls, cpus = [], []
    for _ in range(repeats):
        wall, cpu = perf_counter(), process_time()
        kept = action()  # Freeing it is no part of the work.
        walls.append(perf_counter() - wall)
        cpus.append(process_time() - cpu)
        del kept
    _print(name, walls)
    _print(f"{name}, CPU", cpus)


def _print(name: str, seconds: Sequence[float]) -> None:
    high = sorted(seconds)[len(seconds) * 95 // 100]
    print(f"{name}: median {1000 * median(seconds):.1f} ms, 95th percentile {1000 * high:.1f} ms")


def main() -> None:
    parts = {"annotator": annotator, "next": next_item, "store": store}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
