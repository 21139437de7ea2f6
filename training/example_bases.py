"""Count the shipped example bases.

    python -m training.example_bases

The general base has the treebanks' own trees and parses of WordNet's examples. The base for manuals has parses of
manuals, with our labels in place of the parser's choices where there are any.
"""

from collections.abc import Iterable

import click

from plainsense.engine.learning import add_parse
from plainsense.engine.parsing import Parser
from plainsense.examples.base import Base, Dependency, shipped_path
from plainsense.examples.dependencies import Tally
from plainsense.examples.knowledge import Knowledge
from plainsense.syntax.tree import Tree
from training import flag_labels, sense_corpora, treebanks
from training.manuals import all_hashes, manual_sentence
from training.tasks import CHECKED_WEIGHT, manual_items

_SHORTEST_EXAMPLE = 7
_ATTACHING = ("modifier", "and", "agent", "theme")


def general() -> Tally:
    tally = Tally()
    for path in treebanks.TRAINING:
        for item in treebanks.read_treebank(path):
            order = range(len(item.heads))
            columns = ([column.get(at, "") for at in order] for column in (item.pos, item.tags, item.relations))
            pos, tags, relations = columns
            tally.add(Tree(item.sentence, pos, tags, [item.heads[at] for at in order], relations))
    examples = [
        item
        for item in sense_corpora.dictionary_examples("wordnet")
        if len(item.sentence.spans) >= _SHORTEST_EXAMPLE and any(label.pos in "nv" for label in item.senses)
    ]
    for item, parse in zip(examples, Parser(None).parse_all(item.sentence for item in examples), strict=True):
        tally.add(parse, senses={label.tokens[0]: label.right[0] for label in item.senses if len(label.tokens) == 1})
    return tally


def manuals(size: int) -> Tally:
    """Held-out sentences stay out, because rankers are fitted on them."""
    tally, knowledge, items = Tally(), Knowledge(()), manual_items()
    hashes = sorted(all_hashes(), key=lambda hash: not (hash in items and items[hash].flags is not None))
    chosen = {
        hash: found.sentence
        for hash in hashes[:size]
        if not flag_labels.is_held_out(hash) and (found := manual_sentence(hash))
    }
    for hash, parse in zip(chosen, Parser(None).parse_all(chosen.values()), strict=True):
        if item := items.get(hash):
            for token, weight in item.head_weights.items():
                parse = parse.reattached(token, item.heads[token]) if weight == CHECKED_WEIGHT else parse
        add_parse(tally, parse, knowledge)
    return tally


def _worth_keeping(dependencies: Iterable[Dependency]) -> Iterable[Dependency]:
    """A phrase's attachment is kept from one sighting, the commoner kinds of dependency from two."""
    return (each for each in dependencies if each.weight >= 2 or (each.modifier and each.link not in _ATTACHING))


@click.command(help=__doc__)
@click.option("--sentences", default=60_000, help="How many sentences of manuals to read.")
def main(sentences: int) -> None:
    for name, tally in (("manuals", manuals(sentences)), ("general", general())):
        draft = shipped_path(name).with_suffix(".draft")
        draft.unlink(missing_ok=True)
        Base.of(name, _worth_keeping(tally.dependencies(0.8)), draft)
        draft.replace(shipped_path(name))


if __name__ == "__main__":
    main()
