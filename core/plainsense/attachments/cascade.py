"""SENA's own order of knowledge (section 2.2), with no encoder scores and no fitted weights.

The engine weighs the same evidence with a ranker instead, which is more accurate. This is for comparison.
"""

from collections.abc import Sequence

from plainsense.examples.ranker import Evidence

_BASES = ("project", "manuals", "general", "learned")
_VIOLATIONS = ("crossing", "agreement", "clause on a pronoun", "time of a thing")
_SIGNIFICANT = 1.0  # a log-ratio between the two best heads' associations


def cascade(evidence: Sequence[Sequence[Evidence]]) -> tuple[int, str]:
    """The place of the chosen head, and the kind of knowledge that chose it. The heads come nearest first."""

    def scores(places: Sequence[int], *sources: str) -> dict[int, float]:
        return {at: sum(item.weight for item in evidence[at] if item.source in sources) for at in places}

    def winner(values: dict[int, float], margin: float = 0) -> int | None:
        best, *others = sorted(values, key=lambda at: -values[at])
        return best if all(values[best] - values[other] > margin for other in others) else None

    everyone = range(len(evidence))
    violations = scores(everyone, *(f"constraints:{name}" for name in _VIOLATIONS))
    allowed = [at for at in everyone if not violations[at]] or [*everyone]
    for measure in ("exact", "similar"):
        for base in _BASES:
            values = scores(everyone, f"{base} examples:{measure}", f"{base} examples:{measure} for")
            if (best := winner(values)) in allowed and values[best]:
                return best, "examples"
    if (best := winner(scores(allowed, "constraints:subcategorization", "constraints:selection"))) is not None:
        return best, "constraints"
    if (best := winner(scores(allowed, "statistics:manuals", "statistics:general"), _SIGNIFICANT)) is not None:
        return best, "statistics"
    times = scores(allowed, "heuristics:time on a verb")
    return max(allowed, key=times.__getitem__), "heuristics"
