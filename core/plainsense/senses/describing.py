"""Say what the engine has learned about a word's senses."""

from collections.abc import Iterable, Iterator

from plainsense.lexicon.dictionary import Sense
from plainsense.senses import tables
from plainsense.senses.experts import Expert
from plainsense.senses.features import description
from plainsense.senses.patterns import WIDTH, PatternTable, Window, window_of
from plainsense.senses.ranking import SenseChooser
from plainsense.senses.words import Word

_MOST_PATTERNS = 4  # for each sense
_MOST_WINDOWS = 400
_TITLES = {"manuals": "technical manuals", "general": "general English"}


def describe_word(chooser: SenseChooser, lemma: str, pos: str) -> list[str]:
    """Lines of plain text: the word's commonest patterns by sense and its selected features, for each body of examples.

    There are none for a word of which nothing was learned.
    """
    word = Word((0,), lemma, pos)
    senses, lines = chooser.inventory(word), list[str]()
    if own := chooser.corrections.about(word.key):
        lines += _patterns("this project", own.patterns, (window_of(lesson.use) for lesson in own.lessons), senses)
        lines += _features("this project", own.expert.result() if own.expert else None)
    for domain in tables.DOMAINS:
        if table := tables.shipped_patterns(word.key, domain):
            rows = table.rows[:: len(table.rows) // _MOST_WINDOWS + 1, :WIDTH].tolist()
            lines += _patterns(_TITLES[domain], table, (tuple(map(tables.component, row)) for row in rows), senses)
        lines += _features(_TITLES[domain], tables.shipped_expert(word.key, domain))
    return lines


def _patterns(title: str, table: PatternTable, windows: Iterable[Window], senses: list[Sense]) -> list[str]:
    found = sorted((each for window in windows for each in table.matches(window)), key=lambda each: -each.support)
    lines: list[str] = []
    for sense in senses:
        texts = dict.fromkeys(f"“{pattern.text(sense.lemma)}”" for pattern in found if pattern.sense == sense.label)
        if texts:
            lines += f"  {sense.gloss}", f"    {', '.join([*texts][:_MOST_PATTERNS])}"
    return [f"patterns from {title}:", *lines] if lines else []


def _features(title: str, expert: Expert | None) -> Iterator[str]:
    if expert:
        yield f"word expert from {title}: {expert.size} examples, {expert.accuracy:.0%} right in cross-validation"
        yield from (f"  {feature}: {description(feature)}" for feature in expert.features)
