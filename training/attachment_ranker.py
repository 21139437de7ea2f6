"""Fit the attachment ranker on manuals that neither the encoder nor the shipped example bases have seen.

    python -m training.attachment_ranker

Each manual is gone through as users would: as shipped, after `learn`, and with its errors corrected one by one.
"""

from collections.abc import Iterator, Sequence

from plainsense.attachments.evidence import Question, gather
from plainsense.attachments.sites import candidates, site_at
from plainsense.engine.learning import acquire
from plainsense.engine.parsing import shared_parser
from plainsense.examples.base import SHIPPED, Base
from plainsense.examples.knowledge import Knowledge
from training.attachment_cases import Labelled, correction, labelled, with_sites
from training.fitting import Case, fit_ranker, save_ranker
from training.folders import LABELS
from training.manuals import FITTING, fitting_manual

_RAW_SENTENCES = 2000


def cases(manual: Sequence[Labelled], knowledge: Knowledge, *, correct: bool) -> Iterator[Case]:
    for entry, parse in zip(manual, shared_parser().parse_all(entry.sentence for entry in manual), strict=True):
        records = []
        for gold in entry.sites:
            if site := site_at(parse, gold.dependent):
                heads = candidates(parse, site)
                yield (
                    gather(Question.of(parse, site, heads, knowledge)),
                    [at for at, h in enumerate(heads) if h in gold.heads],
                )
                if correct and heads[0] not in gold.heads and (record := correction(parse, gold, heads[0])):
                    records.append(record)
        knowledge.update(records)


def main() -> None:
    found: list[Case] = []
    for package in FITTING:
        manual = labelled(fitting_manual(package), LABELS / "attachments-fitting.jsonl")
        raw = shared_parser().parse_all(entry.sentence for entry in manual[:_RAW_SENTENCES])
        learned = Base.of("learned", acquire(raw, SHIPPED))
        for base in (None, learned):
            for correct in (False, True):
                found += cases(with_sites(manual), Knowledge(learned=base), correct=correct)
    save_ranker("attachments", fit_ranker(found, strength=0.05))


if __name__ == "__main__":
    main()
