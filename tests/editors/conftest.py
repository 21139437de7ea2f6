import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def program():
    def find(name):
        folders = os.pathsep.join([str(ROOT / ".tools" / "editors" / "bin"), os.environ["PATH"]])
        return shutil.which(name, path=folders) or pytest.fail(f"{name} is not installed; run .ci/editors")

    return find


@pytest.fixture
def manual(tmp_path):
    """The example manual, in a project of its own."""
    (project := tmp_path / "pump-docs").mkdir()
    (project / "plainsense.toml").touch()
    return Path(shutil.copy(ROOT / "examples" / "pump-controller.md", project))


@pytest.fixture
def environment(tmp_path):
    """Keeps an editor out of the user's own folders."""
    folders = {f"XDG_{name}_HOME": str(tmp_path / name.lower()) for name in ("DATA", "STATE", "CACHE")}
    return os.environ | folders | {"PLAINSENSE_ANNOTATOR": "writer"}
