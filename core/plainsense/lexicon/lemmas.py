"""Find a word's base form."""

import unicodedata
from functools import lru_cache

from plainsense.lexicon import dictionary
from plainsense.syntax.tree import Tree

WORDNET_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
UNIVERSAL_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
_INFLECTED_TAGS = frozenset({"NNS", "NNPS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS", "RBR", "RBS"})
_CLITICS = {"n't": "not", "'re": "be", "'m": "be", "'ve": "have", "'ll": "will", "ca": "can", "wo": "will"}
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh oes:o men:man ies:y (s): (es):",
    "v": "ies:y s: es: ied:y ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}


def base_forms(word: str, pos: str) -> list[str]:
    """What `word` could be an inflection of, known to the dictionary or not, likeliest first."""
    forms = dictionary.irregular_lemmas(word, pos)
    for rule in _ENDINGS[pos].split():
        ending, replacement = rule.split(":")
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 1:
            forms.append(stem + replacement)
            if pos == "v" and not replacement and stem[-1] == stem[-2]:
                forms.append(stem[:-1])
    return forms


@lru_cache(maxsize=50_000)
def lemma_of(word: str, universal_pos: str, tag: str) -> str:
    """The lower-case base form, given the word's universal and Penn Treebank tags."""
    word = unicodedata.normalize("NFKC", word).lower().translate(str.maketrans("’‐‑", "'--"))
    pos = WORDNET_POS.get(universal_pos)
    if universal_pos in ("AUX", "PART") and word in _CLITICS:
        return _CLITICS[word]
    if word == "'s" and pos == "v":
        return "be"
    if pos is None or tag == "MD":
        return word
    guesses = base_forms(word, pos)
    known = [form for form in guesses if pos in dictionary.parts_of_speech(form)]
    is_entry = pos in dictionary.parts_of_speech(word)
    if is_entry and (not known or (tag not in _INFLECTED_TAGS and word not in ("are", "am"))):
        return word
    if not known:
        return _guess(word, guesses) if tag in _INFLECTED_TAGS and universal_pos != "PROPN" else word
    # "data" and "means" are commoner than what they could be the plural of; "bases" is "base" before "basis".
    return max([*known, word] if is_entry and pos == "n" else known, key=lambda form: _frequency(form, pos))


def lemma_at(tree: Tree, token: int) -> str:
    """Code is its own lemma."""
    word = tree.words[token]
    return word if tree.sentence.spans[token].code else lemma_of(word, tree.pos[token], tree.tags[token])


def _frequency(lemma: str, pos: str) -> int:
    return sum(sense.count + (sense.inventory == "technical") for sense in dictionary.senses(lemma, pos))


def _guess(word: str, guesses: list[str]) -> str:
    """For a word that is not in the dictionary, such as "unmounted", go by what follows a prefix."""
    for cut in range(2, len(word) - 3):
        if known := [guess for guess in guesses if dictionary.parts_of_speech(guess[cut:]) & {"n", "v"}]:
            return known[0]
    return min(guesses, key=lambda guess: not (word.endswith("ies") and guess.endswith("y")), default=word)
