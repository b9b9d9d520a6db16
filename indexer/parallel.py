"""Spreading a stream of work over every core, in order and in bounded memory."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

# Windows refuses more.
_MOST_WORKERS = 61


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def parallel_map(function: Callable[[T], R], jobs: Iterable[T]) -> Iterator[R]:
    """Like `map`, in worker processes. A single job is not worth starting them."""
    jobs = iter(jobs)
    first = list(islice(jobs, 2))
    workers = min(core_count(), _MOST_WORKERS)
    if len(first) < 2 or workers == 1:
        yield from map(function, chain(first, jobs))
        return
    pool = ProcessPoolExecutor(workers, initializer=_follow_parent)
    pending: deque[Future[R]] = deque()
    try:
        for job in chain(first, jobs):
            pending.append(pool.submit(function, job))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leaves Ctrl-C to the parent, and exits if it is killed: an orphan would keep its locks."""
    from threadpoolctl import threadpool_limits

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The workers already fill the cores; threads of their own would only contend.
    os.environ["OMP_NUM_THREADS"] = "1"
    threadpool_limits(1)
    # A job makes millions of short-lived objects and hardly a cycle.
    gc.freeze()
    gc.set_threshold(200_000)
    exit_with_parent()


def exit_with_parent() -> None:
    threading.Thread(target=_wait_for_parent, daemon=True).start()


def _wait_for_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
