"""The open items of many documents, the most useful first.

An answer is worth the chance that the engine is wrong on the item, plus a share of that chance on each open item that
it would teach about (SENA, section 4). The share shrinks with every answer that those items already have.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plainsense.corpus.agreement import is_disputed
from plainsense.corpus.items import KINDS, Item, WordItem, decision_on, items_in, key_of
from plainsense.engine.document import Document, Place
from plainsense.engine.project import Project
from plainsense.examples.dependencies import word_at
from plainsense.examples.records import Key
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse

DISPUTED = "disagreement"
"""As a limit, it gives the items that wait for adjudication."""

_SHARES = (0.5, 0.1, 0.1)  # of the doubt in the same construction or word, and under each of the two likeliest heads
_MOST_RENEWED = 8  # for one request; the rest is left to `renew`
_ROW = np.dtype(
    [
        ("doubt", np.float64),
        ("groups", np.intp, len(_SHARES)),
        ("subject", np.intp),
        ("lemmas", np.intp, 4),
        ("kind", np.int8),
        ("copies", np.int32),  # One answer settles every copy of a sentence.
        ("skipped", np.int32),
        ("is_open", np.bool_),
        ("is_disputed", np.bool_),
        ("is_stale", np.bool_),
    ]
)


class Progress(NamedTuple):
    decided: int
    total: int


class Queue:
    """With `annotator`, only that person's answers close an item, as blind annotation needs."""

    def __init__(self, project: Project, annotator: str | None = None) -> None:
        self.project, self.annotator = project, annotator
        self.documents: dict[Hashable, Document] = {}
        self._places: dict[str, dict[Hashable, list[Place]]] = defaultdict(dict)  # by sentence, then by document
        self._skips: dict[Key, int] = {}
        self._start_afresh()

    def show(self, name: Hashable, document: Document | None) -> None:
        """Add a document, or replace or remove the one of this name. Its new sentences wait in `unread`."""
        if (old := self.documents.get(name)) is document:
            return
        if document:
            self.documents[name] = document
        else:
            del self.documents[name]
        touched = dict.fromkeys(place.sentence.text for each in (old, document) if each for place in each.places)
        for text in touched:
            self._places[text].pop(name, None)
        for place in document.places if document else ():
            self._places[place.sentence.text].setdefault(name, []).append(place)
        for text in touched:
            if not self._places[text]:
                del self._places[text]
                self._unread.pop(text, None)
            elif text not in self._by_sentence:
                self._unread[text] = None
            self._count(text)

    def unread(self) -> Iterator[Sentence]:
        self._catch_up()
        return (self._first(text)[1].sentence for text in self._unread)

    def take(self, parses: Iterable[Parse]) -> None:
        """List the items in parses of `unread` sentences, which another thread may have made."""
        for parse in parses:
            if parse.sentence.text in self._places:
                self._list(parse.sentence.text, parse)

    def next(self, only: str = "") -> Item | None:
        """`only` is a lemma or a kind. Skipped items come last."""
        self._catch_up()
        rows, renewed = self._rows, 0
        while (wanted := self._wanted(only) & rows["is_disputed" if only == DISPUTED else "is_open"]).any():
            wanted &= rows["skipped"] == rows["skipped"][wanted].min()
            scores = np.where(wanted, self._scores(), -1)
            while rows["is_stale"][best := int(scores.argmax())] and renewed < _MOST_RENEWED:
                # An answer may have settled it, so it is judged again before it is offered.
                before, renewed = rows["doubt"][best], renewed + 1
                self._renew(best)
                scores[best] *= rows["doubt"][best] / max(before, 1e-9)
            if (fresh := wanted & ~rows["is_stale"]).any():
                best = int(np.where(fresh, scores, -1).argmax())
            if item := self.item(self._keys[best]):
                return item
            rows["copies"][best] = 0
        return None

    def renew(self, most: int) -> int:
        """Judge again some of the items that recent answers bear on, and say how many."""
        self._catch_up()
        rows = self._rows
        stale = np.flatnonzero(rows["is_stale"] & rows["is_open"] & (rows["copies"] > 0))
        chosen = stale[np.argsort(-rows["doubt"][stale], kind="stable")[:most]].tolist()
        for row in chosen:
            self._renew(row)
        return len(chosen)

    def skip(self, key: Key, *, undo: bool = False) -> None:
        self._skips[key] = 0 if undo else max(self._skips.values(), default=0) + 1
        if (row := self._by_sentence.get(key[0], {}).get(key)) is not None:
            self._rows["skipped"][row] = self._skips[key]

    def is_skipped(self, key: Key) -> bool:
        return bool(self._skips.get(key))

    def progress(self, only: str = "") -> Progress:
        self._catch_up()
        wanted = self._wanted(only)
        if only == DISPUTED:
            return Progress(0, int((wanted & self._rows["is_disputed"]).sum()))
        return Progress(int((wanted & ~self._rows["is_open"]).sum()), int(wanted.sum()))

    def item(self, key: Key) -> Item | None:
        if key[0] not in self._places:
            return None
        document, place = self._first(key[0])
        items = items_in(document, place, document.parse(place), self.annotator)
        return next((item for item in items if key_of(item) == key), None)

    def is_unread(self, sentence: Sentence) -> bool:
        return sentence.text in self._unread

    def states(self, sentence: Sentence) -> Iterator[tuple[Key, Literal["open", "decided", "disputed"]]]:
        for key, row in self._by_sentence.get(sentence.text, {}).items():
            entry = self._table[row]
            yield key, "open" if entry["is_open"] else "disputed" if entry["is_disputed"] else "decided"

    def name_of(self, document: Document) -> Hashable:
        """Also of a version that an edit has since replaced."""
        names = (name for name, each in self.documents.items() if each.name == document.name)
        return min(names, key=lambda name: self.documents[name] is not document)

    @property
    def _rows(self) -> NDArray[np.void]:
        return self._table[: len(self._keys)]

    def _start_afresh(self) -> None:
        decisions = self.project.knowledge.own
        decisions.watch()
        self._basis = decisions, self.project.glossary, self.project.knowledge.learned
        self._seen = len(decisions.changes)
        self._table = np.zeros(1024, _ROW)
        self._keys: list[Key] = []
        self._by_sentence: dict[str, dict[Key, int]] = {}
        self._numbers: dict[Hashable, int] = {None: 0}  # of groups, subjects and lemmas
        self._unread = dict.fromkeys(self._places)

    def _catch_up(self) -> None:
        decisions = self.project.knowledge.own
        if self._basis != (decisions, self.project.glossary, self.project.knowledge.learned):
            self._start_afresh()
        changes, self._seen = decisions.changes[self._seen :], len(decisions.changes)
        if changes:
            subjects = [self._numbers.get(subject, -1) for subject in {subject for _, subject in changes}]
            self._rows["is_stale"] |= np.isin(self._rows["subject"], subjects)
            texts = [text for text in dict.fromkeys(text for text, _ in changes) if text in self._by_sentence]
            for number, text in enumerate(texts):
                if text in self._places and number < _MOST_RENEWED:
                    self._list(text, self.project.parser.parse(self._first(text)[1].sentence), is_lazy=True)
                else:  # A merge or an import may bring any number of decisions.
                    self._table["copies"][[*self._by_sentence.pop(text).values()]] = 0
                    self._unread |= {text: None} if text in self._places else {}

    def _first(self, text: str) -> tuple[Document, Place]:
        name, places = next(iter(self._places[text].items()))
        return self.documents[name], places[0]

    def _list(self, text: str, parse: Parse, *, is_lazy: bool = False) -> None:
        old, rows = self._by_sentence.get(text, {}), {}
        self._table["copies"][[*old.values()]] = 0
        for item in items_in(*self._first(text), parse, self.annotator):
            key, decisions = key_of(item), self.project.knowledge.own
            is_open = decision_on(item, self.annotator) is None
            if item.is_ambiguous or not is_open:
                row = rows[key] = old[key] if key in old else self._new_row(key)
                entry, was_open = self._table[row], self._table["is_open"][row]
                entry["is_open"] = is_open
                entry["is_disputed"] = self.annotator is None and is_disputed(decisions.at(*key))
                if not (is_lazy and key in old and was_open == is_open):
                    self._judge(row, item)
        self._by_sentence[text] = rows
        self._unread.pop(text, None)
        self._count(text)

    def _new_row(self, key: Key) -> int:
        if len(self._keys) == len(self._table):
            self._table = np.concatenate([self._table, np.zeros_like(self._table)])
        self._table["skipped"][len(self._keys)] = self._skips.get(key, 0)
        self._keys.append(key)
        return len(self._keys) - 1

    def _count(self, text: str) -> None:
        if rows := self._by_sentence.get(text):
            self._table["copies"][[*rows.values()]] = sum(map(len, self._places.get(text, {}).values()))

    def _renew(self, row: int) -> None:
        self._table["is_stale"][row] = False
        if item := self.item(self._keys[row]):
            self._judge(row, item)

    def _judge(self, row: int, item: Item) -> None:
        entry = self._table[row]
        groups: list[Hashable]
        if isinstance(item, WordItem):
            sureness = item.ranked[0].probability if entry["is_open"] else 1
            subject, lemmas, groups = item.word.key, [item.word.lemma], [("word", item.word.key)]
        else:
            sureness, subject = max(item.chances.values()), item.site.link
            modifier, *heads = (word_at(item.parse, token) for token in (item.site.modifier, *[*item.chances][:2]))
            groups = [(subject, modifier, frozenset(heads)), *((subject, head) for head in heads)]
            lemmas = [item.parse.lower[item.site.anchor], *(each.rpartition(".")[0] for each in (modifier, *heads))]
        entry["doubt"], entry["kind"], entry["is_stale"] = 1 - sureness, KINDS.index(item.kind), False
        entry["subject"] = self._number(subject)
        entry["groups"] = self._padded(groups, len(_SHARES))
        entry["lemmas"] = self._padded([("lemma", lemma) for lemma in lemmas], 4)

    def _number(self, name: Hashable) -> int:
        return self._numbers.setdefault(name, len(self._numbers))

    def _padded(self, names: Iterable[Hashable], length: int) -> list[int]:
        return [*map(self._number, names), *[0] * length][:length]

    def _wanted(self, only: str) -> NDArray[np.bool_]:
        rows = self._rows
        wanted: NDArray[np.bool_] = rows["copies"] > 0
        if only == "attachment":
            wanted &= rows["kind"] != KINDS.index("sense")
        elif only in KINDS:
            wanted &= rows["kind"] == KINDS.index(only)
        elif only and only != DISPUTED:
            wanted &= (rows["lemmas"] == self._numbers.get(("lemma", only.removeprefix("lemma:")), -1)).any(1)
        return wanted

    def _scores(self) -> NDArray[np.float64]:
        rows, size = self._rows, len(self._numbers)
        doubt, groups = rows["doubt"], rows["groups"]
        own = doubt * rows["copies"] * rows["is_open"]
        is_decided = ~rows["is_open"] & (rows["copies"] > 0)
        pooled = np.bincount(groups.ravel(), own.repeat(len(_SHARES)), size)
        answers = np.bincount(groups[is_decided].ravel(), minlength=size)
        taught = (pooled[groups] - own[:, None]) / (1 + answers[groups]) * (groups > 0)
        # An answer that the engine expected teaches it little.
        scores: NDArray[np.float64] = own + doubt * (taught.clip(0) @ _SHARES)
        return scores
