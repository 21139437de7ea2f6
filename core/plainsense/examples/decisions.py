"""What people decided, indexed by what it is about."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter

from plainsense.examples.records import Answer, Record, Topic

_AGE = attrgetter("time")


class Decisions:
    """`me` is the annotator whose own records come before other people's."""

    def __init__(self, me: str | None = None) -> None:
        self.me = me
        self._by_sentence: dict[str, dict[str, Record]] = defaultdict(dict)
        self._by_subject: dict[str, dict[str, Record]] = defaultdict(dict)

    def update(self, added: Iterable[Record], removed: Iterable[Record] = ()) -> None:
        for record in removed:
            self._by_sentence[record.sentence].pop(record.id, None)
            self._by_subject[subject_of(record)].pop(record.id, None)
        for record in added:
            self._by_sentence[record.sentence][record.id] = self._by_subject[subject_of(record)][record.id] = record

    def on(self, sentence: str) -> list[Record]:
        return [*self._by_sentence.get(sentence, {}).values()]

    def at(self, sentence: str, topic: Topic, anchor: int) -> list[Record]:
        return [record for record in self.on(sentence) if record.key == (sentence, topic, anchor)]

    def final(self, sentence: str, topic: Topic, anchor: int, document: str | None) -> Record | None:
        return self.prevailing(self.at(sentence, topic, anchor), document)

    def prevailing(self, records: Sequence[Record], document: str | None = None) -> Record | None:
        """The same document's records win; then an adjudication, then one's own latest, then the majority."""
        if len(records) < 2:
            return records[0] if records else None
        records = sorted([record for record in records if record.document == document] or records, key=_AGE)
        latest = {record.annotator: record for record in records}
        if adjudications := [record for record in records if record.kind == "adjudication"]:
            return adjudications[-1]
        if self.me in latest:
            return latest[self.me]
        votes = Counter(substance(record.answer) for record in latest.values())
        return max(latest.values(), key=lambda record: (votes[substance(record.answer)], record.time))

    def about(self, subject: str) -> list[Record]:
        """The prevailing record of each sentence that teaches about a word (`driver.n`) or a head's phrases."""
        groups = defaultdict(list)
        for record in self._by_subject.get(subject, {}).values():
            groups[record.key].append(record)
        return [record for group in groups.values() if (record := self.prevailing(group))]

    def subjects(self) -> list[str]:
        return [subject for subject, records in self._by_subject.items() if records and subject]


def subject_of(record: Record) -> str:
    """The word whose sense was decided, or the link (such as a preposition) of the phrase."""
    return record.word or (record.construction.link if record.construction else "")


def substance(answer: Answer | None) -> tuple[object, ...]:
    """Equal for two answers that say the same."""
    return (answer.verdict, answer.head, answer.sense) if answer else ()
