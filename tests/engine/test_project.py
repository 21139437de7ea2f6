import getpass
import os

from plainsense.engine.project import Project


def test_a_user_without_a_name_can_still_sign(tmp_path, monkeypatch):
    def nameless():
        raise KeyError("getpwuid(): uid not found")

    monkeypatch.setattr(getpass, "getuser", nameless)
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("PLAINSENSE_ANNOTATOR", raising=False)
    assert Project(tmp_path).annotator == "unknown"


def test_named_files_that_cannot_be_read_are_problems(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "plainsense.toml").write_text('examples = ["pipe", "a\\u0000"]\nglossaries = ["a\\u0000.csv"]')
    assert sorted(problem.message for problem in Project(tmp_path).problems) == [
        "cannot be read: it is not a regular file",
        "does not exist",
        "is not a possible file name",
    ]
