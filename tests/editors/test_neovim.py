import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.editor
HERE = Path(__file__).parent


@pytest.mark.parametrize("scenario", ["writing", "annotating"])
def test_neovim(program, manual, environment, scenario):
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), environment["PATH"]])
    command = [program("nvim"), "--headless", "--clean", "-n", "-l", HERE / "neovim.lua", HERE.parents[1], scenario]
    result = subprocess.run(command, cwd=manual.parent, env=environment, capture_output=True, text=True, timeout=240)
    assert result.returncode == 0 and f"{scenario}: passed" in result.stderr, result.stderr
