"""An imported document keeps its corpus's sentences, whatever a reader would make of them."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import replace

from plainsense.examples.records import Record
from plainsense.markup import Block, Prose
from plainsense.markup.prose import START, Content


def with_imported(prose: Prose, imported: Mapping[str, Record]) -> Prose:
    """Each line that is one of these sentences becomes a block, just as it stands."""
    if not imported:
        return prose
    lines = (line for line in re.finditer(r"[^\r\n]+", prose.source) if line[0] in imported)
    given = [_block(line.start(), imported[line[0]]) for line in lines]

    def is_free(block: Block) -> bool:
        following = bisect_left(given, block.end, key=START)
        return not following or given[following - 1].end <= block.start

    return replace(prose, blocks=tuple(sorted([*given, *filter(is_free, prose.blocks)], key=START)))


def _block(start: int, record: Record) -> Block:
    length = len(record.sentence)
    return Block(start, Content(record.sentence, "paragraph", record.code, ((0, length, 0, length),), (), length))
