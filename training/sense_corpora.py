"""Read the public sense-tagged corpora."""

import gzip
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree

from plainsense.lexicon import dictionary
from plainsense.lexicon.lemmas import base_forms
from plainsense.syntax.sentences import Sentence
from training.folders import CORPORA, archived
from training.items import Item, SenseLabel

_MARKS = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")"}
_KEY_POS = dict(zip("12345", "nvara", strict=True))


def is_held_out(document: str) -> bool:
    """SemCor documents that the encoder never sees, so that the sense ranker can be fitted on honest scores."""
    return document.startswith(("brown1", "brown2")) and document.endswith("3")


def semcor(*parts: str) -> list[Item]:
    """Parts brown1 and brown2 are fully tagged; brownv has verbs only."""
    items = []
    for name, content in archived(CORPORA / "train/semcor.tar.xz", "tagfiles/*.xml"):
        part = Path(name).parts[1]
        if part in parts:
            for sentence in ElementTree.fromstring(content).iter("s"):
                words = ((word.text or "", _semcor_keys(word), "") for word in sentence)
                items.append(_item(words, f"{part}/{Path(name).stem}"))
    return [item for item in items if item.sentence.spans]


def _semcor_keys(word: ElementTree.Element) -> list[str]:
    if word.get("pn") or not word.get("lexsn"):
        return []
    return [f"{word.get('lemma')}%{tail}" for tail in word.attrib["lexsn"].split(";")]


def tagged_glosses() -> list[Item]:
    items = []
    for _, content in archived(CORPORA / "train/wordnet-glosses-tagged.tar.xz", "*.xml.gz"):
        for definition in ElementTree.fromstring(gzip.decompress(content)).iter("def"):
            words = [
                ("".join(word.itertext()).strip(), [id.attrib["sk"] for id in word.findall("id")], "")
                for word in definition.iter()
                if word.tag in ("wf", "cf")
            ]
            items.append(_item(words[:-1] if words and words[-1][0] == ";" else words, "glosses"))
    return [item for item in items if item.senses]


def dictionary_examples(inventory: str) -> list[Item]:
    """The example sentences of "wordnet" or "technical", each labelled with the sense that it illustrates."""
    items: dict[str, Item] = {}
    for lemma, pos in dictionary.entries():
        for sense in dictionary.senses(lemma, pos):
            if inventory == "wordnet":
                examples = dictionary.synset(sense.synset).examples if sense.synset else ()
            else:
                examples = sense.examples if sense.inventory == inventory else ()
            for example in examples:
                item = items.get(example) or items.setdefault(example, Item(Sentence.of(example), inventory))
                if tokens := find_lemma(lemma, pos, item.sentence):
                    item.senses.append(SenseLabel(tokens, lemma, pos, (sense.id,)))
    return [item for item in items.values() if item.senses]


def find_lemma(lemma: str, pos: str, sentence: Sentence) -> tuple[int, ...]:
    words = [word.lower() for word in sentence.words]
    found: list[int] = []
    for part in lemma.split("_"):
        later = range(found[-1] + 1 if found else 0, len(words))
        matches = (
            i for i in later if words[i] == part or (words[i][0] == part[:1] and part in base_forms(words[i], pos))
        )
        if (index := next(matches, None)) is None:
            return ()
        found.append(index)
    return tuple(found)


def unified(name: str = "ALL") -> list[Item]:
    """A test set of Raganato et al. (2017), with its own tokens, lemmas and parts of speech."""
    files = {
        Path(path).name: content for path, content in archived(CORPORA / "published/unified-wsd.tar.xz", f"{name}.*")
    }
    keys = {id: right for id, *right in map(str.split, files[f"{name}.gold.key.txt"].decode().splitlines())}
    return [
        _item(
            ((word.text or "", keys.get(word.get("id", ""), []), word.get("id", "")) for word in sentence),
            text.attrib["id"],
        )
        for text in ElementTree.fromstring(files[f"{name}.data.xml"])
        for sentence in text
    ]


def _item(words: Iterable[tuple[str, list[str], str]], document: str) -> Item:
    """From (word or compound, sense keys, instance name)."""
    tokens: list[str] = []
    labels: list[SenseLabel] = []
    for text, keys, name in words:
        parts = _MARKS.get(text, text).replace("_", " ").split()
        labels += _labels(tuple(range(len(tokens), len(tokens) + len(parts))), keys, name)
        tokens += parts
    return Item(Sentence.of_words(tokens), document, senses=labels)


def _labels(tokens: tuple[int, ...], keys: list[str], name: str) -> Iterator[SenseLabel]:
    if tokens and keys:
        lemma, _, tail = keys[0].partition("%")
        pos = _KEY_POS.get(tail[:1], "")
        known = {sense.wordnet for sense in dictionary.senses(lemma, pos)}
        if known.intersection(keys):
            yield SenseLabel(tokens, lemma, pos, tuple(keys), name)


def masc() -> list[Item]:
    """MASC's written texts. Its senses are another dictionary's, so each may stand for several of WordNet's."""
    files = dict(archived(CORPORA / "train/masc-senses.tar.xz", "*.*"))
    keys = dict(line.split("\t") for line in files["masc-noad/manual_map.txt"].decode().splitlines())
    items: list[Item] = []
    for name, content in files.items():
        if "/written/" in name and not any(kind in name for kind in ("twitter", "spam", "movie-script")):
            sentences: list[list[tuple[str, list[str], str]]] = [[]]
            for word in ElementTree.fromstring(content):
                if word.get("break_level") in ("SENTENCE_BREAK", "PARAGRAPH_BREAK"):
                    sentences.append([])
                mapped = keys.get(word.get("sense", ""), "").split(",")
                own = [key for key in mapped if key.startswith(f"{word.get('lemma')}%")]
                sentences[-1].append((word.attrib["text"], own, ""))
            items += (_item(words, name) for words in sentences)
    return [item for item in items if item.senses]
