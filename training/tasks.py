"""The bodies of labelled sentences that training draws from."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from plainsense.attachments.sites import sites
from plainsense.engine.parsing import Parser
from plainsense.lexicon.dictionary import sense
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse
from training import flag_labels, sense_corpora, treebanks
from training.folders import BUILD, LABELS, read_jsonl
from training.items import Item, SenseLabel
from training.manuals import manual_sentence, sentence_hash
from training.teacher_labels import add_teacher_labels

TEACHER_WEIGHT = 0.35
CHECKED_WEIGHT = 2.0
_SURE = 0.9


@cache
def manual_items() -> dict[str, Item]:
    """Each labelled sentence of the manuals, by its hash, with every kind of label that it has."""
    items: dict[str, Item] = {}

    def item_for(hash: str) -> Item | None:
        if hash not in items and (found := manual_sentence(hash)):
            items[hash] = Item(found.sentence, found.source)
        return items.get(hash)

    for hash, labellers in flag_labels.labelled_manuals().items():
        if item := item_for(hash):
            item.flags = flag_labels.flag_labels(item.sentence, labellers)
    for row in read_jsonl(LABELS / "ratings.jsonl"):
        if item := item_for(row["hash"]):
            item.flags, item.ratings = item.flags or [], flag_labels.ratings(item.sentence, row["phrases"])
    for row in read_jsonl(LABELS / "attachments.jsonl"):
        if item := item_for(row["hash"]):
            for offsets in row["heads"]:
                dependent, head = (item.sentence.covering(offset, offset + 1)[0] for offset in offsets)
                item.heads[dependent], item.head_weights[dependent] = head, CHECKED_WEIGHT
    for row in read_jsonl(LABELS / "senses.jsonl"):
        if item := item_for(row["hash"]):
            for start, end, *ids in row["senses"]:
                if first := sense(ids[0]):
                    tokens = tuple(item.sentence.covering(start, end))
                    item.senses.append(SenseLabel(tokens, first.lemma, first.pos, tuple(ids)))
    if (BUILD / "teacher.jsonl").exists():
        for row in read_jsonl(BUILD / "teacher.jsonl"):
            if item := item_for(sentence_hash(row["text"])):
                add_teacher_labels(item, row["tokens"], TEACHER_WEIGHT)
    return items


def _written_sentences() -> list[Item]:
    """Our own sentences for senses that the manuals at hand seldom use."""
    items = []
    for line in (LABELS / "sense-sentences.tsv").read_text().splitlines():
        id, text = line.split("\t")
        sentence, found = Sentence.of(text), sense(id)
        if found and (tokens := sense_corpora.find_lemma(found.lemma, found.pos, sentence)):
            items.append(Item(sentence, senses=[SenseLabel(tokens, found.lemma, found.pos, (id,))]))
    return items


def _technical_examples() -> list[Item]:
    """Written to be clear, they count as unflagged. Else the pairs would teach that any short step is suspect."""
    return [
        replace(item, flags=[]) for item in (*sense_corpora.dictionary_examples("technical"), *_written_sentences())
    ]


def _pairs() -> list[Item]:
    """A clear twin also teaches where its phrase hangs. The shipped encoder finds that phrase's own head word."""
    twins = (flag_labels.unmark(row[2]) for row in flag_labels.written_pairs())
    marked = {text: (phrase, heads) for text, phrase, heads in twins}
    items = [item for item in flag_labels.minimal_pairs() if not flag_labels.is_held_out(item.document)]
    for item, parse in _parsed(items):
        sentence = item.sentence
        phrase, heads = marked.get(sentence.text, ((0, 0), []))
        if len(heads) == 1 and (tokens := sentence.covering(*phrase)):
            for site in sites(parse):
                if site.first == tokens[0] and site.dependent in tokens:
                    item.heads[site.dependent] = sentence.covering(heads[0], heads[0] + 1)[0]
        _steady(item, parse)
    return items


def _parsed(items: list[Item]) -> Iterator[tuple[Item, Parse]]:
    return zip(items, Parser(None).parse_all(item.sentence for item in items), strict=True)


def _steady(item: Item, parse: Parse) -> None:
    """Add what the shipped encoder is sure of. On sentences with only a few labels, the rest of the tree drifts."""
    open_sites = {site.dependent for site in sites(parse) if site.link != "of"}
    for token, head in enumerate(parse.heads):
        if parse.encoding["arcs"][token, head + 1] > _SURE:
            item.pos.setdefault(token, parse.pos[token])
            item.tags.setdefault(token, parse.tags[token])
            if token not in item.heads and token not in open_sites:
                item.heads[token], item.head_weights[token] = head, TEACHER_WEIGHT
        if item.heads.get(token) == head:
            item.relations[token] = parse.relations[token]


def _steadied(items: list[Item]) -> list[Item]:
    for item, parse in _parsed([item for item in items if not item.relations]):
        _steady(item, parse)
    return items


def _manuals(wanted: Callable[[Item], object]) -> list[Item]:
    return [item for hash, item in manual_items().items() if not flag_labels.is_held_out(hash) and wanted(item)]


def _semcor(*parts: str) -> list[Item]:
    return [
        item for item in sense_corpora.semcor(*parts) if item.senses and not sense_corpora.is_held_out(item.document)
    ]


TASKS: dict[str, Callable[[], list[Item]]] = {
    "treebanks": lambda: [item for path in treebanks.TRAINING for item in treebanks.read_treebank(path, adapt=True)],
    "semcor": lambda: _semcor("brown1", "brown2"),
    "semcor-verbs": lambda: _semcor("brownv"),
    "masc": sense_corpora.masc,
    "glosses": sense_corpora.tagged_glosses,
    "wordnet-examples": lambda: sense_corpora.dictionary_examples("wordnet"),
    "technical-examples": _technical_examples,
    "flags": lambda: _manuals(lambda item: item.flags is not None and not item.ratings),
    "rated": lambda: _steadied(_manuals(lambda item: item.flags or item.ratings)),
    "pairs": _pairs,
    "attachments": lambda: _steadied(
        _manuals(lambda item: CHECKED_WEIGHT in item.head_weights.values() and not item.ratings)
    ),
    "technical-senses": lambda: _manuals(lambda item: item.senses),
}
