"""The tables of the SENA paper on our data, the gain from each source in the ranker, and Ratnaparkhi's cases.

python -m benchmarks.sena
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from benchmarks.attachment_data import development, pandoc
from benchmarks.attachments import gain, learned_from
from plainsense.attachments.cascade import cascade
from plainsense.attachments.evidence import Question, gather, preference
from plainsense.attachments.sites import candidates, possible_heads, site_at
from plainsense.engine.parsing import shared_parser
from plainsense.examples.base import Base, Dependency
from plainsense.examples.knowledge import Knowledge
from plainsense.examples.ranker import Ranker, shipped_ranker
from plainsense.lexicon.lemmas import lemma_of
from training.attachment_cases import Gold, Labelled, with_sites
from training.folders import CORPORA, archived


def _questions(
    manual: Sequence[Labelled], knowledge: Knowledge, *, grammatical: bool
) -> Iterator[tuple[Question, Gold]]:
    """With `grammatical`, the heads are those that the tree allows, whatever the encoder thinks of them."""
    manual = with_sites(manual)
    for entry, parse in zip(manual, shared_parser().parse_all(entry.sentence for entry in manual), strict=True):
        for gold in entry.sites:
            if site := site_at(parse, gold.dependent):
                heads = (possible_heads(parse, site) if grammatical else None) or candidates(parse, site)
                yield Question.of(parse, site, heads, knowledge), gold


def _paper_tables(manual: Sequence[Labelled], knowledge: Knowledge) -> None:
    decided, right, covered = Counter[str](), Counter[str](), Counter[str]()
    bases = [*knowledge.shipped, knowledge.learned]
    for question, gold in _questions(manual, knowledge, grammatical=True):
        place, kind = cascade(gather(question))
        decided[kind] += 1
        right[kind] += question.heads[place] in gold.heads
        covered["word"] += any(base.count(question.modifier) for base in bases)
        covered["pair"] += any(
            base.find(head, question.site.link, question.modifier) for head in question.words for base in bases
        )
    total = decided.total()
    print(f"    coverage: the modifier {covered['word'] / total:.1%}, a head with it {covered['pair'] / total:.1%}")
    for kind in ("examples", "constraints", "statistics", "heuristics"):
        print(f"    {kind}: decides {decided[kind] / total:.1%}, right {right[kind] / max(decided[kind], 1):.1%}")
    print(f"    all: {right.total() / total:.1%} of {total} sites")


def _source_gains(manual: Sequence[Labelled], knowledge: Knowledge) -> None:
    cases = [
        (gather(question), question.heads, gold) for question, gold in _questions(manual, knowledge, grammatical=False)
    ]
    weights = shipped_ranker("attachments").weights

    def outcomes(ranker: Ranker) -> list[bool]:
        return [
            max(zip(map(ranker.score, evidence), heads, strict=True))[1] in gold.heads
            for evidence, heads, gold in cases
        ]

    whole = outcomes(Ranker(weights))
    for source in sorted({name.partition(":")[0] for name in weights} - {"project examples"}):
        without = Ranker({name: weight for name, weight in weights.items() if name.partition(":")[0] != source})
        print(f"    gain from {source}:", gain(outcomes(without), whole))


def _ratnaparkhi() -> None:
    """The matcher alone, with the set's own training cases as its example base."""
    files = {name.rpartition("/")[2]: content for name, content in archived(CORPORA / "published/ppattach.tar.xz", "*")}

    def cases(part: str) -> Iterator[tuple[dict[str, str], str, str, str]]:
        for _, verb, noun, link, modifier, answer in map(str.split, files[part].decode().splitlines()):
            heads = {"N": _noun(noun), "V": f"{lemma_of(verb, 'VERB', 'VBD')}.v"}
            yield heads, link.lower(), _noun(modifier), answer

    counts: dict[tuple[str, str, str], float] = defaultdict(float)
    for heads, link, modifier, answer in cases("training"):
        for key in ((heads[answer], link, modifier), (heads[answer], link, "")):
            counts[key] += 1
        for head in heads.values():
            counts[head, "", ""] += 1
    base = Base.of("training", (Dependency(*key, count) for key, count in counts.items()))
    knowledge, decided, right = Knowledge(()), Counter[str](), Counter[str]()
    for heads, link, modifier, answer in cases("test"):
        matches = {side: knowledge.match(base, head, link, modifier) for side, head in heads.items()}
        steps: dict[str, dict[str, float]] = {
            "exact match": {side: match.exact.weight if match.exact else 0 for side, match in matches.items()},
            "best match": {side: match.similar for side, match in matches.items()},
            "head and preposition": {side: preference(base, head, link) for side, head in heads.items()},
            "innermost": {"N": 1, "V": 0},
        }
        step, values = next((step, values) for step, values in steps.items() if values["N"] != values["V"])
        decided[step] += 1
        right[step] += max(values, key=values.__getitem__) == answer
    print(f"Ratnaparkhi's test set: {right.total() / decided.total():.1%}")
    for step, count in decided.items():
        print(f"    {step}: decides {count / decided.total():.1%}, right {right[step] / count:.1%}")


def _noun(word: str) -> str:
    return "NUMBER.n" if word[0].isdigit() else f"{lemma_of(word, 'NOUN', 'NNS')}.n"


def main() -> None:
    for name, manual in (("Access manual", development("access")), ("Pandoc manual", pandoc())):
        knowledge = Knowledge(learned=learned_from(manual))
        print(f"{name}\n  the paper's order, before acquisition")
        _paper_tables(manual, Knowledge())
        print("  the paper's order, after acquisition")
        _paper_tables(manual, knowledge)
        print("  the ranker, after acquisition")
        _source_gains(manual, knowledge)
    _ratnaparkhi()


if __name__ == "__main__":
    main()
