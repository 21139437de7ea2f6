"""The packed VSIX in code-server, driven through Chromium by vscode.mjs."""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

pytestmark = [pytest.mark.editor, pytest.mark.timeout(1500)]
HERE = Path(__file__).parent
SETTINGS = {
    "plainsense.python": sys.executable,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.welcomePage.walkthroughs.openOnInstall": False,
    "workbench.colorTheme": "Dark Modern",
    "workbench.tips.enabled": False,
    "chat.disableAIFeatures": True,
    "git.enabled": False,
    "files.autoSave": "off",
    "editor.minimap.enabled": False,
    "editor.cursorBlinking": "solid",
    "editor.stickyScroll.enabled": False,
    "editor.scrollBeyondLastLine": False,
    "editor.occurrencesHighlight": "off",
    "breadcrumbs.enabled": False,
    "window.commandCenter": False,
    "workbench.activityBar.location": "hidden",
    "workbench.hover.delay": 600_000,  # A tab's tooltip would put a private path in the screenshots.
    "extensions.autoCheckUpdates": False,
}


@contextlib.contextmanager
def serving(command, environment):
    """Gives the address. Language servers outlive the browser, so the whole process group is ended."""
    command = [*command, "--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-workspace-trust"]
    command += ["--disable-telemetry", "--disable-update-check"]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://[\d.]+:\d+", line)))
            threading.Thread(target=server.stdout.read, daemon=True).start()  # A full pipe would stop it.
            yield address
        finally:
            os.killpg(server.pid, signal.SIGKILL)


def test_vscode(program, manual, environment, tmp_path):
    packed = [*(HERE.parents[1] / "vscode-extension").glob("*.vsix")]
    assert packed, "There is no VSIX; run .ci/editors"
    code_server, user = Path(program("code-server")), tmp_path / "user"
    # With no `plainsense` to find, the extension has to install its own. code-server needs the `node` beside it.
    folders = [each for each in environment["PATH"].split(os.pathsep) if not shutil.which("plainsense", path=each)]
    environment |= {"PATH": os.pathsep.join([str(code_server.parent), *folders]), "EXTENSIONS_GALLERY": "{}"}
    (user / "User").mkdir(parents=True)
    (user / "User" / "settings.json").write_text(json.dumps(SETTINGS))
    command = [code_server, "--config", user / "config.yaml", "--user-data-dir", user, "--extensions-dir", user / "ext"]
    subprocess.run([*command, "--install-extension", max(packed, key=os.path.getmtime)], env=environment, check=True)
    shots = Path(os.environ.get("PLAINSENSE_SCREENSHOTS") or tmp_path / "screenshots").resolve()
    with serving(command, environment) as address:
        arguments = [program("chromium"), address, manual, user, shots]
        subprocess.run([program("node"), HERE / "vscode.mjs", *arguments], env=environment, check=True)
    records = map(json.loads, (manual.parent / ".plainsense" / "examples.jsonl").read_text().splitlines())
    assert {record["origin"] for record in records} == {"quick-fix", "rewrite", "annotation"}
