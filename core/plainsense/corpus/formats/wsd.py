"""The unified WSD format (Raganato and others, 2017). People's senses are the gold keys; the engine's stand apart."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from plainsense.corpus.labels import (
    IMPORTED,
    MOST_BYTES,
    Label,
    Labelled,
    Output,
    Text,
    escaped,
    fields_of,
    label_with,
    sentence_of,
    unescaped,
)
from plainsense.examples.records import Node
from plainsense.files import read_text
from plainsense.lexicon import dictionary

OUTPUTS = (
    Output(
        ".data.xml", '<?xml version="1.0" encoding="UTF-8"?>\n<corpus lang="en" source="plainsense">\n', "</corpus>\n"
    ),
    Output(".gold.key.txt"),
    Output(".engine.key.txt"),
)
_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
_COARSE = {"PROPN": "NOUN", "AUX": "VERB", "CCONJ": "CONJ", "SCONJ": "ADP", "PART": "PRT", "PUNCT": "."}
_COARSE |= {"SYM": "X", "INTJ": "X"}
_UNIVERSAL = {"CONJ": "CCONJ", "PRT": "PART", ".": "PUNCT"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write(text: Text, *, opens: bool = True, closes: bool = True) -> Iterator[tuple[int, str]]:
    name = escaped(text.name.removeprefix(f"{IMPORTED}/").removesuffix(".txt"))
    if opens:
        yield 0, _xml(ElementTree.Element("text", id=name, source=text.name)).removesuffix("</text>") + "\n"
    for entry in text.sentences:
        sentence = ElementTree.Element("sentence", id=f"{name}.s{entry.number:03}", text=entry.sentence.text)
        for label, id in _fill(sentence, entry):
            if label.senses:
                keys = ((sense.wordnet if (sense := dictionary.sense(each)) else None) or each for each in label.senses)
                yield 1 + (label.annotator is None), " ".join([id, *map(escaped, keys)]) + "\n"
        ElementTree.indent(sentence, "")
        yield 0, _xml(sentence) + "\n"
    if closes:
        yield 0, "</text>\n"


def _xml(element: ElementTree.Element) -> str:
    return _NOT_XML.sub("\ufffd", ElementTree.tostring(element, "unicode", short_empty_elements=False))


def _fill(sentence: ElementTree.Element, entry: Labelled) -> Iterator[tuple[Label, str]]:
    """A compound is one element. The far part of a split one, as in "turn it off", names the first."""
    senses = [label for label in entry.prevailing if label.topic == "sense"]
    owners, ids, at = {token: label for label in senses[::-1] for token in label.tokens}, dict[Label, str](), 0
    while at < len(entry.nodes):
        label, node, last = owners.get(at), entry.nodes[at], at
        attributes = {"lemma": node.lemma, "pos": _COARSE.get(node.pos, node.pos)}
        if label and label not in ids:
            ids[label] = f"{sentence.get('id')}.t{len(ids):03}"
            lemma, _, pos = (label.word or "").rpartition(".")
            fields = {name.lower(): value for name, value in fields_of(replace(label, word=None)).items()}
            attributes = {"id": ids[label], "lemma": lemma or node.lemma, "pos": _POS.get(pos, node.pos), **fields}
            while owners.get(last + 1) is label:
                last += 1
            yield label, ids[label]
        elif label:
            attributes["part-of"] = ids[label]
        attributes |= {"code": "yes"} if entry.sentence.spans[at].code else {}
        element = ElementTree.SubElement(sentence, "instance" if "id" in attributes else "wf", attributes)
        element.text, at = entry.sentence.text[slice(*entry.sentence.extent(at, last))], last + 1


def read(path: Path, left_out: list[str]) -> Iterator[Text]:
    stem = re.sub(r"(?i)(\.data)?\.xml$", "", path.name)
    gold = path.with_name(f"{stem}.gold.key.txt")
    rows = (line.split() for line in read_text(gold, MOST_BYTES).splitlines()) if gold.exists() else ()
    keys = {row[0]: [*map(unescaped, row[1:])] for row in rows if row}
    try:
        corpus = ElementTree.fromstring(read_text(path, MOST_BYTES))
    except ElementTree.ParseError as error:
        raise ValueError(str(error)) from error
    if corpus.tag != "corpus":
        raise ValueError("its root is not <corpus>")
    is_ours = corpus.get("source") == "plainsense"
    for text in corpus.iter("text"):
        name = (is_ours and text.get("source")) or text.get("id") or stem
        sentences = (each for each in text.iter("sentence") if len(each))
        yield Text(name, [_labelled(each, keys, left_out, is_ours=is_ours) for each in sentences])


def _labelled(
    sentence: ElementTree.Element, keys: Mapping[str, Sequence[str]], left_out: list[str], *, is_ours: bool
) -> Labelled:
    labels, letters = [], {name: letter for letter, name in _POS.items()}
    for at, token in enumerate(sentence):
        id, fields = token.get("id"), {name.title(): value for name, value in token.attrib.items()}
        if token.tag != "instance" or fields.get("By") == "engine":
            continue
        if not (keys.get(id or "") or "Verdict" in fields):
            left_out.append("instances that have no gold key")
            continue
        if (pos := letters.get(fields.get("Pos", ""))) and fields.get("Lemma"):
            fields["Word"] = f"{'_'.join(fields['Lemma'].lower().split())}.{pos}"
        parts = [other for other, each in enumerate(sentence) if other == at or (id and each.get("part-of") == id)]
        labels.append(label_with(fields, "sense", at, parts, senses=keys.get(id or "", ())))
    code = [at for at, token in enumerate(sentence) if token.get("code")] if is_ours else None
    nodes = [Node(each.get("lemma", ""), _UNIVERSAL.get(pos := each.get("pos", ""), pos)) for each in sentence]
    words = sentence_of([token.text or "" for token in sentence], sentence.get("text", ""), code)
    return Labelled(words, labels, nodes, None if is_ours else "")
