"""Fit the model of the reader on labelled sentences that the encoder never saw.

python -m training.flag_ranker
"""

from plainsense.attachments.reader_model import contests, features
from plainsense.engine.parsing import shared_parser
from plainsense.examples.ranker import Ranker
from training import flag_labels
from training.fitting import fit_classifier, save_ranker
from training.tasks import manual_items

_SHORT_STEP = -0.25
"""The encoder knows short steps mostly from the pairs, of which half are ambiguous; in a manual, most are clear.
The labelled sentences hold too few to fit this, so it is chosen on the development pairs."""


def main() -> None:
    items = [item for hash, item in manual_items().items() if flag_labels.is_held_out(hash) and item.flags is not None]
    examples = []
    for item, parse in zip(items, shared_parser().parse_all(item.sentence for item in items), strict=True):
        for at, contest in contests(parse):
            # A label that overlaps the phrase is half right: it is often the same doubt, marked from another word.
            site = contest.site
            near = (flag for flag in item.flags or () if flag.first <= site.last and site.first <= flag.last)
            share = max((flag.agreement * (1 if flag.anchor == at else 0.5) for flag in near), default=0)
            # A flag is fair if either of two editors would mark it.
            examples.append(([*features(contest, at)], 1 - (1 - share) ** 2))
    print(f"{len(items)} sentences, {len(examples)} phrases, {sum(share for _, share in examples):.0f} ambiguous")
    weights = fit_classifier(examples, strength=0.1).weights
    save_ranker("flags", Ranker({**weights, "structure:short step": _SHORT_STEP}))


if __name__ == "__main__":
    main()
