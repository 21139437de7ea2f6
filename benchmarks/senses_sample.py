"""Word experts on the lexical samples: `python -m benchmarks.senses_sample [senseval2|encoder|senseval1]`.

Each word's expert is trained on the task's own training set, with the task's own sense labels, and a compound has
its own. `encoder` is SENSEVAL-2 with the encoder's vector in the pool; the others use the paper's features only.
"""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from time import process_time
from typing import NamedTuple

import click
import numpy as np

from benchmarks.senses_keys import coarse_senses, read_keys, senseval_files
from plainsense.engine.parsing import shared_parser
from plainsense.lexicon import dictionary
from plainsense.senses.experts import Instance, train_expert
from plainsense.senses.tagged import Tagged, Use
from plainsense.senses.vectors import word_vector
from plainsense.senses.words import Word
from plainsense.syntax.sentences import Sentence
from training.tagging import tag_all

WINDOW = 12  # words that the encoder reads on each side
_HECTOR_SENSE = re.compile(r"<sen [^>]*?uid=(\d+)[^>]*?tag=([^\s>]+)[^>]*>(.*?)(?=<sen |\Z)", re.S)
_ENTITIES = {"&bquo;": '"', "&equo;": '"', "&dash.": "-", "&ellip.": "..."}


class Sample(NamedTuple):
    task: str  # the word, as `art.n`
    context: Sentence
    token: int
    particle: str  # of a phrasal verb, where the task marks one
    senses: list[str]


def _sample(task: str, parts: Sequence[str], senses: list[str]) -> Sample:
    before, word, after = parts

    def plain(text: str) -> str:
        for entity, mark in _ENTITIES.items():
            text = text.replace(entity, mark)
        return " ".join(html.unescape(re.sub(r"\[/?\w+[^]]{0,40}\]|<[^>]*>", " ", text)).split())

    particles = "_".join(re.findall(r"<sat[^>]*>([^<]*)</sat>", before + after)).lower()
    opening = f"{plain(before)} "
    context = Sentence.of(f"{opening}{word} {plain(after)}")
    return Sample(task, context, context.covering(len(opening), len(opening) + 1)[0], particles, senses)


def senseval2(text_name: str, key_name: str) -> Iterator[Sample]:
    files = senseval_files()
    keys = read_keys(files[f"senseval2-ls/{key_name}"])
    for task, body in re.findall(r'<lexelt item="(.*?)"(.*?)</lexelt>', files[f"senseval2-ls/{text_name}"], re.S):
        instance = r'<instance id="(.*?)".*?<context>(.*?)<head[^>]*>(.*?)</head>(.*?)</context>'
        yield from (_sample(task, parts, keys[id]) for id, *parts in re.findall(instance, body, re.S))


def senseval1() -> tuple[list[Sample], list[Sample]]:
    """A task is a word with a part of speech, or with any ("p"). The dictionary's examples are training data too."""
    files, training, test = senseval_files(), [], []
    for name in sorted(name for name in files if name.startswith("senseval1/GOLD/")):
        task = name.rpartition("/")[2]
        word, pos = task.split("-")
        stem = {"floating": "float", "steering": "steer"}.get(word, word)
        entry = files.get(f"senseval1/DICT/{stem}.dic", "")
        senses = {}
        for uid, tag, body in _HECTOR_SENSE.findall(entry):
            senses[uid] = tag
            for example in re.findall(r"<ex>([^<]*)", body):
                if found := re.search(rf"\b{word[:-1]}\w*", example, re.I):
                    parts = [example[: found.start()], found[0], example[found.end() :]]
                    training.append(_sample(f"{word}.{pos}", parts, [tag]))
        for block in re.split(r"\n\s*\n", files.get(f"senseval1/TRAIN/{stem}.cor", "")):
            found = re.search(r'\n(.*?)<tag "(.*?)">(.*?)</>(.*)', block, re.S)
            if found and (tags := [senses[uid] for uid in re.findall(r"\d{6}", found[2]) if uid in senses]):
                training.append(_sample(f"{word}.{pos}", found.group(1, 3, 4), tags))
        gold = dict(line.strip().split(":", 1) for line in files[name].splitlines() if ":" in line)
        for id, *parts in re.findall(r"(?ms)^(7\d{5})\s(.*?)<tag>(.*?)</>(.*?)$", files[f"senseval1/TEST/{task}.eval"]):
            if id in gold:
                test.append(_sample(f"{word}.{pos}", parts, re.findall(r"[^\s/]+", gold[id].replace(" or ", " "))))
    return training, test


def instances(samples: Sequence[Sample], *, with_encoder: bool) -> list[Instance]:
    found = []
    for sample, tags in zip(samples, tag_all([sample.context for sample in samples]), strict=True):
        tagged = Tagged.of(sample.context, tags)
        found.append(Instance(Use(tagged, _word(sample, tagged)), sample.senses))
    if with_encoder:
        windows = [_window(sample) for sample in samples]
        parses = shared_parser().parse_all(window for window, _ in windows)
        vectors = (word_vector(parse, token) for parse, (_, token) in zip(parses, windows, strict=True))
        found = [instance._replace(vector=vector) for instance, vector in zip(found, vectors, strict=True)]
    return found


def _window(sample: Sample) -> tuple[Sentence, int]:
    words, first, last = sample.context.words, sample.token, sample.token
    while first > max(sample.token - WINDOW, 0) and words[first - 1] not in ".!?":
        first -= 1
    while last < min(sample.token + WINDOW, len(words) - 1) and words[last] not in ".!?":
        last += 1
    return Sentence.of_words(words[first : last + 1]), sample.token - first


def _word(sample: Sample, tagged: Tagged) -> Word:
    """The word, under the lemma of the longest WordNet compound that it is part of."""
    lemma, pos = sample.task.split(".")
    token, words = sample.token, [word.lower().replace("-", "_") for word in tagged.words]
    compounds = [f"{lemma}_{sample.particle}"] if sample.particle else []
    for before, after in ((2, 0), (1, 1), (0, 2), (1, 0), (0, 1), (0, 0)) if pos in "na" else ():
        if before <= token < len(words) - after:
            for last in (tagged.lemmas[token + after].replace("-", "_"), words[token + after]):
                joined = "_".join([*words[token - before : token + after], last])
                if "_" in joined and dictionary.parts_of_speech(joined):
                    compounds.append(joined)
    return Word((token,), compounds[0] if compounds else lemma, pos)


def answers(training: Sequence[Instance], test: Sequence[Instance], task: str) -> Iterator[str]:
    """One word's answers. A compound that training never showed gets its first sense in WordNet."""
    lemma = task.partition(".")[0]
    groups = defaultdict(list)
    for instance in training:
        # "P" only adds that the word is part of a name.
        senses = [sense for sense in instance.senses if sense != "P"] or ["P"]
        groups[instance.use.word.lemma].append(instance._replace(senses=senses))
    for compound, group in list(groups.items()):
        if compound != lemma:
            groups[lemma] += (each for each in group if any(sense.startswith(f"{lemma}%") for sense in each.senses))
    groups[lemma] = groups[lemma] or [*training]
    experts = {name: train_expert(group) for name, group in groups.items()}
    for use, _, vector in test:
        known = [sense.wordnet for sense in dictionary.senses(use.word.lemma, use.word.pos) if sense.wordnet]
        if use.word.lemma not in experts and known and "%" in experts[lemma].senses[-1]:
            yield known[0]
        else:
            votes = experts.get(use.word.lemma, experts[lemma]).votes(use, vector)
            yield max(votes, key=votes.__getitem__)


def by_task(samples: Sequence[Sample], *, with_encoder: bool = False) -> dict[str, list[Instance]]:
    tasks = defaultdict(list)
    for sample, instance in zip(samples, instances(samples, with_encoder=with_encoder), strict=True):
        tasks[sample.task].append(instance)
    return tasks


def _of_class(group: list[Instance], pos: str) -> list[Instance]:
    """SENSEVAL-1's training files mix parts of speech. Keep the senses that mostly have the task's."""
    name, fits = {"n": "N", "v": "V", "a": "J"}.get(pos, ""), Counter[str]()
    for use, senses, _ in group:
        fits.update(dict.fromkeys(senses, 2 if use.tagged.tags[use.word.head].startswith(name) else -1))
    return [each for each in group if any(fits[sense] > 0 for sense in each.senses)] or group


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(["senseval2", "encoder", "senseval1"]), default="senseval2")
def main(name: str) -> None:
    if name == "senseval1":
        training, test = map(by_task, senseval1())
        training = {task: _of_class(group, task[-1]) for task, group in training.items()}
    else:
        parts = ("train/eng-lex-sample.training.xml", "train/eng-lex-sample.training.key")
        training = by_task([*senseval2(*parts)], with_encoder=name == "encoder")
        test = by_task([*senseval2("test/eng-lex-samp.evaluation.xml", "key")], with_encoder=name == "encoder")
    start = process_time()
    results = [
        (answer, instance.senses)
        for task, group in test.items()
        for answer, instance in zip(answers(training[task], group, task), group, strict=True)
    ]
    print(f"{len(test)} words, {len(results)} items; selecting and answering took {process_time() - start:.0f} CPU s")
    print(f"fine {np.mean([answer in right for answer, right in results]):.1%}")
    if name != "senseval1":
        coarse = coarse_senses("senseval2-ls")
        print(f"coarse {np.mean([coarse(answer) in map(coarse, right) for answer, right in results]):.1%}")


if __name__ == "__main__":
    main()
