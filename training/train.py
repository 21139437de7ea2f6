"""Train the encoder for a set time on a mix of tasks.

    python -m training.train --start core/plainsense/data --minutes 20 flags=2 pairs=1 treebanks=1

Each core runs a process of its own on shared weights, without locks. That is faster than two threads on one batch,
and the second process yields to other work on the machine.
"""

import itertools
import multiprocessing
import os
import random
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
import torch

from plainsense.data import MODEL
from plainsense.syntax.pieces import Pieces, Vocabulary
from training import weights
from training.folders import BUILD
from training.items import Item
from training.losses import WEIGHTS, losses
from training.network import Network, pretrained
from training.precision import fast_arithmetic
from training.sense_table import SenseTable
from training.tasks import TASKS

BATCH_PIECES = 640
LONGEST = 128
ENCODER_RATE, HEAD_RATE, SENSE_RATE = 1.5e-4, 1e-3, 6e-3
Batch = list[tuple[Item, Pieces]]


def _batches(sentences: Batch, chance: random.Random, *, are_twins: bool) -> Iterator[Batch]:
    """Endless, each of sentences of like length. Twins stay together, so that only their difference teaches."""
    size = 2 if are_twins else 1
    groups = [sentences[first : first + size] for first in range(0, len(sentences), size)]
    while True:
        batches: list[Batch] = [[]]
        for group in sorted(groups, key=lambda group: len(group[0][1].ids) + 3 * chance.random()):
            if len(group[0][1].ids) * (len(batches[-1]) + size) > BATCH_PIECES:
                batches.append([])
            batches[-1] += group
        chance.shuffle(batches)
        yield from batches


def _work(
    worker: int, network: Network, table: SenseTable, tasks: dict[str, Batch], shares: dict[str, float],
    seconds: float, rate: float, checkpoint: Path,
) -> None:  # fmt: skip
    os.nice(15 * bool(worker))
    chance = random.Random(torch.seed())
    streams = {name: _batches(sentences, chance, are_twins=name == "pairs") for name, sentences in tasks.items()}
    trained = {name: value for name, value in network.named_parameters() if value.requires_grad}
    groups = [
        {"params": [value for name, value in trained.items() if name.startswith("layers") == inner], "peak": peak}
        for inner, peak in ((True, ENCODER_RATE), (False, HEAD_RATE))
    ]
    optimizers = (
        torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True),
        torch.optim.SparseAdam([{"params": table.parameters(), "peak": SENSE_RATE}], eps=1e-4),
    )
    began = reported = time.monotonic()
    totals, seen = Counter[str](), Counter[str]()
    for step in itertools.count(1):
        if (progress := (time.monotonic() - began) / seconds) >= 1:
            break
        [name] = chance.choices([*shares], [*shares.values()])
        items, pieces = zip(*next(streams[name]), strict=True)
        with fast_arithmetic():
            parts = dict(losses(network, table, items, pieces))
        if parts:
            (torch.stack([WEIGHTS[part] * loss for part, loss in parts.items()]).sum() / BATCH_PIECES).backward()
            torch.nn.utils.clip_grad_norm_(trained.values(), 3, foreach=True)
        for optimizer in optimizers:
            for group in optimizer.param_groups:
                group["lr"] = rate * group["peak"] * min(step / 150, 1) * min(1.3 * (1 - progress), 1)
            optimizer.step()
            optimizer.zero_grad()
        seen[name] += len(items)
        totals.update({part: loss.item() for part, loss in parts.items()})
        totals.update(f"{part} batches" for part in parts)
        if time.monotonic() - reported > 180:
            means = {part: round(totals[part] / count, 1) for part in WEIGHTS if (count := totals[f"{part} batches"])}
            passes = {name: round(count / len(tasks[name]), 2) for name, count in seen.items()}
            print(f"worker {worker}, {progress:.0%}, step {step}: losses {means}, passes {passes}", flush=True)
            reported, totals = time.monotonic(), Counter()
            if not worker:
                weights.save_checkpoint(checkpoint, network, table.folded())


@click.command(help=__doc__)
@click.argument("mix", nargs=-1, required=True)
@click.option(
    "--start", type=Path, help="A checkpoint or a folder of shipped weights. Default: the pretrained encoder."
)
@click.option("--minutes", type=float, required=True)
@click.option("--rate", default=1.0, help="A factor on the learning rates.")
@click.option("--checkpoint", type=Path, default=BUILD / "checkpoint.safetensors")
def main(mix: tuple[str, ...], start: Path | None, minutes: float, rate: float, checkpoint: Path) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    shares = {name: float(share) for name, share in (entry.split("=") for entry in mix)}
    network, known = weights.load(start) if start else (pretrained(), {})
    table, vocabulary = SenseTable(known), Vocabulary(MODEL / "vocab.txt")
    tasks = {}
    for name in shares:
        sentences = ((item, vocabulary.pieces(item.sentence)) for item in TASKS[name]())
        tasks[name] = [entry for entry in sentences if len(entry[1].ids) <= LONGEST]
        print(
            name,
            len(tasks[name]),
            "sentences,",
            sum(len(pieces.ids) for _, pieces in tasks[name]),
            "pieces",
            flush=True,
        )
    shared = (network.train().share_memory(), table.share_memory(), tasks, shares, 60 * minutes, rate, checkpoint)
    fork = multiprocessing.get_context("fork")
    workers = [fork.Process(target=_work, args=(worker, *shared)) for worker in range(os.cpu_count() or 1)]
    for process in workers:
        process.start()
    for process in workers:
        process.join()
    weights.save_checkpoint(checkpoint, network, table.folded())


if __name__ == "__main__":
    main()
