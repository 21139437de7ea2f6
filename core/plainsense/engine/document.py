"""One version of a document: its sentences, where they stand, and what the engine finds in them."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from plainsense.attachments.flags import Flag, flag_of, is_raised
from plainsense.attachments.ranking import Attachment, attach
from plainsense.attachments.reader_model import Suspect, suspects
from plainsense.engine.compounds import corrected
from plainsense.engine.imported import with_imported
from plainsense.engine.lines import Lines
from plainsense.engine.project import Project
from plainsense.errors import PlainsenseError
from plainsense.examples.records import Record
from plainsense.files import MOST_BYTES, read_text
from plainsense.markup import FORMATS, Block, Format, Prose, Refusal, format_for, read, reread
from plainsense.senses.ranking import Choice, Context
from plainsense.senses.words import Word, content_words
from plainsense.syntax.encoder import MOST_TOKENS
from plainsense.syntax.sentences import Sentence, split_sentences
from plainsense.syntax.tree import Parse

_FEWEST_TOKENS = 4  # Two heads, and a phrase of two words.
_BlockKey = tuple[str, tuple[tuple[int, int], ...]]


class Place(NamedTuple):
    """A sentence in a document."""

    number: int
    block: Block
    offset: int  # in the block's text
    sentence: Sentence

    def to_source(self, start: int, end: int) -> tuple[int, int]:
        """Where these characters of the sentence stand in the source."""
        return self.block.to_source(self.offset + start, self.offset + end)

    def span(self, first: int = 0, last: int = -1) -> tuple[int, int]:
        """Where these tokens stand in the source."""
        return self.to_source(*self.sentence.extent(first, last))


class Document:
    """Nothing is analysed until it is asked for, and an edit keeps all that was found in unchanged sentences."""

    def __init__(
        self,
        project: Project,
        prose: Prose,
        name: str | None = None,
        earlier: "Document | None" = None,
        imported: Mapping[str, Record] | None = None,
    ) -> None:
        imported = imported or project.knowledge.own.imported.get(name, {})
        prose = with_imported(prose, imported)
        self.project, self.prose, self.name = project, prose, name
        self.places: list[Place] = []
        self.refusals = list(prose.refused)
        self._split: dict[_BlockKey, list[tuple[int, Sentence]]] = {}
        known = earlier._split if earlier else {}
        for block in prose.blocks:
            key = block.content.text, block.content.atoms
            if block.text in imported:
                sentences = [(0, imported[block.text].as_sentence())]
            else:
                sentences = self._split[key] = known.get(key) or self._split.get(key) or split_sentences(*key)
            for offset, sentence in sentences:
                place = Place(len(self.places), block, offset, sentence)
                if len(sentence.spans) <= MOST_TOKENS:
                    self.places.append(place)
                else:
                    self.refusals.append(Refusal(*place.span(), f"a sentence of more than {MOST_TOKENS} words"))
        before = earlier._suspects if earlier else {}
        self._suspects: dict[Sentence, list[Suspect]] = {
            place.sentence: found for place in self.places if (found := before.get(place.sentence)) is not None
        }
        self._flags: dict[Sentence, tuple[int, list[Flag]]] = {}  # each with the project's revision
        if earlier and earlier.project is project:
            self._flags = {sentence: flags for sentence, flags in earlier._flags.items() if sentence in self._suspects}

    @classmethod
    def of_text(cls, project: Project, text: str, format: Format, name: str | None = None) -> "Document":
        return cls(project, read(_within_limit(text), format), name)

    @classmethod
    def of_file(cls, project: Project, path: Path, format: Format | None = None) -> "Document":
        """A file whose name tells no format is plain text."""
        text = read_text(path)
        format = format or format_for(path.name, comments=project.settings.comments) or FORMATS["text"]
        return cls.of_text(project, text, format, project.name_of(path))

    def edited(self, text: str) -> "Document":
        return Document(self.project, reread(self.prose, _within_limit(text)), self.name, self)

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.prose.source)

    def place_at(self, offset: int) -> tuple[Place, int] | None:
        """The sentence and the token at a source offset, or that ends there."""
        for at in (offset, offset - 1):
            if (block := self.prose.block_at(at)) and (inside := block.from_source(at)) is not None:
                index = bisect_right(
                    self.places, (block.start, inside), key=lambda each: (each.block.start, each.offset)
                )
                place = self.places[index - 1] if index else None
                if place and place.block is block:
                    for token in place.sentence.covering(inside - place.offset, inside - place.offset + 1):
                        return place, token
        return None

    def places_in(self, start: int, end: int) -> Iterator[Place]:
        """The sentences that touch this part of the source."""
        near = (place for place in self.places if place.block.start <= end and start <= place.block.end)
        return (place for place in near if place.span()[0] <= end and start <= place.span()[1])

    def parse(self, place: Place) -> Parse:
        return self.project.parser.parse(place.sentence)

    def unread(self) -> list[Sentence]:
        """The sentences that have yet to be searched for ambiguity."""
        waiting = (place.sentence for place in self.places if place.sentence not in self._suspects)
        return [sentence for sentence in waiting if len(sentence.spans) >= _FEWEST_TOKENS]

    def take(self, parses: Iterable[Parse]) -> None:
        """Search parses of `unread` sentences, which another thread may have made."""
        for parse in parses:
            # A suspect holds on to its whole parse, so those that no setting would raise are let go.
            self._suspects[parse.sentence] = [each for each in suspects(parse) if is_raised(each, "high")]

    def flags_at(self, place: Place) -> list[Flag]:
        """Cleared and ignored flags too."""
        key, project = place.sentence, self.project
        if len(key.spans) < _FEWEST_TOKENS:
            return []
        if key not in self._suspects:
            self.take([self.parse(place)])
        if self._flags.get(key, (None,))[0] != project.revision:
            raised = [suspect for suspect in self._suspects[key] if self._is_wanted(suspect)]
            flags = (flag_of(suspect, project.knowledge, self.name) for suspect in raised)
            self._flags[key] = project.revision, sorted(flags, key=lambda flag: flag.contest.site.first)
        return self._flags[key][1]

    def flags(self, *, only_read: bool = False) -> Iterator[tuple[Place, Flag]]:
        """The findings. With `only_read`, those of the sentences searched so far."""
        if not only_read:
            self.take(self.project.parser.parse_all(self.unread()))
        for place in self.places:
            if self._suspects.get(place.sentence):
                yield from ((place, flag) for flag in self.flags_at(place) if self.is_shown(place, flag))

    def is_shown(self, place: Place, flag: Flag) -> bool:
        site = flag.contest.site
        return not (flag.is_cleared or (self.prose.ignored and self.prose.is_ignored(place.span(site.first)[0])))

    def attachments(self, parse: Parse) -> tuple[Parse, list[Attachment]]:
        return attach(parse, self.project.knowledge, self.name)

    def words(self, parse: Parse, annotator: str | None = None) -> list[Word]:
        """With compounds as people, or only `annotator`, have corrected them."""
        records = self.project.knowledge.own.settled(parse.sentence.text, self.name, annotator)
        return corrected(content_words(parse, self.project.glossary), parse, records, self.project.senses.inventory)

    def sense(self, place: Place, parse: Parse, word: Word) -> Choice:
        return self.project.senses.choose(parse, word, Context(self.name, self._sentences, place.number))

    @cached_property
    def _sentences(self) -> list[Sentence]:
        return [place.sentence for place in self.places]

    def _is_wanted(self, suspect: Suspect) -> bool:
        settings, site = self.project.settings, suspect.contest.site
        if not (settings.severity_of(site.kind) and is_raised(suspect, settings.sensitivity)):
            return False
        # A glossary term such as "load and store" is one name, whatever its grammar.
        terms = self.project.glossary.terms_in(suspect.contest.parse)
        return not any(tokens[0] < site.anchor < tokens[-1] for tokens, _, pos in terms if pos != "v")


def _within_limit(text: str) -> str:
    if len(text) > MOST_BYTES:
        raise PlainsenseError(f"The text is larger than the limit of {MOST_BYTES // 10**6} MB")
    return text
