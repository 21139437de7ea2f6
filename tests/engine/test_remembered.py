from click.testing import CliRunner

from drafts import reading
from plainsense.engine import project
from plainsense.engine.cache import Cache
from plainsense.engine.document import Document
from plainsense.engine.parsing import Parser
from plainsense.examples.store import Store
from plainsense_server.cli import main

TEXT = "Remove the cover with the red screws.\n\nStop the processes using the zirconium console.\n"


def check(path):
    return CliRunner().invoke(main, ["check", "--format=jsonl", str(path)], catch_exceptions=False).stdout.splitlines()


def test_an_unchanged_file_is_not_read_again_and_leaves_no_text_in_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(project, "shared_parser", lambda: Parser(Cache(tmp_path / "cache")))
    (path := tmp_path / "manual.md").write_text(TEXT)
    first = check(path)
    monkeypatch.setattr(Document, "of_text", None)
    assert check(path) == first
    assert "zirconium" in first[-1]
    assert not any(b"zirconium" in file.read_bytes() for file in (tmp_path / "cache").iterdir())


def test_an_edit_a_decision_or_a_setting_is_noticed(tmp_path):
    (path := tmp_path / "manual.md").write_text(TEXT)
    first = check(path)
    path.write_text("\n" + TEXT)
    assert len(check(path)) == 2
    assert check(path) != first
    Store(tmp_path).add([reading()])
    assert len(check(path)) == 1
    (tmp_path / "plainsense.toml").write_text("[kinds]\nparticiple = false\n")
    assert check(path) == []
