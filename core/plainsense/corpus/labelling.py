"""Gather people's labels and the engine's on a document, for a format to write."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import msgspec

from plainsense.attachments.sites import sites
from plainsense.corpus.labels import Label, Labelled, label_from
from plainsense.engine.document import Document, Place
from plainsense.engine.results import AnalyzedSentence, analyzed
from plainsense.examples.decisions import by_key
from plainsense.examples.records import Node, Record
from plainsense.senses.words import Word
from plainsense.syntax.tree import Parse, Tree


def labelled(document: Document, places: Sequence[Place], *, with_engine: bool = True) -> Iterator[Labelled]:
    parses = document.project.parser.parse_all(place.sentence for place in places)
    return (_labelled(document, place, parse, with_engine) for place, parse in zip(places, parses, strict=True))


def tree_of(entry: Labelled) -> Tree | None:
    """None unless the nodes make one."""
    nodes = entry.nodes
    heads = [node.head - 1 for node in nodes if node.head is not None]
    if not nodes or len(heads) < len(nodes):
        return None
    relations = [node.relation for node in nodes]
    tree = Tree(entry.sentence, [node.pos for node in nodes], [node.tag for node in nodes], heads, relations)
    return tree if sum(len(tree.subtree(at)) for at, head in enumerate(heads) if head < 0) == len(heads) else None


def _labelled(document: Document, place: Place, parse: Parse, with_engine: bool) -> Labelled:
    sentence, decisions, result = place.sentence, document.project.knowledge.own, analyzed(document, place, parse)
    records = [each for group in by_key(decisions.on(sentence.text)).values() for each in _ranked(group, document)]
    words = {word.tokens[0]: word for word in document.words(parse)}
    labels = [
        label
        for record in records
        if (label := label_from(record, sentence)) and (label.topic != "sense" or _stands(label, words))
    ]
    given = decisions.imported.get(document.name, {}).get(sentence.text)
    entry = Labelled(
        sentence,
        nodes=given.nodes if given else (),
        records=[*filter(None, [given]), *decisions.on(sentence.text)],
        number=place.number,
        offsets=[(token.start, token.end) for token in result.tokens],
        has_own_tokens=given is not None,
    )
    tree = tree_of(entry)
    if with_engine:
        decided = {(label.topic, label.anchor) for label in labels}
        guessed = [*_senses(result, words), *(() if tree else _attachments(result, parse))]
        labels += (label for label in guessed if (label.topic, label.anchor) not in decided)
    dependents = {site.anchor: site.dependent for site in sorted(sites(tree or parse), key=lambda site: -site.last)}
    labels = [
        replace(each, dependent=dependents.get(each.anchor)) if each.topic == "attachment" else each for each in labels
    ]
    entry = replace(entry, labels=labels, nodes=_nodes(entry.nodes, result, has_tree=tree is not None))
    return _with_readings(replace(entry, tree_by=given.annotator), parse) if given and tree else entry


def _ranked(group: Sequence[Record], document: Document) -> list[Record]:
    """Each person's latest answer and the adjudication, the prevailing one first."""
    first = document.project.knowledge.own.prevailing(group, document.name)
    by_age = sorted(group, key=lambda record: (record.document == document.name, record.time))
    latest = {(record.annotator, record.kind == "adjudication"): record for record in by_age}
    return sorted(latest.values(), key=lambda record: (record is not first, record.annotator))


def _stands(label: Label, words: dict[int, Word]) -> bool:
    """Not if its words have since been joined or split."""
    return all(word.tokens == label.tokens or not {*word.tokens} & {*label.tokens} for word in words.values())


def _senses(result: AnalyzedSentence, words: dict[int, Word]) -> Iterator[Label]:
    for anchor, word in words.items():
        if sense := result.tokens[anchor].sense:
            yield Label("sense", "sense", anchor, word.tokens, None, (sense.id,), word.key, confidence=sense.confidence)


def _attachments(result: AnalyzedSentence, parse: Parse) -> Iterator[Label]:
    by_dependent = {site.dependent: site for site in sites(parse)}
    for each in result.attachments:
        site = by_dependent[each.dependent]
        phrase = tuple(range(site.first, site.last + 1))
        yield Label("attachment", "reading", site.anchor, phrase, head=each.head, confidence=each.probability)


def _nodes(given: Sequence[Node], result: AnalyzedSentence, *, has_tree: bool) -> list[Node]:
    """The engine fills in what an imported corpus does not say."""
    if has_tree:
        return list(given)
    return [
        Node(
            node.lemma or token.lemma,
            node.pos or token.pos,
            node.tag or token.tag,
            node.features,
            0 if token.head is None else token.head + 1,
            token.relation,
        )
        for token, node in zip(result.tokens, given or [Node()] * len(result.tokens), strict=True)
    ]


def _with_readings(entry: Labelled, parse: Parse) -> Labelled:
    """Apply to an imported tree what people have decided since, as long as it stays a tree."""
    for label in entry.prevailing:
        token, head = label.dependent, label.head
        if token is not None and head is not None and entry.nodes[token].head != head + 1:
            nodes, relation = list(entry.nodes), parse.reattached(token, head).relations[token]
            nodes[token] = msgspec.structs.replace(nodes[token], head=head + 1, relation=relation)
            entry = changed if tree_of(changed := replace(entry, nodes=nodes)) else entry
    return entry
