"""Fit the sense ranker on what the encoder and the sense tables never saw: `python -m training.sense_ranker`.

Run it after either changes. The same labelled words are asked four ways: as they are, after other uses of the word
were corrected, cut short, and with their technical senses as a glossary's definitions.
"""

import gc
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from plainsense.engine.deciding import sense_draft
from plainsense.engine.parsing import shared_parser
from plainsense.examples.knowledge import Knowledge
from plainsense.examples.ranker import Evidence, Ranker
from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import Sense
from plainsense.lexicon.glossary import Entry, Glossary
from plainsense.senses.evidence import is_bare
from plainsense.senses.ranking import SURE, Context, SenseChooser, merged
from plainsense.senses.words import Word
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse
from training import flag_labels, manuals, sense_corpora
from training.fitting import calibration_error, fit_ranker, save_ranker
from training.folders import read_jsonl
from training.items import Item
from training.sense_tables import right_senses
from training.tasks import manual_items

DOCUMENT_SENTENCES = 150
GLOSSARY_CASES, BARE_CASES = 1_200, 1_800
_FRAMES = ("Check the _ .", "_", "The _ may change .", "About the _", "It depends on the _ .", "Each _ is different .")


class Labelled(NamedTuple):
    parse: Parse
    word: Word
    context: Context
    right: list[Sense]


class Asked(NamedTuple):
    senses: Sequence[Sense]
    case: tuple[list[list[Evidence]], list[int]]


def _semcor() -> Iterator[tuple[Item, Context]]:
    held_out = (item for item in sense_corpora.semcor("brown1", "brown2") if sense_corpora.is_held_out(item.document))
    for _, group in groupby(held_out, lambda item: item.document):
        items = list(group)
        sentences = [item.sentence for item in items]
        yield from ((item, Context(None, sentences, index)) for index, item in enumerate(items))


def _manuals() -> Iterator[tuple[Item, Context]]:
    """A run of sentences from one manual stands for a document. Every other run is enough."""
    labelled = {hash: item for hash, item in manual_items().items() if flag_labels.is_held_out(hash) and item.senses}
    for _, group in groupby(read_jsonl(manuals.SENTENCES), lambda row: row["source"]):
        rows = list(group)
        for first in range(0, len(rows), 2 * DOCUMENT_SENTENCES):
            run = rows[first : first + DOCUMENT_SENTENCES]
            if items := {
                at: item for at, row in enumerate(run) if (item := labelled.get(manuals.sentence_hash(row["text"])))
            }:
                sentences = [Sentence.of(row["text"], map(tuple, row.get("atoms", ()))) for row in run]
                yield from ((item, Context(None, sentences, at)) for at, item in items.items())


def _labelled(placed: Sequence[tuple[Item, Context]]) -> list[Labelled]:
    parses = shared_parser().parse_all(item.sentence for item, _ in placed)
    return [
        Labelled(parse, Word(label.tokens, label.lemma, label.pos), context, right)
        for (item, context), parse in zip(placed, parses, strict=True)
        for label in item.senses
        if len(dictionary.senses(label.lemma, label.pos)) > 1 and (right := right_senses(label))
    ]


def _ask(words: Sequence[Labelled], knowledge: Knowledge, glossary: Glossary) -> list[Asked]:
    chooser, asked = SenseChooser(knowledge, glossary, shared_parser().parse), []
    for parse, word, context, right in words:
        question = chooser.question(parse, word, context)
        places = [at for at, sense in enumerate(question.senses) if sense.gloss in (each.gloss for each in right)]
        asked.append(Asked(question.senses, (chooser.evidence(question), places)))
    return asked


def _after_corrections(words: Sequence[Labelled], asked: Sequence[Asked]) -> list[Asked]:
    """In half of the text, a writer corrects the encoder's mistakes, and confirms a few of its answers."""
    chance, knowledge, later = random.Random(0), Knowledge(), []
    for each, (_, (evidence, right)) in zip(words, asked, strict=True):
        is_wrong = np.argmax([own[0].weight for own in evidence]) not in right
        if 2 * each.context.index >= len(each.context.sentences):
            later.append(each)
        elif is_wrong or chance.random() < 0.2:
            knowledge.update([sense_draft(None, each.parse.sentence, each.word, each.right[0], None, "quick-fix")])
    return _ask([each for each in later if knowledge.checked.about(each.word.key)], knowledge, Glossary())


def _in_bare_sentences(words: Sequence[Labelled]) -> list[Asked]:
    """Our labels are on full sentences, so headings and short steps are made from them."""
    chance, cut = random.Random(0), []
    for each in chance.sample([each for each in words if len(each.word.tokens) == 1], BARE_CASES):
        head, own = each.word.head, each.parse.words
        before, after = own[max(head - 2, 0) : head], own[head + 1 : head + 2]
        if each.word.pos == "n" and chance.random() < 0.6:
            before, after = (part.split() for part in chance.choice(_FRAMES).split("_"))
        parse = shared_parser().parse(Sentence.of_words([*before, own[head], *after]))
        cut.append(each._replace(parse=parse, word=each.word._replace(tokens=(len(before),))))
    return _ask([each for each in cut if is_bare(each.parse)], Knowledge(), Glossary())


def _with_honest_first_sense(words: Sequence[Labelled], asked: Sequence[Asked]) -> None:
    """WordNet's order comes from counts in SemCor, these very documents included. Take their share out."""
    held_out = Counter(each.right[0].id for each in words)
    for senses, (evidence, _) in asked:
        counts = {s.id: s.count - held_out[s.id] for s in dictionary.senses(senses[0].lemma, senses[0].pos) if s.rank}
        firsts = [id for id, count in counts.items() if max(count, 0) == max(0, *counts.values())]
        for sense, own in zip(senses, evidence, strict=True):
            share = (sense.id in firsts) / max(len(firsts), 1)
            own[:] = (item._replace(weight=share) if item.source.startswith("first sense") else item for item in own)


def _as_glossary(words: Sequence[Labelled]) -> list[Asked]:
    def defined(word: Word) -> list[Sense]:
        return [sense for sense in dictionary.senses(word.lemma, word.pos) if sense.inventory == "technical"]

    usable = [each for each in words if len(defined(each.word)) > 1 and each.right[0].inventory == "technical"]
    usable = usable[:: len(usable) // GLOSSARY_CASES + 1]
    senses = dict.fromkeys(sense for each in usable for sense in defined(each.word))
    entries = (Entry(sense.lemma.replace("_", " "), sense.gloss, sense.pos, (), Path(), 1) for sense in senses)
    return _ask(usable, Knowledge(), Glossary(entries))


def _outcomes(asked: Sequence[Asked], ranker: Ranker) -> Iterator[tuple[float, bool]]:
    for senses, (evidence, right) in asked:
        chances = dict(zip((sense.id for sense in senses), ranker.probabilities(evidence), strict=True))
        sense, confidence = merged(senses, chances)[0]
        yield confidence, dictionary.leader(sense.id) in (dictionary.leader(senses[at].id) for at in right)


def _report(name: str, asked: Sequence[Asked], ranker: Ranker) -> None:
    confidences, outcomes = map(np.array, zip(*_outcomes(asked, ranker), strict=True))
    alone = Ranker({source: 1 for source in ranker.weights if source.startswith("encoder")})
    print(
        f"{name}: {len(asked)} ambiguous words, {outcomes.mean():.1%} right",
        f"(the encoder alone {np.mean([is_right for _, is_right in _outcomes(asked, alone)]):.1%}),",
        f"calibration error {calibration_error([*confidences], [*outcomes]):.3f}",
    )
    for bar in sorted({0.6, 0.7, 0.8, 0.9, SURE}):
        sure = confidences >= bar
        print(
            f"  at {bar}{' (SURE)' * (bar == SURE)}: {sure.mean():.0%} sure, {outcomes[sure].mean():.1%} of them right"
        )


def main() -> None:
    gc.disable()  # Every case lives to the end.
    bodies: dict[str, list[Asked]] = {}
    for name, placed in (("SemCor", _semcor), ("manuals", _manuals)):
        words = _labelled([*placed()])
        bodies[name] = _ask(words, Knowledge(), Glossary())
        bodies[f"{name}, corrected"] = _after_corrections(words, bodies[name])
        if name == "SemCor":
            _with_honest_first_sense(words, [*bodies[name], *bodies[f"{name}, corrected"]])
    bodies["manuals, bare"] = _in_bare_sentences(words)
    bodies["manuals, by definitions"] = _as_glossary(words)
    ranker = fit_ranker([each.case for asked in bodies.values() for each in asked], strength=0.3)
    save_ranker("senses", ranker)
    for name, asked in bodies.items():
        _report(name, asked, ranker)


if __name__ == "__main__":
    main()
