"""How the language server feels from an editor: `python -m benchmarks.editor`.

Each format gets a new server with a cold cache, and the 300 KB manual that `benchmarks.readers` makes.
Times are from the client's side, so they include the pipe and the JSON. Memory and CPU time are the server's.
"""

import argparse
import contextlib
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from benchmarks.client import PULLED, PUSHED, Client, Json, ResponseError
from benchmarks.readers import SIZE, samples
from plainsense.markup import Format, read

AMBIGUOUS = "Stop the processes using the console."
_TYPED = (" ", "\n", "\n\n", ". ", "`", "*", "- ", "é", "🔧", " the pump", " with the gauge", f" {AMBIGUOUS} ")


@contextlib.contextmanager
def launched(capabilities: Json = PULLED) -> Iterator[tuple[Client, Path]]:
    with tempfile.TemporaryDirectory() as folder:
        client = Client.launch(env=os.environ | {"PLAINSENSE_CACHE_DIR": str(Path(folder, "cache"))})
        try:
            client.initialize(Path(folder), capabilities=capabilities)
            yield client, Path(folder)
        finally:
            client.close()


def milliseconds(*steps: Callable[[], object]) -> float:
    start = time.perf_counter()
    for step in steps:
        step()
    return 1000 * (time.perf_counter() - start)


def p95(times: list[float]) -> str:
    return f"{np.percentile(times, 95):.0f}" if times else "–"


def process_of(client: Client) -> psutil.Process:
    return psutil.Process(client.process and client.process.pid)


def megabytes(client: Client) -> float:
    """The peak where Linux tells it, and elsewhere the present size."""
    process = process_of(client)
    if sys.platform != "linux":
        return float(process.memory_info().rss / 1e6)
    return int(Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def launch_seconds() -> float:
    start = time.perf_counter()
    with launched() as (client, root):
        client.diagnostics(client.open(root / "a.md", AMBIGUOUS))
        return time.perf_counter() - start


def manual_row(format: Format, text: str, count: int) -> list[object]:
    chance = random.Random(0)
    blocks = [block for block in read(text, format).blocks if len(block.content.text) > 40]
    spots = [block.to_source(20, 21)[0] for block in chance.choices(blocks, k=10 * count)]
    with launched() as (client, root):

        def hover(offset: int) -> float:
            params = {"textDocument": {"uri": uri}, "position": client.position(uri, offset)}
            return milliseconds(partial(client.request, "textDocument/hover", params))

        start = time.perf_counter()
        uri = client.open(root / f"manual{format.extensions[0]}", text)
        pull = partial(client.diagnostics, uri)
        pull()
        during = list[float]()
        while len(during) < 8 * count and not client.progress_ended():
            during.append(hover(spots.pop()))
            time.sleep(0.03)  # Enough of them for a 95th percentile.
        if client.sent("$/progress"):
            client.wait_for_progress()
        first_pass, flags = time.perf_counter() - start, pull()
        hovers = [hover(spots.pop()) for _ in range(count)]
        decisions = [milliseconds(decide, pull) for flag in flags[:count] if (decide := _deciding(client, uri, flag))]
        cpu, edits = sum(process_of(client).cpu_times()[:2]), []
        for offset in sorted(spots[:count], reverse=True):
            text = f"{text[:offset]}s{text[offset:]}"
            edits.append(milliseconds(partial(client.change, uri, text), pull))
        cpu = 1000 * (sum(process_of(client).cpu_times()[:2]) - cpu) / count
        times = [p95(edits), f"{cpu:.0f}", p95(hovers), p95(during), p95(decisions), f"{first_pass:.1f}"]
        return [format.name, len(flags), *times, f"{megabytes(client):.0f}"]


def _deciding(client: Client, uri: str, flag: Json) -> Callable[[], object] | None:
    params = {"textDocument": {"uri": uri}, "range": flag["range"], "context": {"diagnostics": []}}
    offered = client.request("textDocument/codeAction", params)
    call = next((action["command"] for action in offered if action["title"].startswith("I mean")), None)
    return partial(client.execute, call["command"], *call["arguments"]) if call else None


def edit_at_random(client: Client, uri: str, count: int, chance: random.Random) -> None:
    """Type, delete and paste, with requests in between, of which most are cancelled."""
    for _ in range(count):
        text = client.texts[uri]
        at, other = chance.randrange(len(text) + 1), chance.randrange(len(text) + 1)
        put = chance.choice((*_TYPED, "", text[other : other + 60]))
        client.change(uri, text[:at] + put + text[at + chance.choice((0, 0, 1, 5, 20)) :])
        position = client.position(uri, at)
        span = {"range": {"start": position, "end": position}, "context": {"diagnostics": []}}
        methods = ["hover", "codeAction", *["diagnostic"] * ("diagnosticProvider" in client.capabilities)]
        params = {"textDocument": {"uri": uri}, "position": position, **span}
        request = client.ask(f"textDocument/{chance.choice(methods)}", params)
        if chance.random() < 0.7:
            client.notify("$/cancelRequest", {"id": request})
        try:
            client.result(request)
        except ResponseError as error:
            if error.code != -32800:
                raise


def after_random_edits(text: str, count: int) -> str:
    with launched() as (client, root), launched() as (fresh, _):
        uri = client.open(root / "a.md", text)
        edit_at_random(client, uri, count, random.Random(0))
        client.diagnostics(uri)
        fresh.diagnostics(fresh.open(uri, client.texts[uri]))
        for each in (client, fresh):
            if each.sent("window/workDoneProgress/create"):
                each.wait_for_progress()
        verdict = "equal" if (found := client.diagnostics(uri)) == fresh.diagnostics(uri) else "DIFFER FROM"
        return (
            f"After {count:,} edits, the {len(found)} diagnostics {verdict} a fresh run's; {megabytes(client):.0f} MB."
        )


def after_many_documents(count: int) -> str:
    sizes = []
    with launched(PUSHED) as (client, root):
        for number in range(1, count + 1):
            uri = client.open(root / f"{number}.md", f"Check valve {number} with the gauge.")
            client.change(uri, f"{client.texts[uri]} Stop the {number} processes using the console.")
            client.diagnostics(uri)
            client.close_document(uri)
            if number % max(count // 5, 1) == 0:
                sizes.append(f"{process_of(client).memory_info().rss / 1e6:.0f} MB after {number}")
    return f"Documents opened, edited and closed: {', '.join(sizes)}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", help="by default, all")
    parser.add_argument("--size", type=int, default=SIZE, help="of each manual, in characters")
    parser.add_argument("--count", type=int, default=100, help="of timed edits, hovers and decisions")
    parser.add_argument("--edits", type=int, default=0, help="also make this many random edits, such as 10000")
    parser.add_argument("--documents", type=int, default=0, help="also open and close this many, such as 500")
    options = parser.parse_args()
    manuals = {format.name: (format, text[: options.size]) for format, text in samples() if format.extensions}
    print(f"Launch to first diagnostics: {median(launch_seconds() for _ in range(3)):.2f} s (median of 3).\n")
    columns = "edit p95 ms | edit CPU ms | hover p95 ms | in first pass | decision p95 ms | first pass s | peak MB"
    print(f"| format | flags | {columns} |\n{'|---' * 9}|")
    for name in options.formats or manuals:
        print("|", " | ".join(map(str, manual_row(*manuals[name], options.count))), "|", flush=True)
    if options.edits:
        print("\n" + after_random_edits(manuals["markdown"][1][:30_000], options.edits))
    if options.documents:
        print("\n" + after_many_documents(options.documents))


if __name__ == "__main__":
    main()
