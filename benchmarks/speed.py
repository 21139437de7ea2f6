"""Time whole processes on real manuals, beside spaCy and Harper if they are named; then time the editor.

python -m benchmarks.speed [--spacy PYTHON] [--harper PROGRAM] [--no-editor]
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click

from plainsense.files import read_text
from plainsense.markup import format_for, read
from training.folders import CORPORA

MANUALS = CORPORA / "manuals"
LARGE, SMALL = MANUALS / "markdown/pandoc__MANUAL.md", MANUALS / "rst/flask__quickstart.rst"
FOLDERS = ("markdown", "mdx", "rst", "asciidoc", "latex", "html-dita", "text")


class Timing(NamedTuple):
    seconds: float
    megabytes: float


def paragraphs(path: Path) -> list[str]:
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    prose = (read(read_text(file), format) for file in files if (format := format_for(file.name)))
    return [block.text for each in prose for block in each.blocks]


class Bench:
    """Works on copies in a scratch folder, with a cache of its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def run(self, title: str, source: Path, *command: str | Path, cold: bool = True) -> Timing:
        if cold:
            shutil.rmtree(self.folder / "cache", ignore_errors=True)
        environment = os.environ | {"PLAINSENSE_CACHE_DIR": str(self.folder / "cache")}
        began = time.perf_counter()
        process = subprocess.Popen(command, cwd=self.folder, env=environment, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        timing = Timing(time.perf_counter() - began, usage.ru_maxrss / 1024)
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            raise click.ClickException(f"{title} failed")
        words = sum(len(paragraph.split()) for paragraph in paragraphs(source))
        print(
            f"{title:34}{words:8,} words{timing.seconds:8.2f} s{words / timing.seconds:9,.0f} words/s"
            f"{timing.megabytes:6.0f} MB",
            flush=True,
        )
        return timing

    def plainsense(self, title: str, source: Path, *arguments: str, cold: bool = True) -> Timing:
        copy = self.folder / source.name
        if not copy.exists():
            (shutil.copytree if source.is_dir() else shutil.copy)(source, copy)
        return self.run(title, source, sys.executable, "-m", "plainsense_server", *arguments, copy, cold=cold)


@click.command(help=__doc__)
@click.option("--spacy", type=Path, help="A Python that has en_core_web_trf and en_core_web_sm.")
@click.option("--harper", type=Path, help="Harper's command line.")
@click.option("--formats/--no-formats", default=True, help="Time `check` on the manuals of each format.")
@click.option("--editor/--no-editor", default=True)
def main(spacy: Path | None, harper: Path | None, formats: bool, editor: bool) -> None:
    with tempfile.TemporaryDirectory() as name:
        bench = Bench(Path(name))
        (sentence := bench.folder / "sentence.txt").write_text("Remove the cover with the red screws.\n")
        bench.plainsense("check, one sentence", sentence, "check")
        bench.plainsense("check, small manual", SMALL, "check")
        bench.plainsense("analyze, small manual", SMALL, "analyze", "--format=jsonl")
        analyze = bench.plainsense("analyze", LARGE, "analyze", "--format=jsonl")
        cold = bench.plainsense("check", LARGE, "check")
        warm = bench.plainsense("check again", LARGE, "check", cold=False)
        print(f"  {cold.seconds / warm.seconds:.1f} times as fast")
        bench.plainsense("report, warm cache", LARGE, "report", cold=False)
        bench.plainsense("export, warm cache", LARGE, "export", "--format=conllu", cold=False)
        bench.plainsense("learn, warm cache", LARGE, "learn", cold=False)
        shutil.rmtree(bench.folder / ".plainsense")
        for folder in FOLDERS * formats:
            bench.plainsense(f"check, {folder}", MANUALS / folder, "check")
        if spacy:
            (prose := bench.folder / "prose.txt").write_text("\n".join(paragraphs(LARGE)), encoding="utf-8")
            for model in ("en_core_web_trf", "en_core_web_sm"):
                theirs = bench.run(model, LARGE, spacy, Path(__file__).with_name("spacy_pipeline.py"), model, prose)
                ratios = theirs.seconds / cold.seconds, theirs.seconds / analyze.seconds
                print("  check is {:.1f} times as fast, analyze {:.1f}".format(*ratios))
        if harper:
            bench.run("Harper", LARGE, harper, "lint", bench.folder / LARGE.name)
    if editor:
        subprocess.run([sys.executable, "-m", "benchmarks.editor"], check=True)


if __name__ == "__main__":
    main()
