"""Show what a conjunct is joined to: open it as its partner opens, add "both" or "either", or change the order."""

from collections.abc import Iterator

from plainsense.attachments import agreement
from plainsense.attachments.contests import Contest
from plainsense.attachments.coordination import is_of_precedence
from plainsense.attachments.rewrites import grammar
from plainsense.attachments.rewrites.candidate import Bond, Candidate, Change, insert, run, swap
from plainsense.attachments.rewrites.grammar import AUXILIARIES, SUBJECTS, lower_at
from plainsense.attachments.rewrites.openings import clause_opening, governing_verb, is_alike
from plainsense.attachments.rewrites.series import conjunction_at, is_repeatable
from plainsense.lexicon.lemmas import lemma_at
from plainsense.syntax.tree import Tree

_CORRELATIVES = {"and": "both", "or": "either"}
_CONDITIONS = frozenset("if when whenever unless until".split())
_CONJUNCTIONS = ("and", "or", "and/or", "but", "as")
_OF_TWO = frozenset("combination difference intersection maximum minimum mix mixture ratio sum union".split())
_SURELY = 0.6


def candidates(contest: Contest, partner: int, rival: int) -> Iterator[Candidate]:
    parse, site = contest.parse, contest.site
    if is_of_precedence(contest):
        yield from (Candidate(changes, []) for changes in _grouped(contest, partner, rival))
        return
    if parse.relations[partner] in SUBJECTS and parse.lower[site.anchor] == "and" and parse.heads[partner] > site.last:
        verb = grammar.finite_verb(parse, parse.heads[partner])
        if parse.tags[verb] == "VBZ" or parse.lower[verb] == "was":
            return
    yield from (Candidate(changes, []) for changes in _serial_comma(contest, partner, rival))
    if not _can_join(contest, partner, rival):
        return
    # In a list, every member hangs from the first.
    first = parse.heads[partner] if parse.relations[partner] == "conj" else partner
    bonds = [Bond(site.dependent, partner if first == rival else first)]
    if first == rival or len(conjunction_at(parse, site.anchor)) > 1:
        bonds = []
    yield from (Candidate(changes, []) for changes in _new_sentence(contest, partner, rival))
    for move in (_opened_alike, _correlated, _as_well_as):
        yield from (Candidate(changes, bonds) for changes in move(contest, partner, rival))
    yield from (Candidate(changes, [Bond(partner, site.dependent)]) for changes in _swapped(contest, partner, rival))
    yield from (Candidate(changes, []) for changes in _verb_repeated(contest, partner, rival))
    yield from (Candidate(changes, bonds) for changes in _bracketed(contest, partner, rival))


def _can_join(contest: Contest, partner: int, rival: int) -> bool:
    """Whether the conjunct is whole, and of the same make as its partner."""
    parse, site, conjunct = contest.parse, contest.site, contest.site.dependent
    words = conjunction_at(parse, site.anchor)
    if conjunct in words or (len(words) == 1 and parse.head_probabilities(site.anchor)[conjunct] < _SURELY):
        return False
    if parse.tags[site.anchor + 1] == "WRB" and parse.lower[site.anchor + 1] not in parse.lower[:partner]:
        return False
    if grammar.is_clause(parse, conjunct):
        return grammar.is_clause(parse, partner) and _agrees(parse, partner, conjunct)
    is_of_two = lemma_at(parse, partner) in _OF_TWO or lower_at(parse, partner - 1) in _OF_TWO
    if partner < rival and is_of_two and not agreement.is_plural(parse, rival):
        return False  # There is no "sum of the price" by itself.
    is_subject = parse.relations[rival] in SUBJECTS and rival < partner and parse.heads[rival] > site.last
    if (
        is_subject
        and not agreement.is_plural(parse, rival)
        and parse.tags[grammar.finite_verb(parse, parse.heads[rival])] == "VBP"
    ):
        return False  # The verb is plural only because the subject has two parts.
    is_in_subject = any(parse.relations[at] in SUBJECTS for at in (partner, *parse.ancestors(partner)))
    has_verb = parse.tags[site.last + 1 : site.last + 2] in (["MD"], ["VBZ"], ["VBP"])
    if (has_verb or parse.relations[conjunct] in SUBJECTS) and not is_in_subject:
        return False  # The conjunct opens a clause of its own.
    if lower_at(parse, site.anchor + 1) == "their" and partner > rival and not agreement.is_plural(parse, partner):
        return False
    # The commas of a list would no longer show where its members begin.
    before = site.anchor - 1 - (lower_at(parse, site.anchor - 1) == ",")
    if grammar.has_comma(parse, max(grammar.noun_start(parse, partner) - 1, 0), before):
        return False
    if parse.pos[before] == parse.pos[site.anchor + 1] == "ADJ" != parse.pos[conjunct]:
        return False  # The conjunction joins two adjectives.
    is_short = lower_at(parse, before - 1) == "the" and grammar.can_be(parse, before, "a")
    if is_short and partner < rival and parse.pos[site.anchor + 1 : site.anchor + 3] == ["DET", "ADJ"]:
        return False  # So it does in "the current or a specific locale".
    if partner > rival and parse.tags[site.last + 1 : site.last + 2] == ["TO"] and "TO" in parse.tags[rival:partner]:
        return False  # In "use a key to lock it, and a code to open it", each half has its own infinitive.
    if parse.tags[site.anchor + 1 : site.anchor + 3] == ["VBN", "TO"] or parse.pos[conjunct] == "ADV":
        return False
    is_bare = grammar.noun_start(parse, conjunct) == conjunct and grammar.needs_article(parse, conjunct)
    return not is_bare or partner == before


def _agrees(tree: Tree, partner: int, conjunct: int) -> bool:
    """Whether a verb with no subject of its own has a form that fits its partner's."""
    if tree.child(conjunct, *SUBJECTS) is not None:
        return tree.child(partner, *SUBJECTS) is not None or tree.relations[partner] in ("root", "conj")
    form, subject = tree.tags[grammar.finite_verb(tree, conjunct)], tree.child(partner, *SUBJECTS)
    if (
        form == "VBZ"
        and subject is not None
        and (tree.lower[subject] in ("you", "we", "i") or agreement.is_plural(tree, subject))
    ):
        return False
    verbs = (partner, *(at for at in tree.children[partner] if tree.relations[at] in AUXILIARIES))
    return any(is_alike(form, tree.tags[at]) for at in verbs)


def _opening(tree: Tree, head: int, conjunct: int) -> range:
    """The words before `head` that a conjunct could repeat: "for", "to", "that", "you can"."""
    if grammar.is_clause(tree, conjunct):
        return clause_opening(tree, head, conjunct)
    if tree.relations[head] == "conj" and tree.child(head, "case") is None:
        head = tree.heads[head]
    found = grammar.preposition(tree, head)
    return found if found and is_repeatable(tree, found) and tree.child(conjunct, "case") is None else range(0)


def _opened_alike(contest: Contest, partner: int, rival: int) -> Iterator[list[Change]]:
    """Gives "for a list of options and for more examples"."""
    parse, site = contest.parse, contest.site
    own, other = (_opening(parse, head, site.dependent) for head in (partner, rival))
    words, after = parse.lower[own.start : own.stop], conjunction_at(parse, site.anchor).stop
    if not own or words == parse.lower[other.start : other.stop] or _list_before(parse, partner, site.anchor):
        return
    if parse.lower[site.anchor] not in _CONJUNCTIONS or lower_at(parse, after) in (",", "(", "then", "not"):
        return
    is_clause = grammar.is_clause(parse, site.dependent)
    if (is_clause and after > site.anchor + 1) or (not is_clause and parse.pos[after] == "ADV"):
        return
    if not is_clause and words[-1] in parse.lower[partner : site.anchor]:
        return  # It would seem to go on from the nearer one.
    yield [insert(site.anchor, "," * (is_clause and partner < rival)), insert(after, own)]


def _verb_repeated(contest: Contest, partner: int, rival: int) -> Iterator[list[Change]]:
    """Gives "may be facets of a surface or may be isolated shapes"."""
    parse, site = contest.parse, contest.site
    if grammar.is_clause(parse, site.dependent) or parse.pos[site.anchor + 1] in ("ADP", "ADV", "PUNCT", "PART"):
        return
    verb = governing_verb(parse, partner, grammar.noun_start(parse, partner))
    has_end = grammar.comes_before_a_pause(parse, site.last)
    if verb and has_end and parse.lower[site.anchor] in ("and", "or"):
        yield [insert(site.anchor + 1, verb)]


def _list_before(tree: Tree, partner: int, conjunction: int) -> bool:
    """Whether the partner is already one of a list with commas, whose members would then no longer match."""
    first = tree.heads[partner] if tree.relations[partner] == "conj" else partner
    members = (at for at in tree.children[first] if tree.relations[at] == "conj" and at < conjunction)
    return any(tree.child(at, "cc") is None for at in members)


def _start(tree: Tree, head: int, conjunct: int) -> int | None:
    """Where the partner begins, leaving out what the conjunct shares with it."""
    if not grammar.is_clause(tree, conjunct):
        has_preposition = tree.child(conjunct, "case") is not None
        start = grammar.preposition(tree, head).start if has_preposition else grammar.noun_start(tree, head)
        return (
            None
            if start and (tree.pos[start - 1] in ("DET", "ADJ", "CCONJ") or tree.words[start - 1] == ")")
            else start
        )
    if tree.child(conjunct, *SUBJECTS) is not None:
        return grammar.clause_start(tree, head) if tree.child(head, *SUBJECTS) is not None else None
    if tree.child(conjunct, "mark") is not None:
        return tree.child(head, "mark")
    form = tree.tags[grammar.finite_verb(tree, conjunct)]
    verbs = (head, *(at for at in reversed(tree.children[head]) if tree.relations[at] in AUXILIARIES))
    return next((at for at in verbs if is_alike(form, tree.tags[at])), None)


def _correlated(contest: Contest, partner: int, rival: int) -> Iterator[list[Change]]:
    """Gives "either type the name and press Enter, or click Rename"."""
    parse, site = contest.parse, contest.site
    word, start = _CORRELATIVES.get(parse.lower[site.anchor]), _start(parse, partner, site.dependent)
    if word is None or start is None or {"both", "either", "between"} & {*parse.lower[max(start - 3, 0) : site.anchor]}:
        return
    if _list_before(parse, partner, site.anchor) or grammar.is_negated(parse, partner):
        return
    if lower_at(parse, start - 1) in grammar.NEVER_REPEATED or parse.lower[start] in grammar.NEVER_REPEATED:
        return
    if parse.pos[start] == "X" or parse.lower[start] in ("i.e.", "e.g.", "no") or parse.relations[partner] == "acl":
        return
    if (
        "even" in parse.lower[site.anchor : site.anchor + 2]
        or lower_at(parse, start - 1) == "only"
        or (start and parse.relations[start - 1] == "compound")
    ):
        return
    noun = next((at for at in range(start, site.anchor) if parse.pos[at] not in ("ADJ", "NOUN")), site.anchor) - 1
    if noun >= start and parse.tags[noun] == "NN" and (word == "either" or grammar.needs_article(parse, noun)):
        return  # "Either mode" would be one of two modes, and "the time of day" is one term.
    if word == "both" and not _can_take_both(contest, partner, start):
        return
    if partner > rival:
        has_comma = lower_at(parse, site.anchor - 1) == ","
        yield [insert(start, word), *[swap(site.anchor - 1, site.anchor - 1)] * has_comma]
    elif word == "either" or lower_at(parse, start - 1) != ",":
        is_last = grammar.comes_before_a_pause(parse, site.last)
        yield [insert(start, word), insert(site.anchor, "," * (is_last and word == "either"))]


def _grouped(contest: Contest, partner: int, rival: int) -> Iterator[list[Change]]:
    """Of three members with "and" and "or" between them, "either" marks the choice, and a comma the wider split."""
    parse, site = contest.parse, contest.site
    first, middle = sorted((partner, rival))
    earlier = parse.child(middle, "cc")
    if earlier is None or grammar.is_negated(parse, first) or _list_before(parse, first, earlier):
        return
    split = earlier if partner == middle else site.anchor
    comma = insert(split, "," * (parse.words[split - 1] != ","))
    if partner == middle and parse.lower[site.anchor] == "or":
        yield [
            insert(earlier + 1, "either"),
            *[swap(site.anchor - 1, site.anchor - 1)] * (parse.words[site.anchor - 1] == ","),
        ]
    elif (start := _start(parse, first, middle)) is not None and lower_at(
        parse, start - 1
    ) not in grammar.NEVER_REPEATED:
        yield [insert(start, "either"), comma]


def _can_take_both(contest: Contest, partner: int, start: int) -> bool:
    parse, site = contest.parse, contest.site
    if parse.relations[partner] in SUBJECTS:
        return False  # What the two do together, each would then do alone.
    before = parse.pos[start - 1] if start else "PUNCT"
    if before in ("ADV", "CCONJ") or parse.lower[start] in ("some", "any", "all", "each", "every", "more"):
        return False
    if parse.pos[site.anchor + 1] == "ADV" or lower_at(parse, site.anchor + 1) == "so":
        return False  # What comes after "and then" or "and thus" is a sequel.
    if "or" in parse.lower[start : site.anchor] or grammar.has_comma(parse, start, site.anchor - 2):
        return False
    if lower_at(parse, start - 1) == "of" and parse.pos[start - 2] != "NOUN":
        return False
    if grammar.is_clause(parse, partner) and (before == "PUNCT" or parse.child(site.dependent, *SUBJECTS) is not None):
        return False
    # "Both options and examples" would seem to count the options.
    is_countable = agreement.is_plural(parse, partner) and agreement.determiner(parse, partner) is None
    is_parallel = agreement.is_plural(parse, site.dependent) and "TO" not in parse.tags[partner : site.anchor]
    return is_parallel or not is_countable


def _as_well_as(contest: Contest, partner: int, rival: int) -> Iterator[list[Change]]:
    """Gives "both a list of options and examples"."""
    parse, site = contest.parse, contest.site
    words, start = conjunction_at(parse, site.anchor), _start(parse, partner, site.dependent)
    if len(words) == 1 or start is None or partner > rival or grammar.is_clause(parse, site.dependent):
        return
    is_object = parse.relations[partner] == "obj" and parse.lower[start] in ("a", "an", "the")
    if is_object and "and" not in parse.lower[start : site.anchor]:
        yield [insert(start, "both"), swap(words[0] - (lower_at(parse, words[0] - 1) == ","), words[-1], "and")]


def _serial_comma(contest: Contest, partner: int, rival: int) -> Iterator[list[Change]]:
    """Gives "a pump, seals for the inlet and outlet, and a hose"."""
    parse, site = contest.parse, contest.site
    is_listed = partner < rival and _list_before(parse, partner, site.anchor) and parse.heads[site.dependent] == partner
    is_listed &= not grammar.is_clause(parse, partner) and "CCONJ" not in parse.pos[partner:rival]
    if is_listed and lower_at(parse, site.anchor - 1) != "," and parse.relations[site.dependent] == "conj":
        yield [insert(site.anchor, ",")]


def _swapped(contest: Contest, partner: int, rival: int) -> Iterator[list[Change]]:
    """Gives "more examples and a list of options". A conjunct with a phrase of its own would raise the same doubt."""
    parse, site = contest.parse, contest.site
    start, conjunct = _start(parse, partner, site.dependent), run(conjunction_at(parse, site.anchor).stop, site.last)
    if partner > rival or start is None or grammar.is_clause(parse, site.dependent) or not conjunct:
        return
    if not (grammar.is_noun(parse, partner) and grammar.is_noun(parse, site.dependent)):
        return
    if grammar.is_announced(parse, start):
        return
    if parse.relations[partner] == "conj" or site.last > grammar.noun_end(parse, site.dependent):
        return
    if parse.lower[site.anchor] not in ("and", "or", "and/or", "plus") or parse.pos[conjunct[0]] == "ADV":
        return
    if grammar.must_come_last(parse, site.first, site.last) or _list_before(parse, partner, site.anchor):
        return
    is_bare = agreement.determiner(parse, site.dependent) is None and parse.tags[site.dependent] == "NN"
    is_subject = parse.relations[partner] in SUBJECTS or parse.child(partner, "cop") is not None
    if (is_bare and agreement.determiner(parse, partner) is not None) or (
        is_subject and agreement.is_plural(parse, partner) != agreement.is_plural(parse, site.dependent)
    ):
        return
    is_closed = grammar.comes_before_a_pause(parse, site.last) or parse.relations[partner] in SUBJECTS
    if is_closed and grammar.stands_alone(parse, site.first, site.last):
        end = site.anchor - 1 - (lower_at(parse, site.anchor - 1) == ",")
        yield [swap(start, site.anchor - 1, conjunct), swap(conjunct[0], site.last, run(start, end))]


def _bracketed(contest: Contest, partner: int, rival: int) -> Iterator[list[Change]]:
    """Shut a comment in, with the conjunct or without it. A phrase that defines its noun is no aside."""
    parse, site = contest.parse, contest.site
    far, near = sorted((partner, rival))
    phrase = next((at for at in (near, *parse.ancestors(near)) if at > far and grammar.can_be_aside(parse, at)), None)
    if phrase is None or (first := grammar.phrase_start(parse, phrase)) <= far or parse.words[first - 1] != ",":
        return
    if partner == near and grammar.stands_alone(parse, site.first, site.last):
        yield from grammar.bracketed(parse, first, site.last)
    elif (
        partner == far
        and not _list_before(parse, near, site.anchor)
        and grammar.holds_together(parse, first, site.anchor - 1)
    ):
        yield from grammar.bracketed(parse, first, site.anchor - 1)


def _new_sentence(contest: Contest, partner: int, rival: int) -> Iterator[list[Change]]:
    """A clause that is joined to the main one can stand by itself."""
    parse, site = contest.parse, contest.site
    if parse.relations[partner] != "root" or partner > rival or parse.lower[site.anchor] != "and":
        return
    if not grammar.ends_sentence(parse, site.last) or parse.child(site.dependent, "mark") is not None:
        return
    is_command = all(
        parse.tags[verb] == "VB" and parse.child(verb, *SUBJECTS, "aux") is None for verb in (partner, site.dependent)
    )
    # A condition that opens the sentence would no longer cover the second half.
    is_unconditional = grammar.clause_start(parse, partner) == 0
    is_unconditional &= _CONDITIONS.isdisjoint(parse.lower[partner : site.anchor])
    is_whole = is_command or parse.child(site.dependent, *SUBJECTS) is not None
    if is_unconditional and is_whole and not _list_before(parse, partner, site.anchor):
        yield [swap(site.anchor, site.anchor, ".")]
