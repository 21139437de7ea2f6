"""Parse sentences, from the cache where it has them and on every core where it does not."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from itertools import islice

import numpy as np

from plainsense.data import MODEL
from plainsense.engine.cache import Cache, cache_folder, digest
from plainsense.syntax.encoder import Encoder, Encoding, layout
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse

BATCH = 48
_MOST_THREADS = 8
_loading = threading.Lock()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Parser:
    """Safe to share between threads. The network is loaded on the first miss."""

    def __init__(self, cache: Cache | None, threads: int | None = None) -> None:
        self.cache = cache
        self.version = (MODEL / "encoder.version").read_text().strip()
        self.parse = lru_cache(maxsize=256)(self._parse_one)
        self.threads = ThreadPoolExecutor(threads or min(cores(), _MOST_THREADS), "encoder")

    def parse_all(self, sentences: Iterable[Sentence]) -> Iterator[Parse]:
        """In order. The next batch is encoded while the caller works on this one."""
        remaining = iter(sentences)
        earlier: Iterator[Parse] = iter(())
        while batch := list(islice(remaining, BATCH)):
            started = self._start(batch)
            yield from earlier
            earlier = started
        yield from earlier

    def _parse_one(self, sentence: Sentence) -> Parse:
        """On the caller's thread, so that it does not queue behind a long document."""
        key = self._key(sentence)
        if (encoding := self._cached(key, sentence)) is None:
            encoding = _encode(sentence)
            self._keep({key: encoding})
        return Parse.of(sentence, encoding)

    def _start(self, batch: Sequence[Sentence]) -> Iterator[Parse]:
        keys = [self._key(sentence) for sentence in batch]
        distinct = dict(zip(keys, batch, strict=True))
        known = {key: found for key, each in distinct.items() if (found := self._cached(key, each)) is not None}
        running = {key: self.threads.submit(_encode, each) for key, each in distinct.items() if key not in known}

        def finish() -> Iterator[Parse]:
            fresh = {key: future.result() for key, future in running.items()}
            self._keep(fresh)
            yield from map(Parse.of, batch, map((known | fresh).__getitem__, keys))

        return finish()

    def _key(self, sentence: Sentence) -> str:
        return digest(self.version, sentence.words, sentence.atoms)

    def _cached(self, key: str, sentence: Sentence) -> Encoding | None:
        blob = self.cache.get(key) if self.cache else None
        row = layout(len(sentence.spans))
        return np.frombuffer(blob, row) if blob and len(blob) == row.itemsize * len(sentence.spans) else None

    def _keep(self, encodings: dict[str, Encoding]) -> None:
        if self.cache:
            self.cache.update({key: encoding.tobytes() for key, encoding in encodings.items()})


@cache
def shared_parser() -> Parser:
    return Parser(Cache(cache_folder()))


_encoder = cache(Encoder)


def encoder() -> Encoder:
    with _loading:
        return _encoder()


def _encode(sentence: Sentence) -> Encoding:
    return encoder().encode(sentence)
