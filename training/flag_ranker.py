"""Fit the model of the reader on labelled sentences that the encoder never saw.

python -m training.flag_ranker
"""

from plainsense.attachments.reader_model import contests, features
from plainsense.engine.parsing import shared_parser
from training import flag_labels
from training.fitting import fit_classifier, save_ranker
from training.tasks import manual_items


def main() -> None:
    items = [item for hash, item in manual_items().items() if flag_labels.is_held_out(hash) and item.flags is not None]
    examples = []
    for item, parse in zip(items, shared_parser().parse_all(item.sentence for item in items), strict=True):
        for at, contest in contests(parse):
            # A label that overlaps the phrase is half right: it is often the same doubt, marked from another word.
            site = contest.site
            near = (flag for flag in item.flags or () if flag.first <= site.last and site.first <= flag.last)
            share = max((flag.agreement * (1 if flag.anchor == at else 0.5) for flag in near), default=0)
            examples.append(([*features(contest, at)], share))
    print(f"{len(items)} sentences, {len(examples)} phrases, {sum(share for _, share in examples):.0f} ambiguous")
    save_ranker("flags", fit_classifier(examples, strength=0.3))


if __name__ == "__main__":
    main()
