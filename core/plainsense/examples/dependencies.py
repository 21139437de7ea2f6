"""Read head-link-modifier dependencies off a tree, and add them up."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from plainsense.examples.base import Dependency
from plainsense.lexicon.lemmas import WORDNET_POS, lemma_at
from plainsense.lexicon.thesaurus import category
from plainsense.syntax.tree import Tree

_FIXED_LINKS = {
    "nsubj": "agent",
    "obl:agent": "by",
    "obj": "theme",
    "nsubj:pass": "theme",
    "amod": "modifier",
    "compound": "modifier",
    "conj": "and",
    "acl:relcl": "that+",
    "advcl:relcl": "that+",
}
_ROLES = {
    "goal": "to into onto toward towards",
    "source": "from out_of off",
    "place": "in on at inside outside under above below over near behind between within across along around beside",
    "time": "before after during until since",
    "means": "with by via through using+",
    "purpose": "for to+",
    "topic": "about regarding",
}
_ROLE_OF = {link: role for role, links in _ROLES.items() for link in links.split()}


def word_at(tree: Tree, token: int) -> str:
    if tree.sentence.spans[token].code:
        return "CODE.n"
    if tree.pos[token] == "NUM":
        return "NUMBER.n"
    return f"{lemma_at(tree, token)}.{WORDNET_POS.get(tree.pos[token], 'x')}"


def is_content_word(word: str) -> bool:
    """Of what `word_at` gives: neither code, a number nor a function word."""
    return word.islower() and not word.endswith(".x")


def markers(tree: Tree, token: int) -> list[int]:
    """The prepositions or conjunctions that open the token's phrase."""
    opening = (child for child in tree.children[token] if child < token and tree.relations[child] in ("case", "mark"))
    return sorted(
        part
        for child in opening
        for part in (child, *(c for c in tree.children[child] if tree.relations[c] == "fixed"))
    )


def link_of(tree: Tree, token: int) -> str | None:
    """How the token hangs from its head. A link that opens a clause ends in `+`."""
    relation = tree.relations[token]
    if relation in _FIXED_LINKS:
        return _FIXED_LINKS[relation]
    if relation not in ("obl", "nmod", "acl", "advcl", "xcomp"):
        return None
    words = "_".join(tree.lower[marker] for marker in markers(tree, token))
    if relation in ("obl", "nmod"):
        return words or None
    if words:
        return f"{words}+"
    if tree.lower[token] == "using":
        return "using+"
    return {"VBG": "-ing+", "VBN": "-ed+", "VBD": "-ed+"}.get(tree.tags[token])


def modifier_token(tree: Tree, token: int) -> int:
    """A bare "using" works as a preposition, so its object is what matters."""
    target = tree.child(token, "obj") if tree.lower[token] == "using" and not markers(tree, token) else None
    return token if target is None else target


def role_of(link: str, modifier: str) -> str:
    """A coarse role, from the preposition and the WordNet class of its object."""
    role = _ROLE_OF.get(link, link if link in ("agent", "theme") else "")
    kind = category(modifier) if role and role != link else ""
    if kind == "noun.time" and role in ("place", "purpose", "means", "goal", "source"):
        return "time"
    return "agent" if link == "by" and kind in ("noun.person", "noun.group") else role


def arcs(tree: Tree) -> Iterator[tuple[int, str, int]]:
    """The dependent, its link, and the token that stands for it as modifier."""
    for token, head in enumerate(tree.heads):
        if head >= 0 and (link := link_of(tree, token)):
            yield token, link, modifier_token(tree, token)


class Tally:
    """Adds up the dependencies of many trees, and keeps the commonest senses of each."""

    def __init__(self) -> None:
        self._weights: dict[tuple[str, str, str], float] = defaultdict(float)
        self._senses: dict[tuple[str, str, str], Counter[tuple[str, str]]] = defaultdict(Counter)

    def add(
        self,
        tree: Tree,
        preferences: Mapping[int, Mapping[int, float]] | None = None,
        senses: Mapping[int, str] | None = None,
    ) -> None:
        """`preferences` shares a token out among its possible heads; `senses` gives tokens' sense ids."""
        preferences, senses = preferences or {}, senses or {}
        words = [word_at(tree, token) for token in range(len(tree.heads))]
        for word in words:
            if not word.endswith(".x"):
                self._weights[word, "", ""] += 1
        for token, link, modifier in arcs(tree):
            for head, weight in preferences.get(token, {tree.heads[token]: 1.0}).items():
                key = words[head], link, words[modifier]
                self._weights[key] += weight
                self._weights[words[head], link, ""] += weight
                if head in senses or modifier in senses:
                    self._senses[key][senses.get(head, ""), senses.get(modifier, "")] += 1

    def dependencies(self, least: float) -> Iterator[Dependency]:
        for key, weight in self._weights.items():
            if weight >= least:
                senses = self._senses[key].most_common(1)[0][0] if key in self._senses else ("", "")
                yield Dependency(*key, round(weight, 2), role_of(*key[1:]) if key[2] else "", *senses)
