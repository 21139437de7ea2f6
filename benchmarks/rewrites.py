"""How many flags get rewrites, and how many of those are sound: `python -m benchmarks.rewrites [--contests]`.

It reads manuals that the encoder was not trained on, and writes a shuffled sample for a blind judge. A rewrite is
sound if it is grammatical, says the reading that it is offered for, rules the other out, and changes nothing else.
Verdicts are lines of `{"hash": …, "sound": true, "clumsy": false}` in `benchmarks/labels/rewrites*.jsonl`.
"""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from time import process_time
from typing import NamedTuple

import click

from plainsense.attachments.reader_model import contest_at
from plainsense.engine.document import Document
from plainsense.engine.parsing import shared_parser
from plainsense.engine.project import Project
from plainsense.engine.rewriting import rewrites
from plainsense.markup import FORMATS
from training.flag_labels import flag_labels, is_held_out, labelled_manuals
from training.folders import BUILD, ROOT, read_jsonl, write_jsonl
from training.manuals import FITTING, fitting_manual, manual_sentence, sentence_hash

SAMPLE = BUILD / "rewrites-sample.jsonl"
SAMPLE_SIZE = 200


class Offer(NamedTuple):
    kind: str
    sentence: str
    phrase: str
    reading: str
    other_reading: str
    rewrite: str

    @property
    def hash(self) -> str:
        return sentence_hash("\n".join((self.sentence, self.reading, self.rewrite)))


def _documents(project: Project) -> Iterator[Document]:
    for package in FITTING:
        sentences = (sentence.text for sentence in fitting_manual(package))
        yield Document.of_text(project, "\n\n".join(sentences), FORMATS["text"])


def _coverage(project: Project) -> list[Offer]:
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    offers, seen, seconds = [], set(), 0.0
    for document in _documents(project):
        for place, flag in list(document.flags()):
            site = flag.contest.site
            if (key := (place.sentence.text, site.anchor)) in seen:
                continue
            seen.add(key)
            start = process_time()
            found = rewrites(document, place, flag)
            seconds += process_time() - start
            for group in (site.kind, "all"):
                counts[group][sum(rewrite is not None for rewrite in found)] += 1
            phrase = flag.contest.parse.text(site.first, site.last)
            offers += [
                Offer(site.kind, place.sentence.text, phrase, reading.meaning, other.meaning, rewrite.sentence)
                for reading, other, rewrite in zip(flag.readings, flag.readings[::-1], found, strict=True)
                if rewrite
            ]
    print("| kind | flags | at least one rewrite | both readings |\n|---|---|---|---|")
    for kind, count in sorted(counts.items()):
        print(f"| {kind} | {count.total()} | {1 - count[0] / count.total():.1%} | {count[2] / count.total():.1%} |")
    print(f"\n{1000 * seconds / max(len(seen), 1):.0f} ms of CPU time a flag (less once the cache has the rewrites)")
    return offers


def _soundness(offers: list[Offer]) -> None:
    sample = sorted(offers, key=lambda offer: offer.hash)[-SAMPLE_SIZE:]
    BUILD.mkdir(exist_ok=True)
    write_jsonl(SAMPLE, ({"hash": offer.hash, **offer._asdict()} for offer in sample))
    files = sorted((ROOT / "benchmarks" / "labels").glob("rewrites*.jsonl"))
    verdicts = {row["hash"]: row for path in files for row in read_jsonl(path)}
    judged = [offer for offer in sample if offer.hash in verdicts]
    print(f"{len(judged)} of the {len(sample)} rewrites in {SAMPLE.relative_to(ROOT)} are model-judged")
    for kind in sorted({"all", *(offer.kind for offer in judged)}) if judged else ():
        own = [verdicts[offer.hash] for offer in judged if kind in ("all", offer.kind)]
        sound, clumsy = (sum(verdict[key] for verdict in own) for key in ("sound", "clumsy"))
        print(f"{kind}: {sound} of {len(own)} sound ({sound / len(own):.1%}), {clumsy} of them clumsy")


def _contests() -> None:
    """At the labelled phrases of sentences that the encoder never saw."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for hash, labellers in labelled_manuals().items():
        if is_held_out(hash) and any(labellers) and (found := manual_sentence(hash)):
            parse = shared_parser().parse(found.sentence)
            for label in (each for each in flag_labels(found.sentence, labellers) if each.heads):
                count = counts[label.kind]
                count["labels"] += 1
                if contest := contest_at(parse, label.anchor):
                    site, (one, two) = contest.site, (option.head for option in contest.options)
                    count["found"] += 1
                    # Where a noun is shared, labellers name that noun.
                    count["heads"] += label.heads in (
                        (one, two),
                        (one, site.dependent if contest.form == "shared" else two),
                    )
                    count["range"] += abs(site.first - label.first) <= 1 and site.last == label.last
    print("| kind | labels | contest found | same heads | same range, give or take an article |\n|---|---|---|---|---|")
    for kind, count in sorted(counts.items()):
        shares = " | ".join(f"{count[name] / count['labels']:.0%}" for name in ("found", "heads", "range"))
        print(f"| {kind} | {count['labels']} | {shares} |")


@click.command()
@click.option("--contests", is_flag=True, help="Compare each flag's heads and range with the labels instead.")
def main(contests: bool) -> None:
    if contests:
        _contests()
        return
    with tempfile.TemporaryDirectory() as folder:
        _soundness(_coverage(Project(Path(folder))))


if __name__ == "__main__":
    main()
