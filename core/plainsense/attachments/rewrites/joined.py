"""Show what a conjunct is joined to: open it as its partner opens, add "both" or "either", or change the order."""

from collections.abc import Iterator

from plainsense.attachments.contests import Contest
from plainsense.attachments.rewrites import grammar
from plainsense.attachments.rewrites.candidate import Bond, Candidate, Change, insert, run, swap
from plainsense.attachments.rewrites.grammar import AUXILIARIES, SUBJECTS, lower_at
from plainsense.syntax.tree import Tree

_CORRELATIVES = {"and": "both", "or": "either"}
_CONDITIONS = frozenset("if when whenever unless until".split())
_SURELY = 0.6


def candidates(contest: Contest, partner: int, rival: int) -> Iterator[Candidate]:
    parse, site = contest.parse, contest.site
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
    if first == rival:
        bonds = []
    yield from (Candidate(changes, []) for changes in _new_sentence(contest, partner, rival))
    for move in (_opened_alike, _correlated, _as_well_as):
        yield from (Candidate(changes, bonds) for changes in move(contest, partner, rival))
    yield from (Candidate(changes, [Bond(partner, site.dependent)]) for changes in _swapped(contest, partner, rival))
    yield from (Candidate(changes, bonds) for changes in _bracketed(contest, partner, rival))


def _can_join(contest: Contest, partner: int, rival: int) -> bool:
    """Whether the conjunct is whole, and of the same make as its partner."""
    parse, site, conjunct = contest.parse, contest.site, contest.site.dependent
    if parse.head_probabilities(site.anchor)[conjunct] < _SURELY:
        return False
    if parse.tags[site.anchor + 1] == "WRB" and parse.lower[site.anchor + 1] not in parse.lower[:partner]:
        return False
    if grammar.is_clause(parse, conjunct):
        return grammar.is_clause(parse, partner) and _agrees(parse, partner, conjunct)
    is_subject = parse.relations[rival] in SUBJECTS and rival < partner and parse.heads[rival] > site.last
    if (
        is_subject
        and not grammar.is_plural(parse, rival)
        and parse.tags[grammar.finite_verb(parse, parse.heads[rival])] == "VBP"
    ):
        return False  # The verb is plural only because the subject has two parts.
    is_in_subject = any(parse.relations[at] in SUBJECTS for at in (partner, *parse.ancestors(partner)))
    has_verb = parse.tags[site.last + 1 : site.last + 2] in (["MD"], ["VBZ"], ["VBP"])
    if (has_verb or parse.relations[conjunct] in SUBJECTS) and not is_in_subject:
        return False  # The conjunct opens a clause of its own.
    if lower_at(parse, site.anchor + 1) == "their" and partner > rival and not grammar.is_plural(parse, partner):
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
        and (tree.lower[subject] in ("you", "we", "i") or grammar.is_plural(tree, subject))
    ):
        return False
    verbs = (partner, *(at for at in tree.children[partner] if tree.relations[at] in AUXILIARIES))
    return any(_is_alike(form, tree.tags[at]) for at in verbs)


def _opening(tree: Tree, head: int, conjunct: int) -> range:
    """The words before `head` that a conjunct could repeat: "for", "to", "that", "you can"."""
    if tree.relations[head] == "conj" and tree.child(head, "case", "mark", *SUBJECTS) is None:
        head = tree.heads[head]
    if not grammar.is_clause(tree, conjunct):
        found = grammar.preposition(tree, head)
        is_repeatable = found and tree.lower[found[0]] not in grammar.NEVER_REPEATED
        return found if is_repeatable and tree.child(conjunct, "case") is None else range(0)
    if tree.child(conjunct, "mark") is not None:
        return range(0)
    marks = [at for at in tree.children[head] if at < head and (tree.relations[at] == "mark" or tree.tags[at] == "WRB")]
    subject = tree.child(head, *SUBJECTS)
    if tree.child(conjunct, *SUBJECTS) is not None:
        return run(marks[0], marks[-1]) if marks and subject is not None and marks[-1] - marks[0] < 3 else range(0)
    form = tree.tags[grammar.finite_verb(tree, conjunct)]
    if subject is None:
        return (
            run(marks[-1], marks[-1])
            if marks and _is_alike(form, tree.tags[grammar.finite_verb(tree, head)])
            else range(0)
        )
    verbs = [*(at for at in tree.children[head] if at < head and tree.relations[at] in AUXILIARIES), head]
    stop = next((at for at in reversed(verbs) if _is_alike(form, tree.tags[at])), None)
    if stop is None or grammar.is_negated(tree, head):
        return range(0)
    stop = max(at for at in (*tree.subtree(subject), *verbs) if at < stop) + 1 if subject < stop else 0
    start = min([*marks, tree.subtree(subject)[0]])
    if stop - start <= 4 and (tree.pos[subject] == "PRON" or stop <= verbs[0]):
        return range(start, stop)
    return range(verbs[0], stop)


def _is_alike(tag: str, other: str) -> bool:
    return tag == other or {tag, other} in ({"VB", "VBP"}, {"VBD", "VBN"}, {"MD", "VBZ"}, {"MD", "VBP"})


def _opened_alike(contest: Contest, partner: int, rival: int) -> Iterator[list[Change]]:
    """Gives "for a list of options and for more examples"."""
    parse, site = contest.parse, contest.site
    own, other = (_opening(parse, head, site.dependent) for head in (partner, rival))
    if not own or parse.lower[own.start : own.stop] == parse.lower[other.start : other.stop]:
        return
    if parse.lower[site.anchor] not in ("and", "or", "and/or", "but", "plus") or lower_at(parse, site.anchor + 1) in (
        ",",
        "then",
        "not",
    ):
        return
    if _list_before(parse, partner, site.anchor):
        return
    is_clause = partner < rival and grammar.is_clause(parse, partner)
    yield [insert(site.anchor, "," * is_clause), insert(site.anchor + 1, own)]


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
    return next((at for at in verbs if _is_alike(form, tree.tags[at])), None)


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
    if word == "both" and start == partner and grammar.needs_article(parse, partner):
        return  # "The time of day" is one term.
    is_sequel = lower_at(parse, site.anchor + 1) in ("so", "then", "thus", "instead", "therefore")
    if word == "both" and (is_sequel or "or" in parse.lower[max(start - 1, 0) : site.anchor]):
        return
    if word == "both" and lower_at(parse, start - 1) == "of" and parse.pos[start - 2] != "NOUN":
        return
    if word == "both" and parse.relations[partner] in SUBJECTS:
        return  # What the two do together, each would then do alone.
    if word == "both":
        is_whole_clause = grammar.is_clause(parse, partner) and (
            start == 0 or parse.pos[start - 1] == "PUNCT" or parse.child(site.dependent, *SUBJECTS) is not None
        )
        # "Both options and examples" would seem to count the options.
        if is_whole_clause or (
            grammar.is_plural(parse, partner)
            and grammar.determiner(parse, partner) is None
            and (not grammar.is_plural(parse, site.dependent) or "TO" in parse.tags[partner : site.anchor])
        ):
            return
    if partner > rival:
        has_comma = lower_at(parse, site.anchor - 1) == ","
        yield [insert(start, word), *[swap(site.anchor - 1, site.anchor - 1)] * has_comma]
    elif word == "either" or lower_at(parse, start - 1) != ",":
        is_last = lower_at(parse, site.last + 1) in (*grammar.ENDS, ",")
        yield [insert(start, word), insert(site.anchor, "," * (is_last and word == "either"))]


def _as_well_as(contest: Contest, partner: int, rival: int) -> Iterator[list[Change]]:
    """Gives "a list of options as well as of examples", or "both a list of options and examples"."""
    parse, site = contest.parse, contest.site
    if parse.lower[site.anchor : site.anchor + 3] != ["as", "well", "as"] or grammar.is_clause(parse, site.dependent):
        return
    own, other = (_opening(parse, head, site.dependent) for head in (partner, rival))
    start = _start(parse, partner, site.dependent)
    if own and parse.lower[own.start : own.stop] != parse.lower[other.start : other.stop]:
        yield [insert(site.anchor + 3, own)]
    elif start is not None and parse.relations[partner] == "obj" and "and" not in parse.lower[start : site.anchor]:
        yield [
            insert(start, "both"),
            swap(site.anchor - (lower_at(parse, site.anchor - 1) == ","), site.anchor + 2, "and"),
        ]


def _serial_comma(contest: Contest, partner: int, rival: int) -> Iterator[list[Change]]:
    """Gives "a watermark, fields in the header and footer, and a bar"."""
    parse, site = contest.parse, contest.site
    is_listed = partner < rival and _list_before(parse, partner, site.anchor) and parse.heads[site.dependent] == partner
    if is_listed and lower_at(parse, site.anchor - 1) != "," and parse.relations[site.dependent] == "conj":
        yield [insert(site.anchor, ",")]


def _swapped(contest: Contest, partner: int, rival: int) -> Iterator[list[Change]]:
    """Gives "more examples and a list of options"."""
    parse, site = contest.parse, contest.site
    start = _start(parse, partner, site.dependent)
    if (
        partner > rival
        or start is None
        or grammar.is_clause(parse, site.dependent)
        or parse.relations[partner] == "conj"
    ):
        return
    if not (grammar.is_noun(parse, partner) and grammar.is_noun(parse, site.dependent)):
        return
    if not {"VERB", "AUX"}.isdisjoint(parse.pos[start : site.last + 1]):
        return
    if parse.lower[site.anchor] not in ("and", "or", "and/or", "plus") or grammar.must_come_last(
        parse, site.first, site.last
    ):
        return
    is_bare = grammar.determiner(parse, site.dependent) is None and parse.tags[site.dependent] == "NN"
    if is_bare and grammar.determiner(parse, partner) is not None:
        return
    if grammar.stands_alone(parse, site.first, site.last) and not _list_before(parse, partner, site.anchor):
        end = site.anchor - 1 - (lower_at(parse, site.anchor - 1) == ",")
        yield [swap(start, end, run(site.anchor + 1, site.last)), swap(site.anchor + 1, site.last, run(start, end))]


def _bracketed(contest: Contest, partner: int, rival: int) -> Iterator[list[Change]]:
    """Shut the nearer head in, with the conjunct or without it."""
    parse, site = contest.parse, contest.site
    far, near = sorted((partner, rival))
    phrase = next((at for at in (near, *parse.ancestors(near)) if at > far and grammar.can_be_aside(parse, at)), None)
    if phrase is None or (first := grammar.phrase_start(parse, phrase)) <= far:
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
