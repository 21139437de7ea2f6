"""Fit the attachment ranker on manuals that neither the encoder nor the shipped example bases have seen.

    python -m training.attachment_ranker

Each manual is gone through as users would: as shipped, after `learn`, and with its errors corrected one by one.
"""

from collections.abc import Iterator, Sequence

from plainsense.attachments.evidence import Question, gather
from plainsense.attachments.sites import candidates, possible_heads, site_at, sites
from plainsense.engine.learning import acquire
from plainsense.engine.parsing import shared_parser
from plainsense.examples.base import SHIPPED, Base
from plainsense.examples.knowledge import Knowledge
from plainsense.examples.ranker import Ranker
from training.attachment_cases import Gold, Labelled, correction, labelled, with_sites
from training.fitting import Case, fit_ranker, save_ranker
from training.folders import LABELS
from training.manuals import FITTING, fitting_manual
from training.treebanks import DEVELOPMENT, read_treebank

_RAW_SENTENCES = 2000
_REPEAT = 8.0
"""The same phrase between the same two heads follows a person's decision. That is a promise, so it is not fitted."""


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


def _treebank() -> list[Labelled]:
    """The sites of the treebank's development part, so that the ranker is also calibrated on people's labels."""
    manual = []
    items = read_treebank(DEVELOPMENT)
    for item, parse in zip(items, shared_parser().parse_all(item.sentence for item in items), strict=True):
        open_sites = (site for site in sites(parse) if site.link != "of" and len(possible_heads(parse, site)) > 1)
        manual.append(Labelled(item.sentence, tuple(Gold(s.dependent, (item.heads[s.dependent],)) for s in open_sites)))
    return with_sites(manual)


def main() -> None:
    found: list[Case] = []
    for package in FITTING:
        manual = labelled(fitting_manual(package), LABELS / "attachments-fitting.jsonl")
        raw = shared_parser().parse_all(entry.sentence for entry in manual[:_RAW_SENTENCES])
        learned = Base.of("learned", acquire(raw, SHIPPED))
        for base in (None, learned):
            for correct in (False, True):
                found += cases(with_sites(manual), Knowledge(learned=base), correct=correct)
    # The manuals' sites came four times each.
    found += [*cases(_treebank(), Knowledge(), correct=False)] * 3
    weights = fit_ranker(found, strength=0.05).weights
    save_ranker("attachments", Ranker({**weights, "project examples:repeat for": _REPEAT}))


if __name__ == "__main__":
    main()
