"""Tags and trees on the English Web Treebank with gold tokens.

python -m benchmarks.parsing [--development]
"""

import click

from plainsense.attachments.ranking import attach
from plainsense.engine.parsing import shared_parser
from plainsense.examples.knowledge import Knowledge
from training.folders import CORPORA
from training.treebanks import DEVELOPMENT, read_treebank


@click.command(help=__doc__)
@click.option("--development", is_flag=True, help="Use the development part, not the test.")
def main(development: bool) -> None:
    items = read_treebank(DEVELOPMENT if development else CORPORA / "published/en_ewt-ud-test.conllu.gz")
    knowledge, tagged, attached, labelled, total = Knowledge(), 0, 0, 0, 0
    for item, parse in zip(items, shared_parser().parse_all(item.sentence for item in items), strict=True):
        tree = attach(parse, knowledge)[0]
        for token, head in item.heads.items():
            total += 1
            tagged += tree.pos[token] == item.pos[token]
            attached += tree.heads[token] == head
            # As in the CoNLL 2018 task, subtypes of relations do not count.
            is_same = tree.relations[token].partition(":")[0] == item.relations[token].partition(":")[0]
            labelled += tree.heads[token] == head and is_same
    print(f"{total} words: UPOS {tagged / total:.2%}, UAS {attached / total:.2%}, LAS {labelled / total:.2%}")


if __name__ == "__main__":
    main()
