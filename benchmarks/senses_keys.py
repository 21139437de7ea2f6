"""SENSEVAL's files, keys and sense maps."""

from collections.abc import Callable
from functools import cache

from training.folders import CORPORA, archived


@cache
def senseval_files() -> dict[str, str]:
    files = archived(CORPORA / "published/senseval.tar.xz", "*")
    return {name.removeprefix("./"): content.decode("latin-1") for name, content in files}


def read_keys(text: str) -> dict[str, list[str]]:
    """The senses of each instance."""
    return {id: senses for _, id, *senses in map(str.split, text.strip().splitlines())}


def coarse_senses(task: str) -> Callable[[str], str]:
    """Maps a sense to the top of its group in the task's sense map."""
    lines = senseval_files()[f"{task}/sensemap"].strip().splitlines()
    tops = {words[0]: words[-1] for words in map(str.split, lines) if words}
    return lambda sense: tops.get(sense, sense)
