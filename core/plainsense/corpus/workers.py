"""Where a batch job's tasks run: in this process, on every core, or on a Dask cluster."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from typing import NamedTuple

from plainsense.corpus.work import Result, Snapshot, Task, run
from plainsense.errors import PlainsenseError

_SECONDS_TO_CONNECT = 10
_RESUME = "Run the command again to go on from here."
Pending = Callable[[], Result | None]


class Workers(NamedTuple):
    submit: Callable[[Task, Snapshot | None], Pending]
    size: Callable[[], int]


@contextlib.contextmanager
def local_workers(processes: int, threads: int) -> Iterator[Workers]:
    """Each process has so many threads for the encoder."""
    if processes == 1:
        yield Workers(lambda task, snapshot: lambda: run(task, snapshot, threads), lambda: 1)
        return
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield Workers(lambda task, snapshot: pool.submit(run, task, snapshot, threads).result, lambda: processes)
    except BrokenExecutor as error:
        raise PlainsenseError(f"A worker was killed, perhaps for lack of memory. {_RESUME}") from error
    finally:
        pool.shutdown(cancel_futures=True)


@contextlib.contextmanager
def cluster_workers(address: str, tell: Callable[[str], None]) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise PlainsenseError(
            "--scheduler needs Dask: install the `cluster` extra, or `pip install distributed`"
        ) from error
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PlainsenseError(f"No Dask scheduler answers at {address}: {error}") from error
    with client:
        if not client.nthreads():
            tell(f"{address} has no workers yet; waiting for one")
        try:
            yield Workers(
                lambda task, snapshot: client.submit(run, task, snapshot, pure=False).result,
                lambda: max(sum(client.nthreads().values()), 1),
            )
        except (KilledWorker, CancelledError) as error:
            raise PlainsenseError(f"The cluster gave up on a task ({error}). {_RESUME}") from error


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
