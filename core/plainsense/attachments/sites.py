"""Find the phrases of a sentence that could hang from more than one word."""

from dataclasses import dataclass

from plainsense.examples.dependencies import link_of, markers, modifier_token
from plainsense.syntax.tree import Parse, Tree

NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "X"})
_ATTACHED = frozenset({"obl", "obl:agent", "nmod", "acl", "acl:relcl", "advcl", "advcl:relcl", "xcomp"})
_INNER = frozenset({"compound", "amod", "nummod", "flat", "fixed", "case", "mark", "nmod:poss", "det", "aux", "cop"})
_NOT_IN_PHRASE = frozenset({"parataxis", "punct"})
_CLAUSE_WORDS = frozenset("when while before after if once until unless whenever".split())
_LEAST_PROBABILITY = 0.001
_CLOSERS = {")": "(", "]": "[", "”": "“", "’": "‘", '"': '"'}


@dataclass(frozen=True, slots=True)
class Site:
    """A phrase, by its tokens. `dependent` is its head word, and `anchor` the word that opens it."""

    kind: str
    dependent: int
    anchor: int
    first: int
    last: int
    link: str
    modifier: int


def sites(tree: Tree) -> list[Site]:
    """Prepositional phrases, infinitives, relative clauses, participles and adverbial clauses."""
    return [site for token in range(len(tree.heads)) if (site := site_at(tree, token))]


def site_at(tree: Tree, token: int) -> Site | None:
    if tree.relations[token] not in _ATTACHED or not (link := link_of(tree, token)):
        return None
    first, last = extent(tree, token)
    opening = markers(tree, token)
    if link == "that+":
        kind = "relative"
    elif link.endswith("to+") and tree.tags[token] != "VBG":
        kind = "infinitive"
    elif not link.endswith("+") or (opening and tree.tags[token] == "VBG" and link[:-1] not in _CLAUSE_WORDS):
        kind = "preposition"
    else:
        kind = "participle"
    anchor = next((at for at in range(first, last + 1) if tree.words[at][0].isalnum()), first)
    return Site(kind, token, opening[0] if opening else anchor, first, last, link, modifier_token(tree, token))


def extent(tree: Tree, token: int) -> tuple[int, int]:
    """The unbroken run of the token's subtree around it, without punctuation or asides at its edges."""
    members = {token}
    for child in tree.children[token]:
        if tree.relations[child] not in _NOT_IN_PHRASE:
            members.update(tree.subtree(child))
    whole = {*tree.subtree(token), *(at for at, pos in enumerate(tree.pos) if pos == "PUNCT")}
    first = last = token
    while first - 1 in whole:
        first -= 1
    while last + 1 in whole:
        last += 1
    words = [at for at in range(first, last + 1) if at == token or (at in members and tree.pos[at] != "PUNCT")]
    return balanced(tree, words[0], words[-1])


def balanced(tree: Tree, first: int, last: int) -> tuple[int, int]:
    """Take in the brackets and quotation marks that close what the range opens."""
    while last + 1 < len(tree.words) and (opener := _CLOSERS.get(closer := tree.words[last + 1])):
        inside = tree.words[first : last + 1]
        if not (inside.count(opener) % 2 if opener == closer else inside.count(opener) > inside.count(closer)):
            break
        last += 1
    return first, last


def possible_heads(tree: Tree, site: Site) -> list[int]:
    """The words that the phrase could follow without crossing another dependency, nearest first."""
    before = next((at for at in reversed(range(site.first)) if tree.pos[at] != "PUNCT"), None)
    if before is None:
        return []
    frontier = (at for at in (before, *tree.ancestors(before)) if at < site.first)
    return [at for at in frontier if can_be_head(tree, site, at)]


def can_be_head(tree: Tree, site: Site, token: int) -> bool:
    if token == site.dependent or site.dependent in tree.ancestors(token):
        return False
    if tree.relations[token] in _INNER and tree.heads[token] > token:
        return False
    return tree.pos[token] in NOMINAL or tree.pos[token] in ("VERB", "ADJ", "AUX", "ADV")


def candidates(parse: Parse, site: Site) -> list[int]:
    """The encoder's head, the others that it finds at all likely, and those that grammar allows."""
    probabilities = parse.head_probabilities(site.dependent)
    likely = (at for at, chance in enumerate(probabilities) if chance > _LEAST_PROBABILITY)
    heads = [parse.heads[site.dependent], *(at for at in likely if can_be_head(parse, site, at))]
    if heads[0] < site.first:
        heads += possible_heads(parse, site)
    return list(dict.fromkeys(heads))
