import os
import platform
import sys
import tempfile
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

import click

from plainsense import __version__
from plainsense.data import MODEL
from plainsense_server.cli.inputs import printable

_LIBRARIES = ("pygls", "onnxruntime", "numpy", "diskcache")
_SAMPLE = "Open the valve."


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path), default=".")
def doctor(folder: Path) -> None:
    """Print versions and paths, and check that Plainsense works here.

    The exit status is 1 if a check fails.
    """
    from plainsense.engine.cache import cache_folder
    from plainsense.engine.project import find_root, user_root

    root = find_root(folder, Path.cwd())
    _show("plainsense", f"{__version__} ({Path(__file__).parents[2]})")
    _show("python", f"{platform.python_version()} ({sys.executable}) on {platform.platform()}")
    _show("libraries", ", ".join(f"{name} {metadata.version(name)}" for name in _LIBRARIES))
    _show("model", MODEL)
    _show("cache", cache_folder())
    _show("project", root)
    _show("untitled", f"{user_root()} (decisions on text that is in no folder)")
    click.echo()
    checks = {"engine": _engine, "server": _server, "cache": _cache, "project": lambda: _project(root)}
    passed = [_has_passed(name, check) for name, check in checks.items()]
    sys.exit(not all(passed))


def _show(name: str, value: object) -> None:
    click.echo(f"{name:<11} {printable(str(value))}")


def _has_passed(name: str, check: Callable[[], str]) -> bool:
    try:
        _show(name, f"ok: {check()}")
    except Exception as error:  # Whatever is broken, the other checks still have something to tell.
        _show(name, f"FAILED: {error}")
        return False
    return True


def _engine() -> str:
    from plainsense.engine import results
    from plainsense.engine.document import Document
    from plainsense.engine.parsing import Parser
    from plainsense.engine.project import Project
    from plainsense.markup import FORMATS

    with tempfile.TemporaryDirectory() as empty:
        project = Project(Path(empty), parser=Parser(None))
        (sentence,) = results.sentences(Document.of_text(project, _SAMPLE, FORMATS["markdown"]))
    valve = sentence.tokens[2]
    if valve.head != 0 or valve.sense is None:
        raise RuntimeError(f"“{_SAMPLE}” was misread; install Plainsense again")
    return f"encoder {project.parser.version} read “{_SAMPLE}”"


def _server() -> str:
    from plainsense_server.lsp.startup import create_server

    return f"{len(create_server().protocol.fm.commands)} commands"


def _cache() -> str:
    from plainsense.engine.cache import Cache, cache_folder

    if not Cache(cache_folder()).is_working:
        raise RuntimeError("it cannot be written, so every run starts cold; set PLAINSENSE_CACHE_DIR to another folder")
    return "writable"


def _project(root: Path) -> str:
    from plainsense.engine.project import Project

    project = Project(root)
    if project.problems:
        raise RuntimeError("; ".join(map(str, project.problems)))
    store = project.store.path
    if not os.access(next(path for path in (store, *store.parents) if path.exists()), os.W_OK):
        raise RuntimeError(f"{store} cannot be written, so no decision can be recorded")
    return f"{len(project.store.records)} decisions in {store}; new ones are signed “{project.annotator}”"
