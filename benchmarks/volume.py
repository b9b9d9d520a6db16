"""A sheet of comments and one ten times as long: time and memory of the whole process."""

import csv
import random
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from benchmarks.driver import Baikelink
from benchmarks.homes import read_records


def run(data: Path, work: Path, comments: int = 10_000) -> dict[str, Any]:
    baikelink = Baikelink(work / "home")
    baikelink.run("import", "baike", data / "comments" / "entities.jsonl.gz")
    baikelink.run("build")
    figures: dict[str, Any] = {}
    for name, size in {"small": comments, "large": 10 * comments}.items():
        sheet = work / f"{name}.csv"
        with sheet.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(
                [("thread", "article", "comment"), *islice(_rows(data), size)]
            )
        usage = baikelink.run("comments", "--input", sheet, "--output", work / f"{name}-out.csv")
        figures[name] = {"comments": size, **usage.figures()}
    figures["time_ratio"] = round(figures["large"]["seconds"] / figures["small"]["seconds"], 1)
    return figures


def _rows(data: Path) -> Iterator[tuple[int, str, str]]:
    threads = list(read_records(data / "comments" / "unlabelled.jsonl.gz"))
    # Shuffled, so that both sheets have the same mix of sources.
    random.Random(0).shuffle(threads)
    for number, thread in enumerate(cycle(threads)):
        for comment in thread["comments"]:
            yield number, thread["article"], comment["text"]
