"""Attachment accuracy as shipped, after `learn`, and with corrections.

python -m benchmarks.attachments
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.attachment_data import LABELS, development, pandoc
from plainsense.attachments.ranking import attach
from plainsense.engine.learning import acquire
from plainsense.engine.parsing import shared_parser
from plainsense.examples.base import SHIPPED, Base
from plainsense.examples.knowledge import Knowledge
from training.attachment_cases import Labelled, correction, labelled, with_sites
from training.fitting import calibration_error


class Outcome(NamedTuple):
    is_right: bool
    confidence: float
    is_encoder_right: bool


def run(manual: Sequence[Labelled], knowledge: Knowledge, *, correct: bool = False) -> list[Outcome]:
    """With `correct`, a sentence's errors are recorded once they have been counted."""
    manual, outcomes = with_sites(manual), []
    for entry, parse in zip(manual, shared_parser().parse_all(entry.sentence for entry in manual), strict=True):
        tree, attachments = attach(parse, knowledge)
        chances = {each.site.dependent: each.confidence(each.head) for each in attachments}
        for gold in entry.sites:
            head = tree.heads[gold.dependent]
            confidence = chances.get(gold.dependent, max(parse.head_probabilities(gold.dependent)))
            outcomes.append(Outcome(head in gold.heads, confidence, parse.heads[gold.dependent] in gold.heads))
            if correct and head not in gold.heads and (record := correction(parse, gold, head)):
                knowledge.update([record])
    return outcomes


def learned_from(manual: Sequence[Labelled]) -> Base:
    return Base.of("learned", acquire(shared_parser().parse_all(entry.sentence for entry in manual), SHIPPED))


def gain(before: Sequence[bool], after: Sequence[bool]) -> str:
    """With a paired 95% interval."""
    differences = 100 * (np.array(after, float) - np.array(before, float))
    margin = 1.96 * differences.std(ddof=1) / len(differences) ** 0.5
    return f"{np.mean(after):.1%} ({differences.mean():+.1f} ±{margin:.1f})"


def _right(outcomes: Sequence[Outcome]) -> list[bool]:
    return [outcome.is_right for outcome in outcomes]


def _shipped(name: str, manual: Sequence[Labelled]) -> list[bool]:
    outcomes = run(manual, Knowledge())
    encoder = [outcome.is_encoder_right for outcome in outcomes]
    error = calibration_error([outcome.confidence for outcome in outcomes], _right(outcomes))
    print(
        f"{name}, {len(outcomes)} sites: encoder alone {np.mean(encoder):.1%};"
        f" as shipped {gain(encoder, _right(outcomes))}; calibration error {error:.3f}"
    )
    return _right(outcomes)


def _learning(name: str, manual: Sequence[Labelled], other: Sequence[Labelled]) -> None:
    shipped, learned = _shipped(name, manual), learned_from(manual)
    print("  after learn:", gain(shipped, _right(run(manual, Knowledge(learned=learned)))))
    knowledge = Knowledge(learned=learned)
    before = _right(run(other, knowledge))
    print("  after learn, corrected in order:", gain(shipped, _right(run(manual, knowledge, correct=True))))
    spoiled = sum(was and not now for was, now in zip(before, _right(run(other, knowledge)), strict=True))
    print(f"  right answers on the how-to guides that those corrections turn wrong: {spoiled} of {sum(before)}")


def _second_reading(manual: Sequence[Labelled], ours: Sequence[bool]) -> None:
    """How far any reader can get: a large model labelled the same sites blind, choosing among our candidates."""
    again = labelled((entry.sentence for entry in manual), LABELS / "development-attachments.jsonl")
    heads = {(entry.sentence, site.dependent): site.heads[0] for entry in again for site in entry.sites}
    sites = [(heads.get((entry.sentence, site.dependent)), site.heads) for entry in manual for site in entry.sites]
    agreed = [head in gold for head, gold in sites if head is not None]
    on_agreed = [is_right for is_right, (head, gold) in zip(ours, sites, strict=True) if head in gold]
    print(
        f"  the model's labels match the treebanks' at {np.mean(agreed):.1%} of {len(agreed)} sites;"
        f" as shipped where they match: {np.mean(on_agreed):.1%}"
    )


def main() -> None:
    manual = development()
    _second_reading(manual, _shipped("dev/attachments.jsonl", manual))
    _learning("Access manual", development("access"), development("how-to"))
    _learning("Pandoc manual", pandoc(), development("how-to"))


if __name__ == "__main__":
    main()
