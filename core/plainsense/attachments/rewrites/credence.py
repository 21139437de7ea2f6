"""Which readings are worth spelling out. A rewrite that says what nobody could mean is nonsense."""

from plainsense.attachments.contests import Contest, Option, pointers
from plainsense.attachments.coordination import is_of_precedence
from plainsense.attachments.rewrites.grammar import lower_at
from plainsense.examples.base import shipped_base
from plainsense.examples.dependencies import word_at

_POSSIBLE, _LIKELY, _SURE = 0.25, 0.65, 0.95
_USUAL = 0.015  # of all uses of a word
_SMOOTHING = 0.05


def support(contest: Contest, head: int) -> tuple[float, float]:
    """How likely the parser finds the head, and how sure the model of the reader is that it competes."""
    parse, site = contest.parse, contest.site
    earlier, later = pointers(parse, site.anchor)[:2]
    return parse.head_probabilities(site.dependent)[head], min(earlier[head] + later[head], 1)


def is_favourite(contest: Contest, head: int) -> bool:
    """The reading that the writer more likely meant, and so one that makes sense."""

    def weight(option: Option) -> float:
        attached, pointed = support(contest, option.head)
        return (attached + _SMOOTHING) * pointed

    return max(contest.options, key=weight).head == head


def competes(contest: Contest, head: int) -> bool:
    """Whether an editor would probably name this head as one of the two."""
    return support(contest, head)[1] >= _LIKELY


def is_usual(contest: Contest, head: int) -> bool:
    """Whether the reading is the likelier one, or manuals often have such a phrase after this word."""
    return is_favourite(contest, head) or often_takes(word_at(contest.parse, head), contest.site.link)


def often_takes(word: str, link: str) -> bool:
    base = shipped_base("manuals")
    return base.count(word, link) > _USUAL * base.count(word)


def is_credible(contest: Contest, head: int) -> bool:
    attached, pointed = support(contest, head)
    if contest.form not in ("phrase", "joined"):
        return contest.form == "shared" or pointed >= _POSSIBLE
    if is_of_precedence(contest):
        return True
    if is_favourite(contest, head):
        return attached >= _POSSIBLE or pointed >= _LIKELY
    return pointed >= _SURE or (attached >= _POSSIBLE and pointed >= _LIKELY)


def is_one_of_a_series(contest: Contest) -> bool:
    """As in "to help, to clarify, and to check", where a change to one member would break the series."""
    parse, site = contest.parse, contest.site

    def opens_member(comma: int) -> bool:
        following = comma + 1 + (lower_at(parse, comma + 1) in ("and", "or"))
        return lower_at(parse, comma) == "," and lower_at(parse, following) == parse.lower[site.first]

    is_later = opens_member(site.first - 1) and any(map(opens_member, range(site.first - 1)))
    return is_later or opens_member(site.last + 1)
