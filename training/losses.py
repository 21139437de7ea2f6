"""What a batch of sentences costs, for whichever labels they have."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

from plainsense.lexicon import dictionary
from plainsense.senses.vectors import priors
from plainsense.syntax.encoder import SENSE_SIZE
from plainsense.syntax.labels import KINDS, POS, RELATIONS, TAGS
from plainsense.syntax.pieces import Pieces
from training.items import Item
from training.network import Network, padding_for
from training.sense_table import SenseTable

Losses = Iterator[tuple[str, Tensor]]
WEIGHTS = {"pos": 0.3, "tag": 0.3, "arc": 1, "relation": 0.7, "sense": 2.5, "concept": 0.5, "flag": 8, "detail": 2}
_LIKELY, _GRAVE = 0.4, 0.85  # A phrase that nearly every editor would mark counts as grade 2.


def losses(network: Network, table: SenseTable, items: Sequence[Item], pieces: Sequence[Pieces]) -> Losses:
    """Each is a sum over labels, so that a label weighs the same in any batch."""
    ids, shapes, firsts = (
        pad_sequence([torch.tensor(row) for row in rows], True) for rows in zip(*pieces, strict=True)
    )
    words = network.words(ids, shapes, firsts, padding_for([len(sentence.ids) for sentence in pieces]))
    padding = padding_for([len(sentence.firsts) for sentence in pieces])
    yield from _syntax(network, items, words.syntax, padding)
    yield from _senses(network, table, items, words.sense)
    if any(item.flags is not None for item in items):
        yield from _flags(network, items, words.flag, padding)


def _columns(rows: Sequence[Sequence[float]]) -> list[Tensor]:
    return [torch.tensor(column) for column in zip(*rows, strict=True)]


def _syntax(network: Network, items: Sequence[Item], words: Tensor, padding: Tensor) -> Losses:
    for name, field, names in (("pos", "pos", POS), ("tag", "tags", TAGS)):
        rows = [(b, i + 1, names.index(y)) for b, item in enumerate(items) for i, y in getattr(item, field).items()]
        if rows:
            batch, word, right = _columns(rows)
            yield name, cross_entropy(getattr(network, name)(words[batch, word]), right, reduction="sum")
    arcs = [
        (b, i + 1, head + 1, float(item.head_weights.get(i, 1)))
        for b, item in enumerate(items)
        for i, head in item.heads.items()
    ]
    if arcs:
        batch, word, head, weight = _columns(arcs)
        yield "arc", (cross_entropy(network.arc(words, padding)[batch, 0, word], head, reduction="none") * weight).sum()
    relations = [
        (b, i + 1, item.heads[i] + 1, RELATIONS.index(relation))
        for b, item in enumerate(items)
        for i, relation in item.relations.items()
    ]
    if relations:
        batch, word, head, right = _columns(relations)
        yield (
            "relation",
            cross_entropy(network.relations(words[batch, word], words[batch, head]), right, reduction="sum"),
        )


def _senses(network: Network, table: SenseTable, items: Sequence[Item], words: Tensor) -> Losses:
    places: list[tuple[int, int]] = []
    columns: dict[int, int] = {}
    choices, features, answers = [], [], []
    for b, item in enumerate(items):
        for label in item.senses:
            senses = dictionary.senses(label.lemma, label.pos)
            right = [sense.id in label.right or sense.wordnet in label.right for sense in senses]
            if len(senses) > 1 and any(right):
                # A compound is read at its noun, a phrasal verb at its verb.
                places.append((b, label.tokens[-1 if label.pos == "n" else 0] + 1))
                choices.append(torch.tensor([columns.setdefault(table.rows[s.concept], len(columns)) for s in senses]))
                features.append(torch.tensor(priors(senses)))
                answers.append(torch.tensor(right))
    if not places:
        return
    vectors = network.senses(words[tuple(_columns(places))]).float()
    choice, answer = pad_sequence(choices, True, -1), pad_sequence(answers, True)
    against_all = (vectors[:, :SENSE_SIZE] @ table(list(columns)).T).float()
    own = against_all.gather(1, choice.clamp(min=0))
    scores = own + (pad_sequence(features, True) * vectors[:, None, SENSE_SIZE:]).sum(-1)

    def total(logits: Tensor, kept: Tensor) -> Tensor:
        return logits.masked_fill(~kept, -1e4).logsumexp(-1)

    yield "sense", (total(scores, choice >= 0) - total(scores, answer)).sum()
    # Telling a sense from those of the batch's other words too makes the vectors say what the word means.
    yield "concept", (against_all.logsumexp(-1) - total(own, answer)).sum()


def _flags(network: Network, items: Sequence[Item], words: Tensor, padding: Tensor) -> Losses:
    pointers = network.pointer(words, padding)
    logits = network.flags(words, pointers.detach()).float()
    targets, looked_at = torch.zeros(logits.shape[:2]), torch.zeros(logits.shape[:2])
    details = []
    for b, item in enumerate(items):
        looked_at[b, 1 : len(item.sentence.spans) + 1] = item.flags is not None
        for flag in item.flags or ():
            at = flag.anchor + 1
            targets[b, at] = flag.agreement
            right = torch.tensor([*(flag.heads or (-101, -101)), flag.first, flag.last]) + 1  # -100 is passed over.
            details += [
                cross_entropy(pointers[b, :, at], right, reduction="sum"),
                binary_cross_entropy_with_logits(logits[b, at, 1], torch.tensor(flag.grave)),
                cross_entropy(logits[b, at, 2:], torch.tensor(KINDS.index(flag.kind))),
            ]
        for anchor, rating in item.ratings.items():
            at = anchor + 1
            targets[b, at] = rating.share
            if rating.share >= _LIKELY:
                is_grave = torch.tensor(float(rating.share >= _GRAVE))
                details.append(binary_cross_entropy_with_logits(logits[b, at, 1], is_grave))
            if rating.pointed:
                right = torch.tensor(rating.pointed) + 1
                details.append(rating.share * cross_entropy(pointers[b, : len(right), at], right, reduction="sum"))
    yield "flag", binary_cross_entropy_with_logits(logits[..., 0], targets, looked_at, reduction="sum")
    if details:
        yield "detail", torch.stack(details).sum()
