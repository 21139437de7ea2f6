"""What a document is about, judged from its words alone: no sentence is parsed."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from plainsense.examples.ranker import Evidence
from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import Sense
from plainsense.senses.tables import FIELDS, Domain, stem_statistics
from plainsense.syntax.sentences import Sentence

_MOST_SENTENCES = 400
_LEAST_RARITY = 6.0  # Commoner words belong to no topic.
_DOUBT = 4.0  # So many neutral words are counted in, so that a short text says little.
_STEM = re.compile(r"\b([a-z]{3,}?)(?:ies|y|e?s|e|ed|ing)?\b")
_FIELD_NAMES = {"mechanics": "mechanical equipment", "laboratory": "laboratory work"}


def stems(text: str) -> list[str]:
    return _STEM.findall(text.lower())


@dataclass(frozen=True, slots=True, eq=False)
class Topic:
    technicality: float  # from -1 for everyday prose to 1 for a manual
    fields: dict[str, float]  # how far each stands out
    keywords: dict[str, float]  # by stem: how much commoner it is here than elsewhere

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> "Topic":
        sample = sentences[:: len(sentences) // _MOST_SENTENCES + 1]
        counted = Counter(stems(" ".join(sentence.text for sentence in sample)))
        known, counts = stem_statistics([*counted]), np.array([*counted.values()], np.float32)
        rarity = known["rarity"].astype(np.float32)
        weights = np.sqrt(counts) * (rarity > _LEAST_RARITY)
        weights /= weights.sum() + _DOUBT
        fields = weights @ known["fields"].astype(np.float32)
        excess = (np.log(counts / (counts.sum() + 100)) + rarity - 1).clip(0, 4) * counts / (counts + 2)
        technicality = math.tanh(2 * float(weights @ known["manuals"]))
        return cls(
            technicality,
            dict(zip(FIELDS, (np.tanh(3 * (fields - fields.mean())) * (1 + technicality) / 2).tolist(), strict=True)),
            dict(zip(counted, (excess * (rarity > _LEAST_RARITY)).tolist(), strict=True)),
        )

    @property
    def domain(self) -> Domain:
        return "manuals" if self.technicality > 0 else "general"

    def evidence(self, sense: Sense) -> Iterator[Evidence]:
        share = self.fields.get(sense.field or "", 0)
        about = f"mostly {_FIELD_NAMES.get(sense.field or '', sense.field)}" * (share > 0.3)
        if sense.inventory == "technical":
            kind = "technical" if sense.wordnet else "technical only"
            example = about or "a technical manual" * (self.technicality > 0)
            yield Evidence(f"field:{kind}", self.technicality, example)
            yield Evidence(f"field:{kind}, anywhere", 1)
        if share:
            yield Evidence("field:share", share, about)
        if shared := {word: weight for stem, word in signature(sense).items() if (weight := self.keywords.get(stem))}:
            source = "glossary:keywords" if sense.inventory == "glossary" else "field:keywords"
            strength = math.sqrt(sum(weight**2 for weight in shared.values()))
            yield Evidence(source, strength, f"the document speaks of “{max(shared, key=shared.__getitem__)}”")


@lru_cache(maxsize=4_000)
def signature(sense: Sense) -> dict[str, str]:
    """The words that explain a sense, by stem."""
    synonyms = dictionary.synset(sense.synset).words if sense.synset else ()
    text = " ".join([*sense.examples[:3], *synonyms, sense.gloss]).replace("_", " ").lower()
    own = stems(sense.lemma.replace("_", " "))
    return {found[1]: found[0] for found in _STEM.finditer(text) if found[1] not in own}
