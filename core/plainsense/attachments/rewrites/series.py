"""A series of nouns or verbs as it is written, and the ways to reorder it or to set its members apart."""

from collections.abc import Sequence
from dataclasses import dataclass

from plainsense.attachments import agreement
from plainsense.attachments.contests import is_shut_in
from plainsense.attachments.rewrites import grammar
from plainsense.attachments.rewrites.candidate import Change, Piece, insert, swap
from plainsense.attachments.rewrites.grammar import lower_at
from plainsense.attachments.rewrites.openings import governing_verb
from plainsense.examples.base import shipped_base
from plainsense.examples.dependencies import is_content_word, word_at
from plainsense.lexicon import dictionary
from plainsense.lexicon.lemmas import lemma_at
from plainsense.syntax.tree import Parse, Tree

OF_MANY = frozenset("both few many multiple numerous several various".split())
QUANTIFIERS = OF_MANY | frozenset("another certain more most much other own same some such".split())
_OF_ONE = frozenset("a an each every this".split())
_ARTICLES = _OF_ONE | frozenset("the your its their our any all these".split())
_OF_ALL = frozenset("e.g. especially even just only".split())
_IN_NAME = frozenset({"amod", "compound"})
_POSSIBLE, _LIKELY = 0.15, 0.5


@dataclass(frozen=True, slots=True)
class Series:
    """In "for all the old belts and pulleys", `lead` is "all the", and the first member is "old belts"."""

    parse: Parse
    preposition: range
    lead: range
    members: list[range]
    conjunction: range
    heads: list[int]  # one for each member

    @property
    def is_pair(self) -> bool:
        return len(self.members) == 2

    @property
    def is_choice(self) -> bool:
        return self.parse.lower[self.conjunction[0]] in ("or", "and/or")

    @property
    def start(self) -> int:
        return self.lead.start

    @property
    def is_part(self) -> bool:
        """Whether another conjunction comes first, as in "a built-in or custom theme and font"."""
        parse, before = self.parse, self.start - 1
        if lower_at(parse, before) in (")", "/"):
            return before > 2
        return before > 0 and parse.relations[before] == "cc" and not grammar.is_clause(parse, parse.heads[before])

    def has_own_lead(self, index: int) -> bool:
        first = self.members[index][0]
        return index > 0 and (is_lead(self.parse, first) or self.parse.pos[first] in ("ADP", "PRON"))

    def article(self, index: int) -> str:
        """What a member must open with once it stands apart from the first, if the lead can be said again."""
        parse, noun, words = self.parse, self.heads[index], self.parse.lower[self.lead.start : self.lead.stop]
        is_name = len(self.members[index]) == 1 and parse.pos[noun] == "PROPN" and parse.words[noun].istitle()
        if is_name or self.has_own_lead(index) or not _ARTICLES.issuperset(words):
            return ""
        is_mass = parse.lower[noun].endswith(("data", "ware", "information"))
        unfit = _OF_ONE if agreement.is_plural(parse, noun) else {"a", "an", "these"} if is_mass else {"these"}
        return " ".join(words) if unfit.isdisjoint(words) else ""

    @property
    def is_lead_fixed(self) -> bool:
        """Whether it serves the whole series and cannot be said again, like "no" or "a few"."""
        is_plain = _ARTICLES.issuperset(self.parse.lower[self.lead.start : self.lead.stop])
        return not is_plain and not self.has_own_lead(len(self.members) - 1)

    @property
    def repeated_preposition(self) -> range:
        """Empty where it cannot be said again before the last member."""
        parse, words = self.parse, self.preposition
        if not words or not self.is_pair or self.is_lead_fixed or parse.pos[self.members[1][0]] == "ADP":
            return range(0)
        return words if is_repeatable(parse, words) and parse.lower[self.conjunction[0]] != "/" else range(0)

    @property
    def repeated_verb(self) -> range:
        """Likewise."""
        is_plain = self.is_pair and len(self.conjunction) == 1
        return governing_verb(self.parse, self.heads[0], self.start) if is_plain else range(0)

    def reopened(self, *opening: Piece) -> Change:
        """The last member with these words, and its article, before it."""
        return insert(self.members[-1][0], *opening, self.article(len(self.members) - 1))

    def can_reorder(self) -> bool:
        parse, last = self.parse, self.members[-1]
        if grammar.must_come_last(parse, last[0], last[-1]) or parse.pos[last[0]] == "ADP":
            return False
        if (
            self.is_part
            or "CCONJ" in parse.pos[self.start : self.conjunction.start]
            or parse.lower[last[0] - 1] == "nor"
        ):
            return False
        before = self.start - 1 - (lower_at(parse, self.start - 1) == ",")
        is_cut = before >= 0 and not self.lead and parse.heads[before] in range(self.start, self.members[0].stop)
        is_cut = is_cut and parse.relations[before] in (*_IN_NAME, "advmod") and parse.lower[before] not in _OF_ALL
        if is_cut or parse.pos[self.members[0][0]] == "NUM":
            return False  # A word would be left before the wrong noun, or a number with it.
        is_indefinite = lower_at(parse, self.start) in ("a", "an")
        if is_indefinite and not self.is_pair and not all(grammar.needs_article(parse, noun) for noun in self.heads):
            return False
        if {"other", "same"} & {*parse.lower[self.start : last[0]]} or "NUM" in parse.pos[self.start : self.lead.stop]:
            return False
        if len({agreement.is_plural(parse, noun) for noun in self.heads}) == 1:
            return True
        # A word that stays in place must fit its new neighbour, and a verb may agree with the nearer subject.
        is_subject = parse.relations[self.heads[0]] in grammar.SUBJECTS
        is_nearer = self.is_choice or parse.heads[self.heads[0]] < self.start
        return not (self.is_lead_fixed or (is_subject and is_nearer))

    def opened(self, index: int) -> list[Piece]:
        """A member as it must be written in another place."""
        lead = self.lead if index == 0 and not self.is_lead_fixed else self.article(index)
        return [lead, self.members[index]]

    def refilled(self, new: Sequence[Sequence[Piece]]) -> list[Change]:
        """These words in the members' places. The commas and the conjunction stay."""
        first = self.members[0] if self.is_lead_fixed else range(self.start, self.members[0].stop)
        places = zip((first, *self.members[1:]), new, strict=True)
        return [swap(place[0], place[-1], *pieces) for place, pieces in places]


def series_of(parse: Parse, first: int, conjunction: int, last: int) -> Series | None:
    """From a word of the first member to the end of the last. None unless commas and one conjunction divide it."""
    joint = conjunction_at(parse, conjunction)
    while first and parse.relations[first - 1] in _IN_NAME and not is_lead(parse, first - 1):
        first -= 1
    while is_lead(parse, first) and is_lead(parse, first + 1):
        first += 1
    first += parse.lower[first] in _ARTICLES
    start = first
    while start and is_lead(parse, start - 1):
        start = parse.subtree(parse.heads[start - 1])[0] if parse.tags[start - 1] == "POS" else start - 1
        if start >= first:
            return None
    stops = [at for at in range(first, conjunction) if _divides(parse, at)]
    starts = [first, *(at + 1 for at in stops), joint.stop]
    members = list(filter(None, map(range, starts, [*stops, conjunction, last + 1])))
    if len(members) < 2 or last < joint.stop or any(parse.pos[member[0]] == "CCONJ" for member in members):
        return None
    heads, opening = [_head(parse, member) for member in members], start
    while opening and parse.relations[opening - 1] in ("case", "fixed") and parse.tags[opening - 1] != "POS":
        opening -= 1
    return Series(parse, range(opening, start), range(start, first), members, joint, heads)


def conjunction_at(tree: Tree, token: int) -> range:
    return range(token, token + (3 if tree.lower[token : token + 3] == ["as", "well", "as"] else 1))


def is_lead(tree: Tree, token: int) -> bool:
    """An article, an owner or a word of quantity."""
    if token >= len(tree.words) or tree.relations[token] in ("cc:preconj", "advmod"):
        return False
    is_determiner = tree.relations[token] in ("det", "det:predet", "nummod") and tree.heads[token] > token
    return is_determiner or tree.tags[token] in ("PRP$", "POS") or tree.lower[token] in QUANTIFIERS


def is_repeatable(tree: Tree, preposition: range) -> bool:
    """Not so in "between the pump and the tank", "either in the pump or…" or "a lot of belts and pulleys"."""
    before = lower_at(tree, preposition.start - 1)
    if not grammar.NEVER_REPEATED.isdisjoint(tree.lower[preposition.start : preposition.stop]):
        return False
    return tree.lower[preposition[0]] != "of" or not (before in grammar.AMOUNTS or before in ("one", "all", "any"))


def is_term(tree: Tree, first: int, last: int) -> bool:
    """Whether the dictionary has these words as one noun, like "foreign key"."""
    return bool(dictionary.senses("_".join([*tree.lower[first:last], lemma_at(tree, last)]), "n"))


def goes_on(series: Series, last: int) -> bool:
    """Whether further members follow that might share what the first ones share, or more words of a name."""
    parse = series.parse
    if parse.pos[last + 1 : last + 2] in (["NOUN"], ["PROPN"], ["X"]):
        return True
    following = last + 1 + (lower_at(parse, last + 1) == ",")
    following += lower_at(parse, following) in ("and", "or", "and/or")
    if following == last + 1 or following >= len(parse.words) or is_lead(parse, following):
        return False
    top = _top(parse, following)
    return parse.relations[top] == "conj" and series.start <= parse.heads[top] <= last and parse.pos[following] != "ADP"


def is_followed(parse: Parse, last: int, heads: Sequence[int]) -> bool:
    """Whether a phrase comes next that may belong to one of these words."""
    if lower_at(parse, last + 1) in grammar.ENDS:
        return False
    following = last + 1 + (lower_at(parse, last + 1) == ",")
    if lower_at(parse, following) in ("(", "that", "which", "such", "of", "including"):
        return True
    if following >= len(parse.words) or parse.pos[following] == "CCONJ":
        return False
    chances = parse.head_probabilities(_top(parse, following))
    return sum(chances[head] for head in {*heads}) > _POSSIBLE


def follows_first(series: Series, last: int) -> bool:
    """Whether the phrase after the series hangs from its first member, and so covers all of them in any order."""
    parse = series.parse
    if lower_at(parse, last + 1) in (".", "("):
        return False
    return parse.head_probabilities(_top(parse, last + 1))[series.heads[0]] > _LIKELY


def _top(tree: Tree, first: int) -> int:
    """The head of the longest phrase that opens here."""
    top = first
    while tree.heads[top] >= first and tree.subtree(tree.heads[top])[0] >= first - 2:
        top = tree.heads[top]
    return top


def _head(tree: Tree, member: range) -> int:
    """A verb that opens the member, or else its last noun before any phrase."""
    if tree.pos[member[0]] == "VERB" and tree.relations[member[0]] not in _IN_NAME:
        return member[0]
    stop = next((at for at in member[1:] if tree.pos[at] == "ADP" or tree.words[at] == "("), member.stop)
    nouns = (at for at in reversed(range(member.start, stop)) if tree.pos[at] in ("NOUN", "PROPN"))
    return next(nouns, stop - 1)


def _divides(tree: Tree, token: int) -> bool:
    opens_clause = tree.pos[token + 1] in ("SCONJ", "ADP") or tree.tags[token + 1] in ("WDT", "WRB")
    return tree.words[token] == "," and not opens_clause and not is_shut_in(tree, token, len(tree.words))


def is_known_modifier(tree: Tree, modifier: int, noun: int) -> bool:
    """Whether manuals have the one word before the other."""
    words = word_at(tree, noun), "modifier", word_at(tree, modifier)
    return is_content_word(words[2]) and shipped_base("manuals").find(*words) is not None


def shares_noun(parse: Parse, left: int, last: int) -> bool:
    """Whether "the old footer" may be short for a footer text in "the old footer and header text"."""
    if "DET" in parse.pos[left:last]:
        return False
    are_names = last > left + 2 and parse.pos[left] == parse.pos[last - 1] == "PROPN" and parse.pos[last] == "NOUN"
    is_known = parse.pos[last - 1] in ("NOUN", "PROPN") and last > left + 2 and is_known_modifier(parse, left, last)
    is_likely = sum(parse.head_probabilities(left)[left + 2 : last + 1]) > 0.3
    return are_names or (
        not agreement.is_plural(parse, left) and (is_likely or (is_known and agreement.is_plural(parse, last)))
    )
