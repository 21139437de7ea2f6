"""The ways in which an "and" or an "or" can be misread.

The tree shows one reading only, and is often wrong just here. So the nouns on each side are also found by their tags.
"""

from collections.abc import Iterator
from itertools import takewhile

from plainsense.attachments.contests import (
    Contest,
    Form,
    Option,
    label_extent,
    phrase_contest,
    pointers,
    quoted,
    rival_heads,
)
from plainsense.attachments.sites import NOMINAL, Site, balanced, extent
from plainsense.examples.base import shipped_base
from plainsense.examples.dependencies import word_at
from plainsense.syntax.tree import Parse, Tree

_PREMODIFIERS = frozenset({"amod", "compound", "nummod", "nmod:poss"})
_POSTMODIFIERS = frozenset({"nmod", "obl", "obl:agent", "acl", "acl:relcl", "advcl", "obj", "xcomp", "advmod"})
_SUBJECTS = ("nsubj", "nsubj:pass", "expl")
_SCOPING_ADVERBS = frozenset({"not", "never", "only", "always", "first"})
_ANNOUNCERS = {"and": ("both", "between"), "or": ("either",)}
_LONGEST_LIST = 5
_LIKELY, _SURELY = 0.5, 0.9


def coordination_contest(parse: Parse, conjunction: int) -> Contest | None:
    """Of the contests that are possible at this conjunction, the one that the encoder points at."""
    rows = pointers(parse, conjunction)
    for later in range(conjunction + 1, len(parse.heads)):
        if sum(rows[3][later:]) > _LIKELY and (heads := _mixed_with(parse, conjunction, later)):
            return phrase_contest(parse, _conjunct(parse, later, parse.heads[later]), heads, "joined")
    best = max(coordination_contests(parse, conjunction), key=lambda contest: _fit(contest, rows), default=None)
    if best is None or _is_spelt_out(best):
        return None
    # The encoder has seen a question of reach that no contest here puts into words.
    return None if best.form == "joined" and sum(rows[2][: best.options[1].head + 1]) > _SURELY else best


def coordination_contests(parse: Parse, conjunction: int) -> Iterator[Contest]:
    if parse.relations[conjunction] != "cc" or conjunction in (0, len(parse.heads) - 1):
        return
    right = parse.heads[conjunction]
    pairs = []
    if parse.relations[right] == "conj" and parse.heads[right] < conjunction < right:
        pairs.append((parse.heads[right], right))
    if (noun := _noun_after(parse, conjunction)) is not None:
        pairs += [(left, noun) for left in _nouns_before(parse, conjunction)]
        if right < noun and not _is_clause(parse, right):
            right = noun
    if right > conjunction:
        yield from _joined(parse, conjunction, right)
    for left, right in dict.fromkeys(pairs):
        yield from _before(parse, conjunction, left, right)
        yield from _after(parse, conjunction, left, right)
        if right == noun:
            yield from _shared(parse, conjunction, left, noun)


def reach_contest(parse: Parse, site: Site, heads: tuple[int, int]) -> Contest | None:
    """After "files or folders", a phrase goes with the last or with both. Nobody means it of the first alone."""
    if site.kind == "relative" and parse.words[site.first - 1] == ",":
        return None  # A remark can be about either.
    found = (each for at in range(*heads) for each in coordination_contests(parse, at) if each.form == "after")
    alike = (each for each in found if tuple(option.head for option in each.options) == heads)
    return next((each for each in alike if each.moved[0] == site.first), None)


def is_of_precedence(contest: Contest) -> bool:
    """As in "the router and the switch or the modem", where grammar favours neither reading."""
    one, two = (option.head for option in contest.options)
    mixed = (_mixed_with(contest.parse, at, contest.site.anchor) == (one, two) for at in range(one, two))
    return contest.form == "joined" and any(mixed)


def _mixed_with(tree: Tree, first: int, second: int) -> tuple[int, int] | None:
    """The two conjuncts at the first word, if a later "and" after an "or", or the reverse, adds a third to them."""
    if {tree.lower[first], tree.lower[second]} != {"and", "or"} or "," in tree.words[first:second]:
        return None
    middle, last = tree.heads[first], tree.heads[second]
    if (tree.relations[middle], tree.relations[last]) != ("conj", "conj") or not first < middle < second < last:
        return None
    heads = tree.heads[middle], middle
    is_marked = _is_announced(tree, first) or _is_announced(tree, second)
    return heads if tree.heads[last] in heads and heads[0] < first and not is_marked else None


def _conjunct(tree: Tree, conjunction: int, head: int) -> Site:
    return Site("coordination", head, conjunction, conjunction, extent(tree, head)[1], "and", head)


def _fit(contest: Contest, rows: list[list[float]]) -> float:
    """How well the contest matches the encoder's two heads, first word and last word."""
    site, (one, two) = contest.site, (option.head for option in contest.options)
    second = rows[1][two] + (rows[1][site.dependent] if contest.form == "shared" else 0)
    if contest.form == "joined":
        first = sum(rows[2][two + 1 :])
    else:
        # An edge may be off by an article.
        first = 0.85 * sum(rows[2][max(site.first - 1, 0) : site.first + 2]) + 0.15 * sum(rows[2][: one + 1])
        first += 0.1 * rows[2][site.first]
    last = 0.75 * rows[3][site.last] + 0.25 * sum(rows[3][max(contest.moved[0], two) : site.last + 1])
    return (rows[0][one] + 0.02) * (second + 0.02) * (first + 0.02) * (last + 0.06) * _prior(contest)


def _prior(contest: Contest) -> float:
    """The encoder marks "current frequency and bandwidth needs" alike, whether "current" or "needs" is in doubt."""
    if contest.form != "shared":
        return 1
    parse, noun, left = contest.parse, contest.site.dependent, contest.options[0].head
    is_known = shipped_base("manuals").find(word_at(parse, noun), "modifier", word_at(parse, left)) is not None
    return 2 if is_known or parse.head_probabilities(left)[noun] > 0.3 else 0.5


def _is_spelt_out(contest: Contest) -> bool:
    """Whether both sides already have the words in question, as in "worn belts and worn pulleys"."""
    parse, site = contest.parse, contest.site
    if contest.form == "joined":
        return parse.lower[site.anchor - 2 : site.anchor] == parse.lower[site.last - 1 : site.last + 1]
    other = parse.lower[site.anchor : site.last] if contest.form == "before" else parse.lower[site.first : site.anchor]
    left, right = (parse.lower[option.head] for option in contest.options)
    return parse.lower[site.dependent] in other or (left == right and parse.lower[site.anchor + 1] != right)


def _is_clause(tree: Tree, token: int) -> bool:
    is_modifier = tree.relations[token] in _PREMODIFIERS
    return (tree.pos[token] == "VERB" and not is_modifier) or tree.child(token, "cop") is not None


def _is_in_name(tree: Tree, token: int) -> bool:
    """Whether it could be one of the words of a noun phrase, between the article and the noun."""
    if tree.pos[token] in ("PRON", "DET", "PUNCT", "CCONJ"):
        return False
    is_degree = tree.relations[token] == "advmod" and tree.relations[tree.heads[token]] == "amod"
    return (
        tree.pos[token] in (*NOMINAL, "ADJ")
        or tree.relations[token] in _PREMODIFIERS
        or tree.tags[token] == "POS"
        or is_degree
    )


def _name_start(tree: Tree, noun: int) -> int:
    first = noun
    while first and _is_in_name(tree, first - 1) and tree.relations[first - 1] not in ("obj", "iobj", "nmod", "obl"):
        first -= 1
    return first


def _nouns_before(tree: Tree, conjunction: int) -> Iterator[int]:
    """The last word of each member of the list that ends here, nearest first."""
    last = conjunction - 1 - (tree.words[conjunction - 1] == ",")
    for _ in range(_LONGEST_LIST):
        if last < 0 or tree.pos[last] not in NOMINAL or tree.pos[last] == "PRON":
            return
        yield last
        first = _name_start(tree, last)
        if first < 2 or tree.words[first - 1] != ",":
            return
        last = first - 2


def _noun_after(tree: Tree, conjunction: int) -> int | None:
    noun = None
    for at in range(conjunction + 1 + (tree.pos[conjunction + 1] == "DET"), len(tree.words)):
        is_opening_modifier = (
            at == conjunction + 1 and tree.tags[at] in ("VBN", "VBG") and not tree.child(at, "obj", "obl")
        )
        if not (_is_in_name(tree, at) or is_opening_modifier):
            break
        if tree.pos[at] in NOMINAL and not (noun is not None and tree.heads[at] == noun):
            noun = at
            if tree.tags[at] == "NNS" and tree.relations[at] not in _PREMODIFIERS:
                break
    is_subject = noun is not None and tree.relations[noun] in _SUBJECTS and tree.heads[conjunction] == tree.heads[noun]
    return None if is_subject else noun


def _is_announced(tree: Tree, conjunction: int) -> bool:
    """Whether a "both", "between" or "either" has marked where the first conjunct begins."""
    word = tree.lower[conjunction]
    markers = _ANNOUNCERS.get(word, ())
    earlier = (at for at in reversed(range(conjunction)) if tree.lower[at] in (word, ";", ":", *markers))
    last = next(earlier, None)
    return last is not None and tree.lower[last] in markers and tree.lower[last + 1] not in ("of", ",")


def _opener(tree: Tree, head: int) -> str | None:
    openers = (at for at in tree.children[head] if tree.relations[at] in ("case", "mark") or tree.tags[at] == "WDT")
    return next((tree.lower[at] for at in openers if at < head), None)


def _joined(parse: Parse, conjunction: int, right: int) -> Iterator[Contest]:
    """In "declare a variable to call the timer and assign it a type", which verb does "assign" go with?"""
    if _is_announced(parse, conjunction):
        return
    site = _conjunct(parse, conjunction, right)

    def is_alike(at: int) -> bool:
        if _is_clause(parse, right) or parse.pos[right] not in NOMINAL:
            return _is_clause(parse, at) or (parse.pos[at] == parse.pos[right] and parse.pos[at] not in NOMINAL)
        # A subject is out of reach once its verb has come.
        is_passed = parse.relations[at] in _SUBJECTS and at < parse.heads[at] < conjunction
        is_inner = parse.relations[at] in _PREMODIFIERS and parse.heads[at] < conjunction
        return parse.pos[at] in NOMINAL and parse.pos[at] != "PRON" and not (is_passed or is_inner)

    alike = [at for at in range(conjunction) if is_alike(at)]
    # "And for examples" goes on from an earlier "for", and "and to save" from an earlier "to".
    opener = _opener(parse, right) if parse.pos[conjunction + 1] in ("ADP", "PART", "SCONJ", "PRON") else None
    opened_alike = [at for at in alike if opener and _opener(parse, at) == opener]
    if heads := rival_heads(parse, site, opened_alike or alike):
        yield phrase_contest(parse, site, heads, "joined")


def _premodifiers(tree: Tree, left: int) -> Iterator[tuple[int, tuple[int, int]]]:
    """Each word that modifies a conjunct from before it, with the words that belong to it."""
    if _is_clause(tree, left) and tree.pos[left] not in NOMINAL:
        for at in tree.children[left]:
            is_scoping = tree.lower[at] in _SCOPING_ADVERBS or (tree.lower[at].endswith("ly") and at == left - 1)
            if at < left and tree.relations[at] == "advmod" and is_scoping:
                yield at, (at, at)
        return
    first = _name_start(tree, left)
    for at in range(first, left):
        if tree.heads[at] not in range(first, left) and tree.tags[at] != "POS":
            own = [member for member in tree.subtree(at) if first <= member < left]
            yield at, (own[0], own[-1])


def _before(parse: Parse, conjunction: int, left: int, right: int) -> Iterator[Contest]:
    """Are the pulleys worn in "worn belts and pulleys"?"""
    if parse.child(right, "case", "aux", "mark", *_SUBJECTS) not in (None, *range(conjunction)):
        return
    openings = (at + 1 for at in range(left, conjunction + 1) if at == conjunction or parse.words[at] == ",")
    if any(parse.pos[at] in ("DET", "PRON", "ADP") for at in openings):
        return
    is_verb = _is_clause(parse, left) and parse.pos[left] not in NOMINAL
    for modifier, moved in _premodifiers(parse, left):
        words = parse.text(*moved)
        near = parse.text(*label_extent(parse, left)) if is_verb else parse.text(moved[1] + 1, _name_end(parse, left))
        last = extent(parse, right)[1] if is_verb else _name_end(parse, right)
        far = parse.text(*label_extent(parse, right)) if is_verb else quoted(parse, conjunction + 1, last)
        options = Option(left, _only(words, near)), Option(right, _too(words, far))
        yield _scope(parse, "before", conjunction, (moved[0], last), moved, modifier, options)


def _name_end(tree: Tree, noun: int) -> int:
    return label_extent(tree, noun)[1]


def _postmodifiers(tree: Tree, left: int, right: int) -> Iterator[int]:
    """What hangs from either conjunct after both, and the phrase that follows a noun, wherever it hangs."""
    found = [*tree.children[right], *tree.children[left]]
    following = _name_end(tree, right) + 1
    if following < len(tree.words) and not _is_clause(tree, right):
        found += [*takewhile(lambda at: at > right, (following, *tree.ancestors(following)))][-1:]
    can_share_object = tree.pos[left] == "VERB" and right - left <= 4
    for at in dict.fromkeys(found):
        is_shared = can_share_object and tree.child(left, "obj") in (None, at)
        is_object = tree.relations[at] in ("obj", "xcomp")
        if at > right and tree.relations[at] in _POSTMODIFIERS and (is_shared or not is_object):
            yield at


def _after(parse: Parse, conjunction: int, left: int, right: int) -> Iterator[Contest]:
    """Does the clause cover strings in "a string or blob that cannot be converted"?"""
    if parse.child(right, *_SUBJECTS) is not None or (parse.pos[left] in NOMINAL) != (parse.pos[right] in NOMINAL):
        return
    for modifier in _postmodifiers(parse, left, right):
        moved = extent(parse, modifier)
        marker = parse.child(modifier, "case", "cop")
        is_bare_noun = parse.pos[modifier] in NOMINAL and (marker is None or marker < moved[0])
        has_its_own = (opener := _opener(parse, modifier)) and any(
            _opener(parse, at) == opener for at in parse.children[left] if left < at < conjunction
        )
        if moved[0] <= right or has_its_own or (is_bare_noun and parse.pos[right] != "VERB"):
            continue
        words, far, near = quoted(parse, *moved), label_extent(parse, left), label_extent(parse, right)
        options = (
            Option(left, _too(words, parse.text(*far))),
            Option(right, _only(words, parse.text(max(near[0], conjunction + 1), near[1]))),
        )
        yield _scope(parse, "after", conjunction, (far[0], moved[1]), moved, modifier, options)


def _shared(parse: Parse, conjunction: int, left: int, noun: int) -> Iterator[Contest]:
    """Is there a pin layout and a symbol in "symbol and pin layout", or two layouts?"""
    if noun < conjunction + 2 or parse.pos[conjunction + 1] == "DET" or parse.pos[noun] != "NOUN":
        return
    if parse.pos[left] not in NOMINAL or (parse.tags[left] == "NNS" and parse.relations[left] != "compound"):
        return
    # "A port or port vector" cannot be a port vector twice.
    if (
        left not in _nouns_before(parse, conjunction)
        or parse.lower[left] == parse.lower[conjunction + 1] == parse.lower[noun - 1]
    ):
        return
    right = parse.heads[conjunction]
    if not conjunction < right < noun:
        right = noun - 1
        # In "USB or Bluetooth numeric keypads", the adjective belongs to what is shared.
        while right > conjunction + 1 and parse.pos[right] in ("ADJ", "VERB"):
            right -= 1
    first = _name_start(parse, left)
    words = parse.text(right + 1, noun)
    options = (
        Option(left, _too(words, parse.text(first, left))),
        Option(right, _only(words, parse.text(conjunction + 1, right))),
    )
    yield _scope(parse, "shared", conjunction, (first, noun), (right + 1, noun), noun, options)


def _only(words: str, conjunct: str) -> str:
    return f"“{words}” goes only with “{conjunct}”"


def _too(words: str, conjunct: str) -> str:
    return f"“{words}” goes with “{conjunct}” too"


def _scope(
    parse: Parse,
    form: Form,
    conjunction: int,
    whole: tuple[int, int],
    moved: tuple[int, int],
    modifier: int,
    options: tuple[Option, Option],
) -> Contest:
    site = Site("coordination", modifier, conjunction, *balanced(parse, *whole), f"and {form}", modifier)
    return Contest(parse, form, site, options, moved)
