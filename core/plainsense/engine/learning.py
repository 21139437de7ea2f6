"""SENA's bootstrapping (section 3.2): run the engine over raw text, and keep its weighted dependencies."""

from collections.abc import Iterable

from plainsense.attachments.ranking import attach
from plainsense.examples.base import Dependency
from plainsense.examples.dependencies import Tally
from plainsense.examples.knowledge import Knowledge
from plainsense.lexicon.glossary import Glossary
from plainsense.senses.vectors import likeliest_sense
from plainsense.senses.words import content_words
from plainsense.syntax.tree import Parse

_LEAST_PREFERENCE = 0.1
_NO_GLOSSARY = Glossary()


def acquire(parses: Iterable[Parse], shipped: Iterable[str]) -> list[Dependency]:
    """It uses neither earlier learning nor people's decisions, so a forgotten one leaves no trace in the result."""
    tally, knowledge = Tally(), Knowledge(shipped)
    for parse in parses:
        add_parse(tally, parse, knowledge)
    return list(tally.dependencies(_LEAST_PREFERENCE))


def add_parse(tally: Tally, parse: Parse, knowledge: Knowledge) -> None:
    preferences = {
        attachment.site.dependent: {head: chance for head, chance in attachment.heads.items() if chance > 0.02}
        for attachment in attach(parse, knowledge)[1]
    }
    single = (word for word in content_words(parse, _NO_GLOSSARY) if len(word.tokens) == 1)
    senses = {
        word.head: likeliest_sense(word.lemma, word.pos, parse.encoding["senses"][word.head]).id for word in single
    }
    tally.add(parse, preferences, senses)
