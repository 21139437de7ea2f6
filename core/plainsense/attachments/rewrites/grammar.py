"""What the rewrites need to know of English: where phrases and clauses begin and end, and what may move."""

import re
from collections.abc import Iterator

from plainsense.attachments.agreement import determiner, is_plural
from plainsense.attachments.contests import is_shut_in
from plainsense.attachments.rewrites.candidate import Change, insert, run, swap
from plainsense.attachments.sites import NOMINAL, balanced
from plainsense.examples.base import shipped_base
from plainsense.examples.dependencies import word_at
from plainsense.lexicon.lemmas import lemma_at
from plainsense.lexicon.thesaurus import category
from plainsense.syntax.tree import Parse, Tree

SUBJECTS = ("nsubj", "nsubj:pass", "nsubj:outer", "csubj", "csubj:pass", "expl")
AUXILIARIES = ("aux", "aux:pass", "cop")
ENDS = frozenset(".;:!?)")
NEVER_REPEATED = frozenset("among as between including like such than".split())
"""Prepositions that cannot be said again before the second of two nouns."""
DASHES = ("-", "--", "–", "—")
_OPENERS = frozenset({"det", "det:predet", "amod", "compound", "nummod", "nmod:poss"})
_POINTING_BACK = frozenset("it its them their itself themselves".split())
_LEANING = frozenset("also another associated corresponding etc etc. other others related similar so then".split())
_NEGATIONS = frozenset({"not", "n't", "n’t", "never"})
_THIRD_PERSON = {"be": "is", "have": "has"}
TAKING_INFINITIVES = frozenset("allow ask cause enable expect force instruct permit require tell want".split())
TOOLS = frozenset("command option flag function method tool key program script utility directive switch".split())
AMOUNTS = frozenset("amount bunch kind lot number part piece rest series sort type variety".split())
_LEAD_INS = frozenset("also as e.g. especially even i.e. just only".split())
_UNCOUNTED = frozenset(f"noun.{each}" for each in "act attribute phenomenon process state substance".split())
_MASS_NOUNS = frozenset("advice documentation equipment evidence feedback guidance information".split())
_QUANTIFIERS = frozenset("all any each every first last neither next no only same".split())
_RELATIVE_WORDS = frozenset({"that", "which", "who", "whom", "whose", "where"})


def lower_at(tree: Tree, token: int) -> str:
    """In lower case. Past either end there is a full stop."""
    return tree.lower[token] if 0 <= token < len(tree.lower) else "."


def is_noun(tree: Tree, token: int) -> bool:
    return tree.pos[token] in NOMINAL


def is_clause(tree: Tree, token: int) -> bool:
    return tree.pos[token] in ("VERB", "AUX") or tree.child(token, "cop") is not None


def is_name(tree: Tree, noun: int) -> bool:
    """A name, a number or a piece of code stands for one thing, which no phrase can narrow down."""
    is_proper = tree.pos[noun] != "NOUN" or tree.sentence.spans[noun].code
    return is_proper and not is_plural(tree, noun) and determiner(tree, noun) is None


def needs_article(tree: Tree, noun: int) -> bool:
    """True of "symbol", and not of "symbols", "wiring" or "Ethernet"."""
    if tree.tags[noun] != "NN" or tree.sentence.spans[noun].code or tree.lower[noun].endswith(("ing", "ware", "data")):
        return False
    return tree.lower[noun] not in _MASS_NOUNS and category(word_at(tree, noun)) not in _UNCOUNTED


def can_be(tree: Tree, token: int, pos: str) -> bool:
    """By the dictionary, whatever the parser has made of the word. `pos` is "n", "v" or "a"."""
    return bool(category(f"{tree.lower[token]}.{pos}"))


def has_comma(tree: Tree, first: int, last: int) -> bool:
    """Commas within parentheses do not count."""
    return any(tree.words[at] in (",", ";", ":") and not is_shut_in(tree, at, last + 1) for at in run(first, last))


def is_negated(tree: Tree, verb: int) -> bool:
    return any(tree.lower[child] in _NEGATIONS for child in tree.children[verb])


def points_back(tree: Tree, first: int, last: int) -> bool:
    """Whether the words hold a pronoun that could lose its noun if they came earlier."""
    return not _POINTING_BACK.isdisjoint(tree.lower[first : last + 1])


def must_come_last(tree: Tree, first: int, last: int) -> bool:
    """Whether a member of a list leans on those before it, as "other files" does."""
    return points_back(tree, first, last) or not _LEANING.isdisjoint(tree.lower[first : last + 1])


def present(lemma: str, *, plural: bool) -> str:
    if plural:
        return "are" if lemma == "be" else lemma
    if re.search(r"[^aeiou]y$", lemma):
        return lemma[:-1] + "ies"
    return _THIRD_PERSON.get(lemma) or lemma + ("es" if re.search(r"(s|x|z|ch|sh|[^o]o)$", lemma) else "s")


def finite_verb(tree: Tree, clause: int) -> int:
    """The word that carries the clause's tense, if it has any."""
    auxiliary = tree.child(clause, *AUXILIARIES)
    return clause if auxiliary is None else min(clause, auxiliary)


def noun_start(tree: Tree, noun: int) -> int:
    """Where the noun's articles and modifiers begin."""
    before = (child for child in tree.children[noun] if child < noun and tree.relations[child] in _OPENERS)
    first = min((tree.subtree(child)[0] for child in before), default=noun)
    return first - (lower_at(tree, first - 1) in ("“", '"') and tree.heads[first - 1] in run(first, noun))


def noun_end(tree: Tree, noun: int) -> int:
    """Takes in a name or number that follows, as in "step 3"."""
    last = noun
    while last + 1 < len(tree.words) and tree.heads[last + 1] in run(noun, last):
        if tree.relations[last + 1] not in ("flat", "nummod", "appos", "compound"):
            break
        last += 1
    return balanced(tree, noun_start(tree, noun), last)[1]


def preposition(tree: Tree, noun: int) -> range:
    """The words that stand before a noun phrase and tie it in. There may be none."""
    first = stop = noun_start(tree, noun)
    while first and tree.relations[first - 1] in ("case", "fixed") and noun in tree.ancestors(first - 1):
        first -= 1
    return range(first, stop)


def short_name(tree: Tree, noun: int, rival: int) -> range | None:
    """The fewest words by which to mention a noun again, so that they cannot mean the rival."""
    is_word = tree.pos[noun] in ("NOUN", "PROPN") or tree.sentence.spans[noun].code
    if not is_word or lemma_at(tree, noun) == "one":
        return None
    is_twin = tree.lower[noun].removesuffix("s") == tree.lower[rival].removesuffix("s")
    first = noun
    while (is_twin or tree.pos[noun] != "NOUN") and first and tree.heads[first - 1] in run(first, noun):
        if tree.relations[first - 1] not in ("compound", "amod" * is_twin):
            break
        first -= 1
    return None if is_twin and first == noun else run(first, noun_end(tree, noun))


def is_quantified(tree: Tree, noun: int) -> bool:
    """As in "only the files" or "any file", which are not true without all that narrows them down."""
    return not _QUANTIFIERS.isdisjoint(tree.lower[max(noun_start(tree, noun) - 1, 0) : noun])


def lacks_object(tree: Tree, verb: int) -> bool:
    """As "return" does in "the rows to return", where the noun before it is its object."""
    if tree.child(verb, "obj", "ccomp", "xcomp", "aux:pass") is not None or tree.pos[verb] != "VERB":
        return False
    base, word = shipped_base("manuals"), word_at(tree, verb)
    return 2 * base.count(word, "theme") > base.count(word)


def clause_start(tree: Tree, verb: int) -> int:
    """Where its subject or verbs begin: after any conjunction and any introductory phrase."""
    core = (child for child in tree.children[verb] if child < verb and tree.relations[child] in SUBJECTS + AUXILIARIES)
    first = min((tree.subtree(child)[0] for child in core if tree.lower[child] not in _RELATIVE_WORDS), default=verb)
    while first and tree.heads[first - 1] == verb and tree.relations[first - 1] in ("advmod", "discourse", "compound"):
        if tree.tags[first - 1] == "WRB" or tree.lower[first - 1] in ("so", "then", "otherwise"):
            break
        first -= 1
    return first


def phrase_start(tree: Tree, token: int) -> int:
    return next(at for at in tree.subtree(token) if at == token or tree.words[at] not in (",", ";", ":", *DASHES))


def holder(tree: Tree, token: int, head: int) -> int | None:
    """The dependent of `head` that `token` is part of."""
    return next((at for at in (token, *tree.ancestors(token)) if tree.heads[at] == head), None)


def stands_alone(parse: Parse, first: int, last: int) -> bool:
    """Whether the words can be moved or bracketed with no fear that what follows is part of them."""
    if lower_at(parse, first - 1) == "(" or (last + 1 == len(parse.words) and parse.words[last].endswith(".")):
        return False  # A final "etc." holds the sentence's full stop.
    is_example = parse.lower[max(first - 2, 0) : first] in (["for", "example"], ["for", "instance"])
    if is_example or lower_at(parse, first - 1) in _LEAD_INS or not holds_together(parse, first, last):
        return False
    following = last + 1 + (lower_at(parse, last + 1) == ",")
    if lower_at(parse, following) in ENDS:
        return lower_at(parse, following) != ":" or following + 1 == len(parse.words)
    if lower_at(parse, following) in ("instead", "rather", "than", "of", "/"):
        return False
    if parse.pos[following] == "CCONJ" and lower_at(parse, following + 1) in (parse.lower[first], "not"):
        return False
    top = following
    while parse.heads[top] > last and parse.subtree(parse.heads[top])[0] > last:
        top = parse.heads[top]
    return parse.relations[top] == "parataxis" or sum(parse.head_probabilities(top)[first : last + 1]) < 0.3


def holds_together(parse: Parse, first: int, last: int) -> bool:
    """Whether the words are surely one phrase, with nothing at their end that belongs to an earlier word."""
    words = (at for at in run(first, last) if parse.pos[at] != "PUNCT")
    if sum(sum(parse.head_probabilities(at)[first : last + 1]) < 0.4 for at in words) > 1:
        return False
    # In "causes the memory that is used to be shown", the parser gives "to be shown" to the nearer verb.
    earlier = [at for at in range(first) if parse.pos[at] == "VERB" and lemma_at(parse, at) in TAKING_INFINITIVES]
    is_waiting = bool(earlier) and "TO" not in parse.tags[earlier[-1] : first]
    return not (is_waiting and "TO" in parse.tags[first : last + 1])


def taken_out(tree: Tree, first: int, last: int) -> Change:
    """Remove the words, and the commas that only set them off."""
    if lower_at(tree, first - 1) in DASHES:
        return swap(first - 1, last + (lower_at(tree, last + 1) in DASHES))
    if lower_at(tree, first - 1) != ",":
        return swap(first, last)
    following = last + 2
    is_pair = lower_at(tree, last + 1) == "," and following < len(tree.words)
    if is_pair and tree.pos[following] in ("VERB", "AUX"):
        verb = following if tree.pos[following] == "VERB" else tree.heads[following]
        subject = tree.child(verb, *SUBJECTS)
        last += subject is not None and subject < first
    return swap(first - 1, last)


def bracketed(tree: Tree, first: int, last: int) -> Iterator[list[Change]]:
    """Put the words in parentheses, in place of any commas around them, unless there are brackets there already."""
    first += lower_at(tree, first) == ","
    last -= lower_at(tree, last) == ","
    if first >= last or not {"(", ")", ";", ":"}.isdisjoint(tree.words[first - 1 : last + 2]):
        return
    if has_comma(tree, first, last) or tree.lower[first] in ("if", "unless", "until"):
        return  # Part of a list, or a condition, is no aside.
    if lower_at(tree, first - 1) == "," and lower_at(tree, last + 1) == ",":
        yield [swap(first - 1, first - 1, "("), swap(last + 1, last + 1, ")")]
    else:
        yield [insert(first, "("), insert(last + 1, ")")]


def can_be_aside(tree: Tree, phrase: int) -> bool:
    """Whether the sentence would be whole without it."""
    first, relation = phrase_start(tree, phrase), tree.relations[phrase]
    if relation == "acl:relcl":
        return lower_at(tree, first - 1) == ","
    if relation == "advcl":
        return tree.lower[first] not in ("by", "from", "in", "of") and lemma_at(tree, tree.heads[phrase]) != "use"
    is_needed = tree.lower[first] in ("of", "between") or (relation, tree.lower[first]) == ("nmod", "to")
    return relation in ("acl", "nmod") and not is_needed


def ends_sentence(tree: Tree, last: int) -> bool:
    return tree.words[last + 1 :] == ["."]


def comes_before_a_pause(tree: Tree, last: int) -> bool:
    return lower_at(tree, last + 1) in (*ENDS, ",")


def is_announced(tree: Tree, start: int) -> bool:
    """Whether the word before a series marks where it begins."""
    return lower_at(tree, start - 1) in ("both", "either", "between")
