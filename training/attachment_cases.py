"""Manuals whose attachments are known, and a simulated writer who corrects them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from plainsense.attachments.contests import phrase_contest
from plainsense.attachments.sites import site_at
from plainsense.engine.deciding import attachment_draft
from plainsense.examples.records import Record
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse
from training.folders import read_jsonl
from training.manuals import sentence_hash


class Gold(NamedTuple):
    """A labelled site, by tokens. Any of `heads` is right."""

    dependent: int
    heads: tuple[int, ...]


class Labelled(NamedTuple):
    sentence: Sentence
    sites: tuple[Gold, ...]


def labelled(sentences: Iterable[Sentence], labels: Path) -> list[Labelled]:
    """All the sentences, in order, with the sites that one of our label files gives them."""
    arcs = {row["hash"]: row["heads"] for row in read_jsonl(labels)}

    def sites(sentence: Sentence) -> Iterator[Gold]:
        for offsets in arcs.get(sentence_hash(sentence.text), ()):
            dependent, head = (sentence.covering(offset, offset + 1)[0] for offset in offsets)
            yield Gold(dependent, (head,))

    return [Labelled(sentence, tuple(sites(sentence))) for sentence in dict.fromkeys(sentences)]


def correction(parse: Parse, gold: Gold, suggested: int) -> Record | None:
    """What a writer would record. None where the engine sees no phrase, so that there is nothing to click on."""
    site, right = site_at(parse, gold.dependent), gold.heads[-1]
    if site is None or suggested < 0:
        return None
    contest = phrase_contest(parse, site, [*{right, suggested}])
    return attachment_draft(None, contest, right, suggested, "annotation")


def with_sites(manual: Sequence[Labelled]) -> list[Labelled]:
    return [entry for entry in manual if entry.sites]
