"""How far annotators agree. Adjudications are left out: they are not independent answers."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import attrgetter

from plainsense.examples.decisions import by_key, substance
from plainsense.examples.records import Key, Record, Topic
from plainsense.lexicon import dictionary

TOPICS: tuple[Topic, ...] = ("sense", "attachment")
_Labels = dict[Key, dict[str, Hashable]]


@dataclass(frozen=True, slots=True)
class Agreement:
    """A coefficient is None where it is not defined: with no shared items, or with one label for all of them."""

    topic: Topic
    annotators: tuple[str, ...]
    items: int  # that two or more of them answered
    observed: float | None  # the share of pairs of answers that agree
    kappa: float | None  # Cohen's; for more than two people, the mean over pairs
    alpha: float | None  # Krippendorff's, nominal


def answers(records: Iterable[Record]) -> dict[str, Record]:
    """Each annotator's latest, from records on one item. "Clear as written" chooses no reading, so it is none."""
    given = (each for each in records if each.kind not in ("adjudication", "clear") and each.topic in TOPICS)
    return {record.annotator: record for record in sorted(given, key=attrgetter("time"))}


def is_disputed(records: Sequence[Record]) -> bool:
    """An adjudication ends a dispute."""
    if len(records) < 2 or any(record.kind == "adjudication" for record in records):
        return False
    return len({label_of(record) for record in answers(records).values()}) > 1


def label_of(record: Record) -> Hashable:
    """A sense by its id. A head by how many words away it stands, so that labels recur as chance correction needs."""
    answer = record.answer
    if answer and answer.sense:
        sense = dictionary.sense(answer.sense)
        return sense.id if sense else answer.sense
    if answer and answer.head and record.anchor:
        sentence = record.as_sentence()
        return sum((span.start < answer.head[1]) - (span.start < record.anchor[1]) for span in sentence.spans)
    return substance(answer)


def agreements(records: Iterable[Record], annotators: Sequence[str] = ()) -> Iterator[Agreement]:
    """For each topic: everyone together, and then each pair if there are more than two people."""
    groups = by_key(record for record in records if not annotators or record.annotator in annotators)
    for topic in TOPICS:
        given = {key: answers(group) for key, group in groups.items() if key[1] == topic}
        labels = {key: {who: label_of(each) for who, each in own.items()} for key, own in given.items() if len(own) > 1}
        shared = Counter(pair for own in labels.values() for pair in combinations(sorted(own), 2))
        pairs = [_agreement(topic, pair, labels, [_kappa(pair, labels)]) for pair in sorted(shared)]
        if len(pairs) != 1:
            everyone = tuple(sorted({who for pair in shared for who in pair}))
            yield _agreement(topic, everyone, labels, [pair.kappa for pair in pairs])
        yield from pairs


def _agreement(topic: Topic, people: tuple[str, ...], labels: _Labels, kappas: Sequence[float | None]) -> Agreement:
    from nltk.metrics.agreement import AnnotationTask

    theirs = ({who: own[who] for who in people if who in own} for own in labels.values())
    items = [own for own in theirs if len(own) > 1]
    matches = [one == other for own in items for one, other in combinations(own.values(), 2)]
    triples = [(who, f"{number:09}", repr(label)) for number, own in enumerate(items) for who, label in own.items()]
    alpha = AnnotationTask(triples).alpha() if len({label for _, _, label in triples}) > 1 else None
    return Agreement(topic, people, len(items), _mean(matches), _mean(kappas), alpha)


def _kappa(pair: tuple[str, str], labels: _Labels) -> float | None:
    from sklearn.metrics import cohen_kappa_score

    shared = [own for own in labels.values() if pair[0] in own and pair[1] in own]
    one, other = ([repr(own[who]) for own in shared] for who in pair)
    return float(cohen_kappa_score(one, other)) if len({*one, *other}) > 1 else None


def _mean(values: Sequence[float | None]) -> float | None:
    defined = [value for value in values if value is not None]
    return sum(defined) / len(defined) if defined else None
