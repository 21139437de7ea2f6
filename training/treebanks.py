"""Read Universal Dependencies treebanks."""

import random
from collections.abc import Sequence
from pathlib import Path

import conllu

from plainsense.syntax.labels import RELATIONS, TAGS
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tokens import Span
from training.folders import CORPORA, read_text
from training.items import Item

TRAINING = (CORPORA / "train/en_ewt-ud-train.conllu.gz", CORPORA / "train/en_pud-ud-test.conllu.gz")
DEVELOPMENT = CORPORA / "train/en_ewt-ud-dev.conllu.gz"


def read_treebank(path: Path, *, adapt: bool = False) -> list[Item]:
    """With `adapt`, most hyphenated words are joined as our tokenizer joins them, and some names stand in for code."""
    chance = random.Random(0)
    items = []
    for tree in conllu.parse(
        read_text(path), fields=["id", "form", "lemma", "upos", "xpos", "_", "head", "deprel", "deps", "misc"]
    ):
        words = [word for word in tree if isinstance(word["id"], int)]
        groups = _hyphenated(words) if adapt and chance.random() < 0.75 else [[word] for word in words]
        place = {word["id"]: index for index, group in enumerate(groups) for word in group} | {0: -1}
        item = Item(Sentence.of_words(["".join(word["form"] for word in group) for group in groups]))
        for index, group in enumerate(groups):
            word = next(word for word in group if place[word["head"]] != index)
            item.heads[index] = place[word["head"]]
            item.pos[index] = word["upos"]
            if word["xpos"] in TAGS:
                item.tags[index] = word["xpos"]
            item.relations[index] = word["deprel"] if word["deprel"] in RELATIONS else word["deprel"].partition(":")[0]
        if adapt:
            item.sentence = with_names_as_code(item, chance)
        items.append(item)
    return items


def with_names_as_code(item: Item, chance: random.Random) -> Sentence:
    """Hide a few names, so that the encoder learns to read inline code as a noun."""
    spans = (
        Span(span.start, span.end, span.code or (item.pos.get(index) == "PROPN" and chance.random() < 0.12))
        for index, span in enumerate(item.sentence.spans)
    )
    return Sentence(item.sentence.text, tuple(spans))


def _hyphenated(words: Sequence[conllu.Token]) -> list[list[conllu.Token]]:
    groups: list[list[conllu.Token]] = []
    for word in words:
        previous = groups[-1][-1] if groups else None
        touching = previous is not None and (previous["misc"] or {}).get("SpaceAfter") == "No"
        if previous is not None and touching and "HYPH" in (previous["xpos"], word["xpos"]):
            groups[-1].append(word)
        else:
            groups.append([word])
    # A group that is not one subtree cannot be one token.
    return [
        part
        for group in groups
        for part in (
            [group]
            if sum(word["head"] not in {other["id"] for other in group} for word in group) == 1
            else [[word] for word in group]
        )
    ]
