"""The acquired example base: what `plainsense learn` found by itself. It holds no sentences, and can be made again."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from plainsense.errors import PlainsenseError, Problem
from plainsense.examples.base import Base, Dependency
from plainsense.examples.store import FOLDER, writing
from plainsense.files import read_text, replace_file, stamp


def learned_path(root: Path) -> Path:
    return root / FOLDER / "learned.jsonl"


def save_learned(root: Path, dependencies: Iterable[Dependency]) -> None:
    with writing(root, learned_path(root)):
        replace_file(learned_path(root), msgspec.json.Encoder().encode_lines(sorted(dependencies)))


def load_learned(root: Path) -> tuple[Base, list[Problem]]:
    path, dependencies, problems = learned_path(root), [], []
    try:
        if stamp(path):
            dependencies = msgspec.json.Decoder(Dependency).decode_lines(read_text(path, most_bytes=500_000_000))
    except (PlainsenseError, ValueError) as error:
        problems.append(Problem(path, None, f"is not used ({error}); run `plainsense learn` to make it again"))
    return Base.of("learned", (each for each in dependencies if each.weight > 0)), problems
