"""Words that can take each other's place (SENA, section 3.1), so that "diskette" can borrow from "disk"."""

from collections import defaultdict
from collections.abc import Sequence

from plainsense.examples.base import Base, Dependency

TOO_GENERAL = 100
"""A dependency with more examples than this, such as "create something", says little about its word."""
_KEPT = 10
_MOST_DEPENDENCIES = 40
_CONJUNCT = 3.0


def interchangeables(
    word: str, own: Sequence[Base], others: Sequence[Base], too_general: float = TOO_GENERAL
) -> dict[str, float]:
    """The best words with their preference values. `own` bases show how the word is used, `others` what else is."""
    scores: dict[str, float] = defaultdict(float)
    uses = sorted((use for base in own for use in base.involving(word)), key=lambda use: -use.weight)
    for use in uses[:_MOST_DEPENDENCIES]:
        is_head = use.head == word
        if use.link == "and":
            scores[use.modifier if is_head else use.head] += _CONJUNCT * use.weight
            continue
        sharing = [each for base in others for each in _sharing(base, use, is_head, too_general)]
        if sum(each.weight for each in sharing) <= too_general:
            for each in sharing:
                scores[each.head if is_head else each.modifier] += use.weight * each.weight
    alike = (other for other in scores if other != word and other[-2:] == word[-2:] and other.islower())
    return {other: scores[other] for other in sorted(alike, key=lambda other: (-scores[other], other))[:_KEPT]}


def _sharing(base: Base, use: Dependency, is_head: bool, too_general: float) -> list[Dependency]:
    if is_head:
        return base.above(use.link, use.modifier)
    if (count := base.count(use.head, use.link)) > too_general:
        return [use._replace(weight=count)]  # The total is enough to rule the dependency out.
    return [*base.under(use.head, use.link).values()]
