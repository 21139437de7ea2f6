"""CoNLL-U. MISC holds the prevailing label on each thing, in keys that start with its topic."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import conllu
from conllu.exceptions import ParseException

from plainsense.attachments.sites import sites
from plainsense.corpus.labelling import tree_of
from plainsense.corpus.labels import (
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
from plainsense.examples.records import Node, Topic
from plainsense.files import read_text

OUTPUTS = (Output(".conllu"),)
_PREFIXES: dict[Topic, str] = {"sense": "Sense", "attachment": "Head", "span": "Span", "note": "Remark"}
_RAW = dict.fromkeys(("xpos", "feats", "deps", "misc"), lambda line, at: line[at])
_COLUMNS = "id form lemma upos xpos feats head deprel deps misc".split()


def write(text: Text, *, opens: bool = True, closes: bool = True) -> Iterator[tuple[int, str]]:
    for entry in text.sentences:
        comments = {"newdoc id": " ".join(text.name.split())} if entry.number == 0 else {}
        comments |= {"sent_id": f"{escaped(text.name)}-{entry.number + 1}", "text": entry.sentence.text}
        comments["tree_by"] = "engine" if entry.tree_by is None else "person"
        comments |= {"tree_annotator": escaped(entry.tree_by)} if entry.tree_by else {}
        tokens = [
            conllu.Token(zip(_COLUMNS, (at + 1, word, *_columns(node), None, misc or None), strict=True))
            for at, (word, node, misc) in enumerate(zip(entry.sentence.words, entry.nodes, _misc(entry), strict=True))
        ]
        yield 0, conllu.TokenList(tokens, conllu.Metadata(comments)).serialize()


def _columns(node: Node) -> tuple[Any, ...]:
    return (
        node.lemma or None,
        node.pos or None,
        node.tag or None,
        node.features or None,
        node.head,
        node.relation or None,
    )


def _misc(entry: Labelled) -> list[dict[str, str]]:
    spans = entry.sentence.spans
    misc: list[dict[str, str]] = [{"Code": "Yes"} if span.code else {} for span in spans]
    for label in entry.prevailing:
        fields, token = fields_of(label), label.anchor if label.dependent is None else label.dependent
        if label.topic == "attachment":
            fields["Tokens"] = f"{label.tokens[0] + 1}-{label.tokens[-1] + 1}"
            fields["Anchor"] = str(label.anchor + 1)
            if label.head is not None and (label.dependent is None or entry.nodes[token].head != label.head + 1):
                fields["Is"] = str(label.head + 1)  # The tree cannot show it, as with a modifier's reach.
        elif label.tokens[1:]:
            fields["Tokens"] = ",".join(str(at + 1) for at in label.tokens)
        if label.senses:
            fields = {
                "": label.senses[0],
                **({"Also": ",".join(label.senses[1:])} if label.senses[1:] else {}),
                **fields,
            }
        for at in label.tokens if label.topic == "sense" else (token,):
            misc[at] |= {_PREFIXES[label.topic] + name: escaped(value) for name, value in fields.items()}
    for at in range(len(spans) - 1):
        misc[at] |= {"SpaceAfter": "No"} if spans[at].end == spans[at + 1].start else {}
    return misc


def read(path: Path, left_out: list[str]) -> Iterator[Text]:
    name, entries = path.stem, list[Labelled]()
    for block in re.split(r"\n\s*\n", re.sub(r"\r\n?", "\n", read_text(path, MOST_BYTES))):
        for sentence in _parsed(block):
            if "newdoc id" in sentence.metadata:
                yield from [Text(name, entries)] if entries else ()
                name, entries = sentence.metadata["newdoc id"] or path.stem, []
            words = [token for token in sentence if isinstance(token["id"], int)]
            left_out += ["multiword tokens and empty nodes (their words are kept)"] * (len(sentence) - len(words))
            entries += [_labelled(words, sentence.metadata)] if words else []
    yield from [Text(name, entries)] if entries else ()


def _parsed(block: str) -> Sequence[conllu.TokenList]:
    for line in block.strip().split("\n"):
        if line and not line.startswith("#") and line.count("\t") != len(_COLUMNS) - 1:
            raise ValueError(f"this line does not have ten columns: {line[:80]}")
    try:
        return conllu.parse(block, _COLUMNS, _RAW)
    except ParseException as error:
        raise ValueError(str(error)) from error


def _labelled(tokens: Sequence[conllu.Token], comments: Mapping[str, str]) -> Labelled:
    pairs = ([part.partition("=") for part in token["misc"].split("|")] for token in tokens)
    misc = [{key: unescaped(value) for key, _, value in own} for own in pairs]
    is_ours = "tree_by" in comments
    spaced = (token["form"] + " " * (own.get("SpaceAfter") != "No") for token, own in zip(tokens, misc, strict=True))
    code = [at for at, own in enumerate(misc) if "Code" in own] if is_ours else None
    sentence = sentence_of([token["form"] for token in tokens], comments.get("text") or "".join(spaced), code)
    nodes = [_node(token, len(tokens)) for token in tokens]
    labels = [label for at, own in enumerate(misc) for label in _labels(at, own, nodes[at])]
    tree_by = None if comments.get("tree_by") == "engine" else unescaped(comments.get("tree_annotator", ""))
    entry = Labelled(sentence, labels, nodes, tree_by)
    if not is_ours and (tree := tree_of(entry)):
        labels += (
            label_with({}, "attachment", site.anchor, range(site.first, site.last + 1), head=head)
            for site in sorted(sites(tree), key=lambda site: site.last)
            if (head := tree.heads[site.dependent]) >= 0
        )
    return replace(entry, labels=Labelled(sentence, labels).prevailing)


def _node(token: conllu.Token, size: int) -> Node:
    if not 0 <= (token["head"] or 0) <= size:
        raise ValueError(f"the head of “{token['form']}” is not in its sentence")
    lemma, pos, tag, features, relation = (
        "" if token[name] in ("_", None) else token[name] for name in ("lemma", "upos", "xpos", "feats", "deprel")
    )
    return Node(lemma, pos, tag, features, token["head"], relation)


def _labels(at: int, misc: Mapping[str, str], node: Node) -> Iterator[Label]:
    for topic, prefix in _PREFIXES.items():
        fields = {key.removeprefix(prefix): value for key, value in misc.items() if key.startswith(prefix)}
        if "By" not in fields and not (topic == "sense" and fields.get("")):
            continue
        numbers = [int(each) - 1 for each in re.split("[,-]", fields.get("Tokens", str(at + 1)))]
        if topic == "attachment":
            head = int(fields.get("Is") or node.head or 0) - 1 if "Verdict" not in fields else None
            anchor = int(fields.get("Anchor", at + 1)) - 1
            yield label_with(fields, topic, anchor, range(numbers[0], numbers[-1] + 1), head=head)
        elif numbers[0] == at:
            senses = filter(None, (fields.get(""), *fields.get("Also", "").split(",")))
            yield label_with(fields, topic, at, numbers, senses=[*senses])
