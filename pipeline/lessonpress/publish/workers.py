"""A pool of processes that starts only when there is enough work to pay for it."""

import atexit
import gc
import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

ITEMS_PER_WORKER = 24
"""A worker costs about as much to start as this many lessons do to compile."""
MAX_DEFAULT_WORKERS = 8


def processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    def __init__(self, wanted: int | None) -> None:
        self.wanted = wanted
        self.count = 1
        self._pool: ProcessPoolExecutor | None = None

    def start(self, items: int) -> None:
        affordable = min(processors(), MAX_DEFAULT_WORKERS, items // ITEMS_PER_WORKER)
        count = min(self.wanted, items) if self.wanted else affordable
        if self._pool or count < 2:
            return
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        # Forking beside other threads can copy a held lock.
        context = multiprocessing.get_context("spawn" if threading.active_count() > 1 else None)
        self.count = count
        self._pool = ProcessPoolExecutor(count, context, _begin)

    def map(
        self,
        work: Callable[[Shared, Sequence[Item]], Result],
        shared: Shared,
        items: Sequence[Item],
        batch: int,
    ) -> Iterator[Result]:
        """Results by batch, in order. With a pool, the work starts before they are asked for."""
        batches = [items[start : start + batch] for start in range(0, len(items), batch)]
        if self._pool:
            return self._pool.map(partial(_work_on, work, pickle.dumps(shared)), batches)
        return (work(shared, part) for part in batches)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool, self.count = None, 1


_unpickled = lru_cache(maxsize=1)(pickle.loads)


def _work_on(work: Callable[[Shared, Item], Result], shared: bytes, batch: Item) -> Result:
    """All of a worker's batches get the same object, with whatever it has computed so far."""
    return work(_unpickled(shared), batch)


def collect_garbage_rarely() -> None:
    """Parsing makes many small objects and few cycles, so the default pace wastes a fifth of it."""
    gc.freeze()
    gc.set_threshold(200_000, 20, 100)
    # On its way out, Python would walk every object that is left, too.
    atexit.register(gc.freeze)


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_rarely()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """An orphaned worker would wait for ever, holding the build's lock."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
