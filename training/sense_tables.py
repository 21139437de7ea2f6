"""Build the shipped patterns, word experts and word statistics: `python -m training.sense_tables`.

It does not run the encoder. What the sense ranker is fitted on is left out.
"""

import gc
import random
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing

import msgspec
import numpy as np

from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import Sense
from plainsense.senses import tables
from plainsense.senses.experts import Instance, train_expert
from plainsense.senses.patterns import UNSEEN, Example, PatternTable, window_of
from plainsense.senses.tables import FIELDS, STEM, Domain
from plainsense.senses.tagged import OPEN_CLASSES, Tagged, Use
from plainsense.senses.topic import stems
from plainsense.senses.words import Word
from plainsense.syntax.sentences import Sentence
from training import flag_labels, gencor, manuals, sense_corpora, treebanks
from training.items import Item, SenseLabel
from training.tagging import tag_all
from training.tasks import TASKS

FEWEST_INSTANCES, MOST_INSTANCES, MOST_WINDOWS = 25, 400, 1_500
_BASE_TAGS = {pos: tag for tag, pos in OPEN_CLASSES.items()}
_FIELD_SMOOTHING = 3_000
Examples = dict[tuple[str, Domain], list[Example]]


def right_senses(label: SenseLabel) -> list[Sense]:
    senses = dictionary.senses(label.lemma, label.pos)
    return [sense for id in label.right for sense in senses if id in (sense.id, sense.wordnet)]


def tagged_items(items: Sequence[Item], *, with_senses: bool = True) -> Iterator[Tagged]:
    """A label's part of speech overrules the tagger."""
    for item, tags in zip(items, tag_all([item.sentence for item in items]), strict=True):
        known = {}
        for label in item.senses:
            [token, *others], tag = label.tokens, _BASE_TAGS[label.pos]
            if not others and tags[token][:2] != tag:
                is_base = item.sentence.words[token].lower() == label.lemma
                tags[token] = tag if is_base else {"NN": "NNS", "VB": "VBN"}.get(tag, tag)
            if with_senses and not others and (senses := right_senses(label)):
                known[token] = senses[0]
        yield Tagged.of(item.sentence, tags, known.get)


def instances(items: Sequence[Item]) -> list[Instance]:
    """Of ambiguous words."""
    return [
        Instance(Use(tagged, Word(label.tokens, label.lemma, label.pos)), [sense.label for sense in senses])
        for item, tagged in zip(items, tagged_items(items), strict=True)
        for label in item.senses
        if len(dictionary.senses(label.lemma, label.pos)) > 1 and (senses := right_senses(label))
    ]


def _raw(sentences: Sequence[Sentence]) -> Iterator[Tagged]:
    return map(Tagged.of, sentences, tag_all(sentences))


def _glosses() -> list[Sentence]:
    senses = (sense for entry in dictionary.entries() for sense in dictionary.senses(*entry))
    return [*map(Sentence.of, dict.fromkeys(sense.gloss for sense in senses if sense.inventory == "wordnet"))]


def _raw_manuals(labelled: Iterable[Item]) -> list[Sentence]:
    known = {manuals.sentence_hash(item.sentence.text) for item in labelled}
    hashes = [hash for hash in manuals.all_hashes() if not flag_labels.is_held_out(hash) and hash not in known]
    return [found.sentence for hash in hashes if (found := manuals.manual_sentence(hash))]


def _add_examples(examples: Examples, domain: Domain, checked: Sequence[Instance], raw: Sequence[Sentence]) -> None:
    seeds = [(instance.use, next(iter(instance.senses))) for instance in checked]
    for use, sense in seeds:
        examples[use.word.key, domain].append(Example(window_of(use), sense))
    known = {(key, example.window) for (key, _), group in examples.items() for example in group}
    generated = 0
    for use, sense in gencor.generate(seeds, _raw(raw)):
        if (use.word.key, window := window_of(use)) not in known:
            examples[use.word.key, domain].append(Example(window, sense, is_checked=False))
            generated += 1
    print(f"{domain}: {len(checked)} checked and {generated} generated examples", flush=True)


def _write_patterns(database: sqlite3.Connection, examples: Examples) -> None:
    chance = random.Random(0)
    kept = {key: chance.sample(group, min(len(group), MOST_WINDOWS)) for key, group in sorted(examples.items())}
    counts = Counter(part for group in kept.values() for example in group for part in example.window if part)
    codes = {part: code for code, (part, count) in enumerate(counts.most_common(UNSEEN - 1), 1) if count > 1}
    database.executemany("INSERT INTO components (text, code) VALUES (?,?)", codes.items())
    for key, group in kept.items():
        table = PatternTable.of(group, codes)
        database.execute(
            "INSERT INTO patterns VALUES (?,?,?,?)", (*key, " ".join(table.senses), table.rows.T.tobytes())
        )


def _write_experts(database: sqlite3.Connection, domain: Domain, checked: Iterable[Instance]) -> None:
    groups, chance, count = defaultdict(list), random.Random(0), 0
    for instance in checked:
        groups[instance.use.word.key].append(instance)
    for key, group in sorted(groups.items()):
        if len(group) >= FEWEST_INSTANCES and not set.intersection(*(set(each.senses) for each in group)):
            expert = train_expert(chance.sample(group, min(len(group), MOST_INSTANCES)), least_count=2)
            database.execute("INSERT INTO experts VALUES (?,?,?)", (key, domain, msgspec.msgpack.encode(expert)))
            count += 1
    print(f"{domain}: {count} word experts", flush=True)


def _stem_table(general: Iterable[Sentence], technical: Iterable[Sentence], labelled: Iterable[Item]) -> bytes:
    """A field's words are those of the sentences and glosses in which its senses occur."""
    texts: dict[str | None, list[str]] = defaultdict(list)
    for item in labelled:
        for sense in (sense for label in item.senses for sense in right_senses(label)[:1]):
            texts[sense.field] += [item.sentence.text, *([sense.gloss] if item.sentence.text in sense.examples else [])]
    groups = [[each.text for each in general], [each.text for each in technical], *(texts[name] for name in FIELDS)]
    counters = [Counter(stems(" ".join(group))) for group in groups]
    words = sorted(word for word, count in sum(counters, Counter()).items() if count >= 4)
    counts = np.array([[counter[word] for counter in counters] for word in words], float)
    everyday, in_manuals = ((column + 1) / column.sum() for column in counts.T[:2])
    anywhere = (everyday + in_manuals) / 2
    fields = (counts[:, 2:] + _FIELD_SMOOTHING * anywhere[:, None]) / (counts[:, 2:].sum(0) + _FIELD_SMOOTHING)
    table = np.zeros(len(words), STEM)
    table["hash"] = [*map(tables.stem_hash, words)]
    table["rarity"] = -np.log(anywhere)
    # The manuals at hand lean to software, so each field gets its say.
    table["manuals"] = np.log((in_manuals + fields.mean(1)) / 2 / everyday).clip(-3, 3)
    table["fields"] = np.log(fields / fields.mean(1, keepdims=True))
    return np.sort(table, order="hash").tobytes()


def main() -> None:
    gc.disable()  # Millions of objects live to the end, so looking for garbage only costs time.
    semcor, labelled = TASKS["semcor"]() + TASKS["semcor-verbs"](), TASKS["technical-senses"]()
    written = TASKS["technical-examples"]()
    treebank = [item for path in treebanks.TRAINING for item in treebanks.read_treebank(path)]
    untagged = [item for item in semcor if item.document.startswith("brownv")]
    prose = [item.sentence for item in (*sense_corpora.masc(), *untagged, *treebank)]
    raw = {"general": prose + _glosses(), "manuals": _raw_manuals(labelled)}
    running = {"general": instances(semcor), "manuals": instances(labelled)}
    illustrative = {"general": instances(TASKS["wordnet-examples"]()), "manuals": instances(written)}
    draft = tables.PATH.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as database:
        database.executescript(tables.SCHEMA)
        examples: Examples = defaultdict(list)
        for domain in tables.DOMAINS:
            _add_examples(examples, domain, running[domain] + illustrative[domain], raw[domain])
            # A dictionary's examples give each sense the same weight, which would mislead an expert.
            _write_experts(database, domain, running[domain])
        _write_patterns(database, examples)
        stem_table = _stem_table(prose, raw["manuals"], labelled + written)
        database.execute("INSERT INTO stems VALUES (?)", (stem_table,))
        database.commit()
        database.execute("VACUUM")
    draft.replace(tables.PATH)


if __name__ == "__main__":
    main()
