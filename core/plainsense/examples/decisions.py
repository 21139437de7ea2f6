"""What people decided, indexed by what it is about."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter

from plainsense.examples.records import Answer, Key, Record, Topic

_AGE = attrgetter("time")


class Decisions:
    """`me` is the annotator whose own records come before other people's."""

    def __init__(self, me: str | None = None) -> None:
        self.me = me
        self._by_sentence: dict[str, dict[str, Record]] = defaultdict(dict)
        self._by_subject: dict[str, dict[str, Record]] = defaultdict(dict)
        self.imported: dict[str | None, dict[str, Record]] = {}  # records of tokens, by document and sentence
        self.changes: list[tuple[str, str]] = []  # each sentence and subject that was touched since `watch`
        self._is_watched = False

    def watch(self) -> None:
        self._is_watched = True

    def update(self, added: Sequence[Record], removed: Sequence[Record] = ()) -> None:
        for record in removed:
            self._by_sentence[record.sentence].pop(record.id, None)
            self._by_subject[subject_of(record)].pop(record.id, None)
            if record.kind == "tokens":
                self.imported.get(record.document, {}).pop(record.sentence, None)
        for record in added:
            if record.kind == "tokens":
                self.imported.setdefault(record.document, {})[record.sentence] = record
            else:
                self._by_sentence[record.sentence][record.id] = self._by_subject[subject_of(record)][record.id] = record
        if self._is_watched:
            self.changes += ((record.sentence, subject_of(record)) for record in (*added, *removed))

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

    def settled(self, sentence: str, document: str | None, annotator: str | None = None) -> list[Record]:
        """The prevailing record on each thing in the sentence. With `annotator`, only that person's records count."""
        records = (each for each in self.on(sentence) if annotator in (None, each.annotator))
        return [record for group in by_key(records).values() if (record := self.prevailing(group, document))]

    def about(self, subject: str) -> list[Record]:
        """The prevailing record of each sentence that teaches about a word (`driver.n`) or a head's phrases."""
        groups = by_key(self._by_subject.get(subject, {}).values())
        return [record for group in groups.values() if (record := self.prevailing(group))]

    def subjects(self) -> list[str]:
        return [subject for subject, records in self._by_subject.items() if records and subject]


def by_key(records: Iterable[Record]) -> dict[Key, list[Record]]:
    groups = defaultdict(list)
    for record in records:
        groups[record.key].append(record)
    return groups


def subject_of(record: Record) -> str:
    """The word whose sense was decided, or the link (such as a preposition) of the phrase."""
    if record.construction:
        return record.construction.link
    return record.word if record.word and record.verdict != "ambiguous" else ""  # That teaches nothing.


def substance(answer: Answer | None) -> tuple[object, ...]:
    """Equal for two answers that say the same."""
    return (answer.verdict, answer.head, answer.sense) if answer else ()
