"""Fit the model of the reader on labelled sentences that the encoder never saw.

python -m training.flag_ranker

Ratings are the finer labels. But a rater is shown the phrase, so what editors marked unprompted counts too.
"""

from collections.abc import Iterator

from plainsense.attachments.reader_model import contests, features
from plainsense.attachments.sites import Site
from plainsense.engine.parsing import shared_parser
from training import flag_labels
from training.fitting import fit_classifier, save_ranker
from training.items import Item
from training.tasks import manual_items


def _shares(item: Item, at: int, site: Site, *, is_read_whole: bool) -> Iterator[float]:
    if at in item.ratings:
        yield item.ratings[at].share
    if is_read_whole:
        near = (flag for flag in item.flags or () if flag.first <= site.last and site.first <= flag.last)
        # A label that overlaps the phrase is half right: it is often the same doubt, marked from another word.
        yield max((flag.agreement * (1 if flag.anchor == at else 0.5) for flag in near), default=0)


def main() -> None:
    read_whole = flag_labels.labelled_manuals()
    items = {
        hash: item for hash, item in manual_items().items() if flag_labels.is_held_out(hash) and item.flags is not None
    }
    parses = shared_parser().parse_all(item.sentence for item in items.values())
    examples = [
        ([*features(contest, at)], share)
        for (hash, item), parse in zip(items.items(), parses, strict=True)
        for at, contest in contests(parse)
        for share in _shares(item, at, contest.site, is_read_whole=hash in read_whole)
    ]
    print(f"{len(items)} sentences, {len(examples)} labels, {sum(share for _, share in examples):.0f} ambiguous")
    save_ranker("flags", fit_classifier(examples, strength=0.1))


if __name__ == "__main__":
    main()
