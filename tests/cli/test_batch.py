"""`analyze --output`."""

import os
import subprocess
import sys
import time

import pytest

import annotated
from plainsense.corpus import batch

THINGS = "pump valve motor filter cable switch panel sensor fan belt pipe tank".split()


@pytest.fixture
def corpus(write, tmp_path):
    write("manual.md", annotated.MANUAL)
    annotated.answer(annotated.document(tmp_path), "file", 1)
    write("terms.csv", "term,definition\nvalve,The part that stops the flow\n")
    write("plainsense.toml", 'glossaries = ["terms.csv"]')
    for thing in THINGS:
        write(f"docs/{thing}/index.md", f"Open the file with the editor. Clean the {thing} with a cloth.")


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.name != "lock"
    }


def done(run, *options, output="out"):
    result = run("analyze", "docs", "-o", output, *options)
    assert result.exit_code == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("format, suffix", [("jsonl", "jsonl"), ("conllu", "conllu"), ("brat", "ann")])
def test_a_file_holds_what_the_command_prints_even_when_made_in_parts(
    run, write, corpus, tmp_path, monkeypatch, format, suffix
):
    monkeypatch.setattr(batch, "PART", 30)
    done(run, "--format", format, "--jobs", 1)
    printed = run("analyze", "docs/valve/index.md", "--format", format).stdout
    assert (tmp_path / f"out/valve/index.md.{suffix}").read_text() == printed
    assert "glossary:valve" in printed and ("decision" in printed or "person" in printed)


def test_only_what_is_stale_or_damaged_is_made_again(run, write, corpus, tmp_path):
    done(run, "--jobs", 1)
    whole = contents(tmp_path / "out")
    assert "0 written, 12 already done" in done(run, "--jobs", 1)
    write("out/pump/index.md.jsonl", "{")
    write("out/.plainsense-done/0.tmp", "half")
    (tmp_path / "out/fan/index.md.jsonl").unlink()
    assert "2 written" in done(run, "--jobs", 1) and contents(tmp_path / "out") == whole
    write("docs/fan/index.md", "Stop the fan.")
    assert "1 written" in done(run, "--jobs", 1)
    annotated.answer(annotated.document(tmp_path), "file", 0)
    assert "12 written" in done(run, "--jobs", 1)


def test_a_document_that_cannot_be_read_loses_its_old_output_and_stops_nothing(run, write, corpus, tmp_path):
    done(run, "--jobs", 1)
    write("docs/fan/index.md", b"\0\1\2")
    result = run("analyze", "docs", "-o", "out", "--jobs", 1)
    assert result.exit_code == 2 and "11 already done, 1 failed" in result.stdout
    assert not (tmp_path / "out/fan/index.md.jsonl").exists()


def test_output_among_the_documents_is_not_read_as_input(run, corpus):
    done(run, "--format", "brat", "--jobs", 1, output="docs/out")
    assert "0 written, 12 already done" in done(run, "--format", "brat", "--jobs", 1, output="docs/out")
    assert run("analyze", "docs", "-o", "docs").exit_code == 2


def test_several_processes_write_the_same_as_one(run, corpus, tmp_path):
    done(run, "--jobs", 1, output="one")
    done(run, "--jobs", 2)
    assert contents(tmp_path / "out") == contents(tmp_path / "one")


def test_without_dask_the_message_names_the_extra(run, corpus, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run("analyze", "docs", "-o", "out", "--scheduler", "tcp://cluster.invalid:8786")
    assert result.exit_code == 2 and "`cluster` extra" in result.stderr


def test_a_cluster_that_loses_a_worker_writes_the_same_as_one_process(run, write, corpus, tmp_path, tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    for number in range(40):
        write(f"docs/more/{number}.md", " ".join(f"Fit the {thing} to frame {number}." for thing in THINGS[:4]))
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "n_workers": 0, "processes": True}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        address, elsewhere = cluster.scheduler_address, tmp_path_factory.mktemp("worker")
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--host", "127.0.0.1"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        environment = os.environ | {"PLAINSENSE_CACHE_DIR": str(elsewhere)}
        processes = [subprocess.Popen(command, cwd=elsewhere, env=environment) for _ in range(2)]
        try:
            client.wait_for_workers(2, timeout=120)
            arguments = ["analyze", "docs", "-o", "out", "--scheduler", address]
            processes.append(job := subprocess.Popen([sys.executable, "-m", "plainsense_server", *arguments]))
            while not (written := [*tmp_path.glob("out/**/*.jsonl")]) and job.poll() is None:
                time.sleep(0.005)
            processes[0].kill()
            assert 0 < len(written) < 52
            assert job.wait(200) == 0
        finally:
            for process in processes:
                process.kill()
                process.wait()
    done(run, "--jobs", 1, output="one")
    assert contents(tmp_path / "out") == contents(tmp_path / "one")
