import json
import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from plainsense.attachments import flags
from plainsense.markup import FORMATS

S = "Stop the processes using the console."
OTHER = "Inspect the seal on the pump that is leaking."
PROGRAM = [sys.executable, "-m", "plainsense_server"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs pipes and signals")


def paths(found):
    return [each["path"] for each in found]


def test_text_underlines_the_phrase_and_gives_the_readings(write, run):
    write("a.md", f"# Care\n\n{S}\n")
    result = run("check", "a.md")
    place, sentence, marks, *rest = result.stdout.splitlines()
    assert result.exit_code == 1
    assert place.startswith("a.md:3:20: ambiguous-participle")
    assert sentence[marks.index("^") : len(marks)] == "using the console"
    assert "“the processes using the console”" in "".join(rest)
    assert "\x1b" not in result.stdout and result.stderr == ""


def test_a_clean_file_exits_with_0(write, run):
    write("a.md", "Close the lid.")
    write("empty.md", "")
    result = run("check", ".")
    assert (result.exit_code, result.stdout) == (0, "No ambiguous phrases found in 2 files.\n")


@pytest.mark.parametrize("format", ["text", "github", "sarif"])
@pytest.mark.parametrize("threshold", [0, 2])
def test_grade_2_stands_out(write, run, monkeypatch, format, threshold):
    monkeypatch.setattr(flags, "GRAVE", threshold)
    write("a.md", S)
    assert ("fix first" in run("check", "a.md", "--format", format).stdout.lower()) == (threshold == 0)


@pytest.mark.parametrize("bad", ["missing.md", "logo.md", "loop.md", "x" * 300])
def test_a_bad_file_gets_one_line_and_the_rest_are_checked(write, run, bad):
    write("logo.md", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    Path("loop.md").symlink_to("loop.md")
    write("a.md", S)
    result = run("check", bad, "a.md")
    [line] = result.stderr.splitlines()
    assert result.exit_code == 2
    assert line.startswith(f"plainsense: {bad}: ")
    assert "a.md:1:20" in result.stdout


def test_folders_honour_gitignore_and_the_settings(write, rows):
    write(".gitignore", "build/\n*.gen.md\n")
    write("docs/.gitignore", "!kept.gen.md\n")
    write("plainsense.toml", 'exclude = ["old/"]')
    for name in "a.md build/b.md c.gen.md docs/kept.gen.md old/d.md .hidden/e.md node_modules/f.md g.py h.dat".split():
        write(name, f"# {S}")
    assert paths(rows("check", ".")) == ["a.md", "docs/kept.gen.md"]
    assert paths(rows("check", "a.md", "old/d.md", "build/b.md", "./a.md")) == ["a.md", "build/b.md"]


def test_standard_input_takes_the_format_and_settings_of_its_name(write, rows):
    fenced = f"```\n{S}\n```"
    assert paths(rows("check", "-", input=S.encode("utf-16"))) == ["<stdin>"]
    assert rows("check", "-", "--stdin-name", "a.md", input=fenced) == []
    assert rows("check", "-", "--markup", "markdown", input=fenced) == []
    write("plainsense.toml", 'exclude = ["old/"]')
    assert rows("check", "-", "--stdin-name", "old/a.md", input=S) == []


def test_a_named_file_of_unknown_type_is_plain_text(write, rows):
    write("INSTALL", S)
    assert paths(rows("check", "INSTALL")) == ["INSTALL"]


@pytest.mark.parametrize(("name", "reason"), [("a.py", "comments = true"), ("a.xml", "DITA or DocBook")])
def test_a_named_file_that_is_not_prose_is_skipped_aloud(write, run, name, reason):
    write(name, f"# {S}")
    result = run("check", name)
    assert (result.exit_code, result.stdout) == (0, "No file was checked.\n")
    assert reason in result.stderr


@posix_only
def test_odd_file_names_are_shown_safely(write, run, rows):
    write(os.fsdecode(b"caf\xe9\x1b[2J.md"), S)
    assert paths(rows("check", ".")) == ["caf\ufffd\x1b[2J.md"]
    for format in ("text", "github", "sarif"):
        result = run("check", ".", "--format", format, color=False)
        assert result.exit_code == 1 and "\x1b" not in result.stdout


def test_each_root_has_its_own_settings(write, rows):
    write("a/plainsense.toml", "[kinds]\nparticiple = false")
    write("b/plainsense.toml", "[kinds]\nparticiple = 'error'")
    write("a/doc/x.md", S)
    write("b/doc/x.md", S)
    for named in (["."], ["a", "b"], ["b/doc/x.md", "a/doc/x.md"]):
        assert [(each["path"], each["severity"]) for each in rows("check", *named)] == [("b/doc/x.md", "error")]


def test_a_misspelled_key_warns_and_broken_settings_fail(write, run):
    write("a.md", "Close the lid.")
    write("plainsense.toml", "[kinds]\nrelativ_clause = false")
    result = run("check", "a.md")
    assert result.exit_code == 0
    assert "plainsense.toml:2: unknown key `relativ_clause`; did you mean `relative`?" in result.stderr
    write("plainsense.toml", "[kinds")
    assert run("check", "a.md").exit_code == 2


@posix_only
def test_a_pipe_is_read_if_it_has_a_writer(run, rows):
    os.mkfifo("pipe.md")
    result = run("check", "pipe.md")
    assert result.exit_code == 2 and "nothing was written" in result.stderr
    assert run("check", ".").exit_code == 0
    writer = os.open("pipe.md", os.O_RDWR)
    threading.Timer(0.5, lambda: (os.write(writer, S.encode()), os.close(writer))).start()
    assert paths(rows("check", "pipe.md")) == ["pipe.md"]


@posix_only
@pytest.mark.parametrize("status", [130, 141])
def test_ctrl_c_and_a_closed_pipe_end_quietly(write, status):
    write("a.md", S)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PROGRAM, "check", "a.md", "-"], **pipes, preexec_fn=_with_ctrl_c) as process:
        process.stdout.readline()
        if status == 130:
            process.send_signal(signal.SIGINT)
        else:
            process.stdout.close()
            process.stdin.write(S.encode())
        # Python notices a signal that lands just before a read only when that read returns.
        process.stdin.close()
        assert (process.wait(60), process.stderr.read()) == (status, b"")


def _with_ctrl_c():
    """A shell turns it off in its background jobs, which the tests may be."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_sarif_regions_and_fixes_land_on_their_text(write, run, rows):
    source = f"Wait.\r\n\r\n😀 Wait. {S} {S}"
    write("my docs/é#1.md", source)
    result = run("check", "my docs", "gone{0}.md", "--format", "sarif")
    [sarif] = json.loads(result.stdout)["runs"]

    def offsets(region):
        starts = [0, *(end.end() for end in re.finditer("\n", source))]
        return [starts[region[f"{side}Line"] - 1] + region[f"{side}Column"] - 1 for side in ("start", "end")]

    assert result.exit_code == 2
    assert sarif["columnKind"] == "unicodeCodePoints"
    [invocation] = sarif["invocations"]
    assert not invocation["executionSuccessful"]
    assert "gone{{0}}.md" in invocation["toolExecutionNotifications"][0]["message"]["text"]
    assert len({str(each["partialFingerprints"]) for each in sarif["results"]}) == 2
    for each, finding in zip(sarif["results"], rows("check", "my docs"), strict=True):
        place = each["locations"][0]["physicalLocation"]
        assert each["ruleId"] in [rule["id"] for rule in sarif["tool"]["driver"]["rules"]]
        assert place["artifactLocation"]["uri"] == "my%20docs/%C3%A9%231.md"
        assert source[slice(*offsets(place["region"]))] == "using the console"
        changes = [fix["artifactChanges"][0]["replacements"][0] for fix in each["fixes"]]
        edits = [[*offsets(change["deletedRegion"]), change["insertedContent"]["text"]] for change in changes]
        assert edits and edits == [[*reading["edit"].values()] for reading in finding["readings"] if reading["edit"]]


def test_github_annotations_are_escaped(write, run, tmp_path, monkeypatch):
    write("docs/a,b: 5%.md", f"{S}\n\nStop the processes using\nthe console.")
    write("plainsense.toml", "severity = 'warning'")
    monkeypatch.chdir("docs")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    one, two, _ = run("check", ".", "--format", "github").stdout.splitlines()
    assert one.startswith("::warning file=docs/a%2Cb%3A 5%25.md,line=1,endLine=1,col=20,endColumn=37,title=ambiguous-")
    assert ",line=3,endLine=4,title=" in two
    assert not re.search("%(?!25|0A|2C|3A)", one)


def test_a_baseline_survives_moving_and_wrapping(write, run, rows):
    write("a.md", S)
    assert run("check", ".", "--write-baseline", "known.json").exit_code == 0
    assert "console" not in Path("known.json").read_text()
    write("a.md", "Close the lid.")
    write("b.rst", "Title\n=====\n\n- Stop the *processes*\n  using the console.")
    result = run("check", ".", "--baseline", "known.json")
    assert result.exit_code == 0 and "leaves out 1" in result.stdout
    write("c.md", OTHER)
    assert paths(rows("check", ".", "--baseline", "known.json")) == ["c.md"]


def test_a_copy_of_a_known_sentence_is_new(write, run, rows):
    write("b.md", S)
    run("check", ".", "--write-baseline", "known.json")
    write("a.md", S)
    assert paths(rows("check", ".", "--baseline", "known.json")) == ["a.md"]


def test_writing_a_baseline_keeps_the_files_that_were_not_checked(write, run, monkeypatch):
    for name in ("a.md", "docs/b.md", "gone.md"):
        write(name, S)
    run("check", ".", "--write-baseline", ".plainsense/baseline.json")
    Path("gone.md").unlink()
    monkeypatch.chdir("docs")
    run("check", "b.md", "--write-baseline", "../.plainsense/baseline.json")
    assert [*json.loads(Path("../.plainsense/baseline.json").read_text())["files"]] == ["a.md", "docs/b.md"]


@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
def test_another_file_is_not_taken_for_a_baseline(write, run, option):
    path = write("a.md", S)
    result = run("check", "a.md", option, "a.md")
    assert result.exit_code == 2 and "is not a baseline" in result.stderr
    assert path.read_text() == S


def test_the_pre_commit_hook_takes_every_format():
    hook = (Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text()
    pattern = re.search("files: (.*)", hook)[1]
    assert all(re.search(pattern, f"a{each.upper()}") for format in FORMATS.values() for each in format.extensions)


def test_the_glossary_gives_senses_and_its_terms_are_not_flagged(write, rows):
    write("plainsense.toml", 'glossaries = ["terms.csv"]')
    write("terms.csv", "Term;Definition\r\npig;a pipeline cleaner\r\nprocess using the console;a foreground job\r\n")
    write("a.md", f"Insert the pig. {S}")
    assert rows("analyze", "a.md")[0]["tokens"][2]["sense"]["gloss"] == "a pipeline cleaner"
    assert rows("check", "a.md") == []


def test_an_unreadable_plainsense_folder_does_not_stop_the_check(write, run, tmp_path):
    write("a.md", "Open the valve.")
    (tmp_path / ".plainsense").symlink_to("x" * 300)  # Unlike a permission, this stops root too.
    result = run("check", ".")
    assert "in 1 file" in result.stdout and ".plainsense: cannot be read" in result.stderr


def test_a_fault_of_the_file_system_is_told_plainly(write, run):
    write("a.md", "Open the valve.")
    result = run("analyze", "a.md", "--output", "a.md/out")
    assert result.exit_code == 2 and re.fullmatch(r"plainsense: a.md/out\S*: Not a directory\n", result.stderr)


@pytest.mark.parametrize("group", [[], ["examples"]])
def test_help_cuts_no_summary_short(run, group):
    assert "...\n" not in run(*group, "--help").stdout.partition("Commands:")[2]
