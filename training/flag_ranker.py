"""Fit the model of the reader on rated phrases that the encoder never saw.

python -m training.flag_ranker
"""

from plainsense.attachments.reader_model import contests, features
from plainsense.engine.parsing import shared_parser
from training import flag_labels
from training.fitting import fit_classifier, save_ranker
from training.tasks import manual_items


def main() -> None:
    items = [item for hash, item in manual_items().items() if flag_labels.is_held_out(hash) and item.ratings]
    examples = [
        ([*features(contest, at)], item.ratings[at].share)
        for item, parse in zip(items, shared_parser().parse_all(item.sentence for item in items), strict=True)
        for at, contest in contests(parse)
        if at in item.ratings
    ]
    print(f"{len(items)} sentences, {len(examples)} phrases, {sum(share for _, share in examples):.0f} ambiguous")
    save_ranker("flags", fit_classifier(examples, strength=0.1))


if __name__ == "__main__":
    main()
