"""How fast each reader is, in CPU time: `python -m benchmarks.readers`.

Each format's manuals are joined and repeated to at least 300 KB; an edit adds one character to the first 300 KB.
There is no DocBook manual, so the DITA topics stand in with their elements renamed.
Comments are read from this project's own source.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time

from plainsense.markup import FORMATS, Format, format_for, read, reread

ROOT = Path(__file__).parents[1]
MANUALS = ROOT / "corpora" / "manuals"
SIZE = 300_000
EDITS = 20
AS_DOCBOOK = {"p": "para", "cmd": "para", "ul": "itemizedlist", "li": "listitem", "uicontrol": "guilabel"}


def seconds(action: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = process_time()
        action()
        times.append(process_time() - start)
    return min(times)


def samples() -> Iterator[tuple[Format, str]]:
    texts: dict[Format, list[str]] = {}
    for path in [*sorted(MANUALS.glob("*/*")), *sorted((ROOT / "core").rglob("*.py"))]:
        if path.parent.name != "licences" and (format := format_for(path.name, comments=True)):
            texts.setdefault(format, []).append(path.read_text(encoding="utf-8"))
    texts[FORMATS["docbook"]] = [
        re.sub(r"(</?)(\w+)", lambda tag: tag[1] + AS_DOCBOOK.get(tag[2], tag[2]), topic)
        for topic in texts[FORMATS["dita"]]
    ]
    for format, documents in texts.items():
        text = "\n\n".join(documents) + "\n\n"
        yield format, text * (SIZE // len(text) + 1)


def main() -> None:
    if not MANUALS.is_dir():
        raise SystemExit(f"There are no manuals to read in {MANUALS}.")
    print("| format | MB/s | time at 4 × size | edit, median ms | edit, worst ms |\n|---|---|---|---|---|")
    for format, manuals in samples():
        source = manuals[:SIZE]
        prose = read(source, format)
        whole = seconds(partial(read, manuals, format), 5)
        larger = seconds(partial(read, manuals * 4, format), 3)
        places = [block.to_source(0, 1)[1] for block in prose.blocks[:: len(prose.blocks) // EDITS]]
        edits = [1000 * seconds(partial(reread, prose, f"{source[:at]}x{source[at:]}"), 3) for at in places]
        speed = len(manuals.encode()) / whole / 1e6
        print(f"| {format.name} | {speed:.1f} | {larger / whole:.1f} × | {median(edits):.1f} | {max(edits):.1f} |")


if __name__ == "__main__":
    main()
