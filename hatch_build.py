"""Build hook: compile the lexicon, so that the installed product needs no download."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class LexiconHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        runpy.run_path(str(Path(self.root, "core/plainsense/lexicon/compile.py")), run_name="__main__")
        build_data["artifacts"].append("/core/plainsense/data/lexicon.sqlite")
