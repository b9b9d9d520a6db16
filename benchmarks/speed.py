"""Linking on the article benchmark: a batch beside LaBSE, a warm server and a cold process."""

import time
from pathlib import Path
from typing import Any

from benchmarks.homes import collections_home, read_titles
from benchmarks.latency import cold_seconds, warm_queries
from indexer.files import InputFile

_LABSE_SEES_ONE_IN = 4


def run(data: Path, work: Path, queries: int = 500) -> dict[str, Any]:
    baikelink = collections_home(data, work)
    warm_up, titles = read_titles(data, "dev"), read_titles(data)
    sheet = data / "open" / "titles.txt.gz"
    batch = [line.strip() for _, line in InputFile(sheet).lines()]
    usage = baikelink.run("link", "--input", sheet, "--output", work / "linked.csv")
    whole = baikelink.run("link", "--input", sheet, "--output", work / "linked.jsonl")
    with baikelink.serving() as server:
        latency = warm_queries(server, warm_up[:100], titles[:queries])
    figures = {
        "batch": {"titles": len(batch), "a_second": round(len(batch) / usage.seconds)}
        | usage.figures(),
        "json_lines_a_second": round(len(batch) / whole.seconds),
        "warm_query": latency,
        "cold_link_seconds": cold_seconds(baikelink, "link", "Albert Einstein"),
        "help_seconds": cold_seconds(baikelink, "--help"),
    }
    labse_rate = _labse_rate(batch[::_LABSE_SEES_ONE_IN])
    ratio = round(len(batch) / usage.seconds / labse_rate, 2)
    return figures | {"labse_a_second": round(labse_rate), "times_labse": ratio}


def _labse_rate(titles: list[str]) -> float:
    """Only encoding the titles is timed, which favours LaBSE."""
    from benchmarks.labse import Labse

    labse = Labse(titles[:100])
    started = time.perf_counter()
    labse.nearest(titles)
    return len(titles) / (time.perf_counter() - started)
