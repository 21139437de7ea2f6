from click.testing import CliRunner

from plainsense import __version__
from plainsense_server.cli import main


def test_doctor_passes_and_leaves_the_project_alone(tmp_path):
    result = CliRunner().invoke(main, ["doctor", str(tmp_path)])
    assert result.exit_code == 0, result.output
    assert __version__ in result.output and str(tmp_path) in result.output
    assert not [*tmp_path.iterdir()]


def test_doctor_names_each_fault(tmp_path, monkeypatch):
    (tmp_path / "plainsense.toml").write_text("sensitivty = 'low'")
    monkeypatch.setenv("PLAINSENSE_CACHE_DIR", str(tmp_path / "plainsense.toml" / "cache"))
    result = CliRunner().invoke(main, ["doctor", str(tmp_path)])
    assert result.exit_code == 1
    assert [line.split()[0] for line in result.output.splitlines() if "FAILED" in line] == ["cache", "project"]
