"""How long one user waits: for a warm server, and for a command from a cold process."""

import statistics
import time
from collections.abc import Sequence

import requests

from benchmarks.driver import Baikelink, Server
from indexer.limits import MEGABYTE

_REPEATS = 7


def percentiles(seconds: Sequence[float]) -> dict[str, float]:
    cuts = statistics.quantiles(seconds, n=100)
    return {"p50_ms": round(cuts[49] * 1000, 1), "p95_ms": round(cuts[94] * 1000, 1)}


def warm_queries(server: Server, warm_up: list[str], titles: list[str]) -> dict[str, float]:
    """Each title is asked once, on a new connection, so that no cache of answers can help."""
    seconds = []
    for title in warm_up + titles:
        started = time.perf_counter()
        requests.get(f"{server.url}/api/link", {"title": title}, timeout=120).raise_for_status()
        seconds.append(time.perf_counter() - started)
    return percentiles(seconds[len(warm_up) :])


def worker_memory(server: Server) -> dict[str, int]:
    """The largest worker's own memory, without and with the file pages that only it has mapped."""
    memory = [worker.memory_full_info() for worker in server.process.children()]
    return {
        "anonymous_mb": max(held.rss - getattr(held, "shared", 0) for held in memory) // MEGABYTE,
        "uss_mb": max(held.uss for held in memory) // MEGABYTE,
    }


def cold_seconds(baikelink: Baikelink, *arguments: str) -> float:
    """The median of a few new processes."""
    return round(statistics.median(baikelink.run(*arguments).seconds for _ in range(_REPEATS)), 2)
