"""Senses of all words: `python -m benchmarks.senses [unified|semeval2007|senseval2]`.

`unified` is Raganato et al.'s ALL, and `semeval2007` the part of it that settings may be chosen on. Both give the
lemma and part of speech, except in the row from raw text. `senseval2` is the original task, which gives neither.
"""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import numpy as np

from benchmarks.senses_keys import coarse_senses, read_keys, senseval_files
from plainsense.engine import results
from plainsense.engine.document import Document
from plainsense.engine.parsing import shared_parser
from plainsense.engine.project import Project
from plainsense.examples.knowledge import Knowledge
from plainsense.examples.ranker import Evidence, Ranker, shipped_ranker
from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import Sense
from plainsense.lexicon.glossary import Glossary
from plainsense.lexicon.lemmas import WORDNET_POS, base_forms, lemma_at
from plainsense.markup import FORMATS
from plainsense.senses.cascade import METHODS, cascade
from plainsense.senses.ranking import Context, SenseChooser, merged
from plainsense.senses.tagged import Tagged, Use
from plainsense.senses.words import Word
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse
from training import sense_corpora
from training.items import Item

SOURCES = ("pattern", "word expert", "nearby use", "field", "examples", "first sense")
_CLOSING = re.compile(r"[.,;:!?)%]+|['’](s|re|ve|ll|d|m)?|n't")


class Target(NamedTuple):
    parse: Parse
    word: Word
    context: Context


def _chooser() -> SenseChooser:
    return SenseChooser(Knowledge(), Glossary(), shared_parser().parse)


def _targets(items: Sequence[Item]) -> list[Target]:
    sentences = [item.sentence for item in items]
    return [
        Target(parse, Word(label.tokens, label.lemma, label.pos), Context(None, sentences, index))
        for index, parse in enumerate(shared_parser().parse_all(sentences))
        for label in items[index].senses
    ]


def _by_cascade(targets: Sequence[Target], methods: Sequence[str] = METHODS) -> list[str]:
    uses = [Use(Tagged.of(target.parse.sentence, target.parse.tags), target.word) for target in targets]
    return [key for key, _ in cascade(uses, methods)]


def _best(
    senses: Sequence[Sense], evidence: Sequence[list[Evidence]], ranker: Ranker, wordnet_only: bool
) -> str | None:
    chances = dict(zip((sense.id for sense in senses), ranker.probabilities(evidence), strict=True))
    if wordnet_only:
        return max(senses, key=lambda sense: (sense.wordnet is not None, chances[sense.id])).wordnet
    return merged(senses, chances)[0][0].wordnet


def _is_other(left_out: str, source: str) -> bool:
    return not source.endswith(left_out)


def _from_raw_text(items: Sequence[Item], project: Project) -> Iterator[str | None]:
    """The engine cuts, tags and lemmatizes by itself. A word that it gives no sense is wrong."""
    text, offsets = "", []
    for item in items:
        starts, is_quoting, glue = [], False, True
        for word in item.sentence.words:
            is_quoting ^= word == '"'
            text += " " * (not (glue or _CLOSING.fullmatch(word) or (word == '"' and not is_quoting)))
            starts.append(len(text))
            text, glue = text + word, word in ("(", "$") or (word == '"' and is_quoting)
        offsets += [starts[label.tokens[-1 if label.pos == "n" else 0]] for label in item.senses]
        text += " " if text.rstrip('"')[-1] in ".!?" else "\n\n"
    sentences = results.sentences(Document.of_text(project, text, FORMATS["text"]))
    keys = {token.start: token.sense.wordnet for each in sentences for token in each.tokens if token.sense}
    return map(keys.get, offsets)


def unified(name: str) -> None:
    documents = [list(items) for _, items in groupby(sense_corpora.unified(name), lambda item: item.document)]
    labels = [label for items in documents for item in items for label in item.senses]
    targets, chooser, ranker = [*map(_targets, documents)], _chooser(), shipped_ranker("senses")
    questions = (chooser.question(*target) for document in targets for target in document)
    asked = [(question.senses, chooser.evidence(question)) for question in questions]

    def row(title: str, keys: Sequence[str | None]) -> None:
        print(
            f"| {title} | {100 * np.mean([key in label.right for key, label in zip(keys, labels, strict=True)]):.1f} |"
        )

    def ranked(keep: Callable[[str], bool], wordnet_only: bool = False) -> list[str | None]:
        weights = {source: weight for source, weight in ranker.weights.items() if keep(source.partition(":")[0])}
        return [_best(senses, evidence, Ranker(weights), wordnet_only) for senses, evidence in asked]

    print(f"| {name}, {len(labels)} items | right, % |\n|---|---|")
    for count, title in enumerate(
        ("first sense", "with patterns", "and word experts", "and propagation: the paper's methods")
    ):
        row(title, [key for document in targets for key in _by_cascade(document, METHODS[:count])])
    row("encoder alone", ranked(lambda source: source == "encoder"))
    row("whole engine", [chooser.choose(*target).senses[0][0].wordnet for document in targets for target in document])
    for left_out in SOURCES:
        row(f"whole engine without: {left_out}", ranked(partial(_is_other, left_out)))
    row("whole engine, WordNet's senses only and none merged", ranked(lambda source: True, wordnet_only=True))
    with TemporaryDirectory() as folder:
        project = Project(Path(folder))
        row("whole engine from raw text", [key for items in documents for key in _from_raw_text(items, project)])


def _senseval2_sentences(text: str) -> Iterator[tuple[Sentence, dict[str, tuple[int, ...]]]]:
    """Each with the tokens of each instance: its head, then the satellites that the task marks as parts of it."""
    words, places, heads = list[str](), dict[str, int](), dict[str, list[str]]()
    for line in (*text.split("\n"), None):
        if found := re.match(r'\s*<(head|sat) id="(.*?)"(?:\s+sats="(.*?)")?', line or ""):
            places[found[2]] = len(words)
            if found[1] == "head":
                heads[found[2]] = [found[2], *(found[3] or "").split()]
        words += html.unescape(re.sub("<.*?>", "", line or "")).split()
        if words and (line is None or words[-1] in (".", "!", "?")):
            tokens = {id: tuple(places[part] for part in parts if part in places) for id, parts in heads.items()}
            yield Sentence.of_words(words), tokens
            words, places, heads = [], {}, {}


def _word_at(parse: Parse, tokens: tuple[int, ...]) -> Word | None:
    """The task also asks for auxiliaries and names, to which the engine gives no sense of its own accord."""
    head, found = tokens[0], list[Word]()
    for parts in dict.fromkeys((tuple(sorted(tokens)), (head,))):
        for pos in (WORDNET_POS.get(parse.pos[head], "r"), *"arnv"):
            for form in (lemma_at(parse, head), parse.lower[head], *base_forms(parse.lower[head], pos)):
                lemma = "_".join(form if token == head else parse.lower[token] for token in parts)
                found += (Word(parts, lemma.replace("-", joint), pos) for joint in ("-", "_", ""))
    return next((word for word in found if any(s.wordnet for s in dictionary.senses(word.lemma, word.pos))), None)


def senseval2() -> None:
    files, chooser, coarse = senseval_files(), _chooser(), coarse_senses("senseval2-aw")
    keys = read_keys(files["senseval2-aw/key"])
    answers: dict[str, dict[str, str]] = {"whole engine": {}, "the paper's methods": {}}
    for text in re.findall(r"<text .*?>(.*?)</text>", files["senseval2-aw/eng-all-words.test.xml"], re.S):
        sentences, heads = zip(*_senseval2_sentences(text), strict=True)
        targets = {
            id: Target(parse, word, Context(None, sentences, index))
            for index, parse in enumerate(shared_parser().parse_all(sentences))
            for id, tokens in heads[index].items()
            if (word := _word_at(parse, tokens))
        }
        answers["whole engine"] |= {id: chooser.choose(*each).senses[0][0].label for id, each in targets.items()}
        answers["the paper's methods"] |= zip(targets, _by_cascade([*targets.values()]), strict=True)
    current = [id for id, right in keys.items() if any("%" in key and dictionary.sense(key) for key in right)]
    print(f"| | {len(current)} with a WordNet 3.0 key | all {len(keys)}, fine | coarse |\n|---|---|---|---|")
    for title, given in answers.items():
        scores = (
            np.mean([grain(given.get(id, "")) in map(grain, keys[id]) for id in ids])
            for ids, grain in ((current, str), ([*keys], str), ([*keys], coarse))
        )
        print(f"| {title} |", *(f"{100 * score:.1f} |" for score in scores))


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(["unified", "semeval2007", "senseval2"]), default="unified")
def main(name: str) -> None:
    if name == "senseval2":
        senseval2()
    else:
        unified("ALL" if name == "unified" else name)


if __name__ == "__main__":
    main()
