"""Import and build at one size and at ten times that size, on both engines."""

from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks.driver import Baikelink
from benchmarks.entries import endless_entries
from benchmarks.homes import cluster_url, write_records
from indexer.limits import MEGABYTE


def run(data: Path, work: Path, entries: int = 30_000) -> dict[str, Any]:
    dump = write_records(work / "entries.jsonl", islice(endless_entries(data), 10 * entries))
    engines = {"embedded": ""} | ({"cluster": cluster_url()} if cluster_url() else {})
    figures = {}
    for name, url in engines.items():
        small, large = (
            import_and_build(Baikelink(work / f"{name}-{size}", url), data, dump, size)
            for size in (entries, 10 * entries)
        )
        ratio = round(large["seconds"] / small["seconds"], 1)
        figures[name] = {"small": small, "large": large, "time_ratio": ratio}
    return figures


def import_and_build(baikelink: Baikelink, data: Path, dump: Path, size: int) -> dict[str, Any]:
    """The English side grows too, so that a fixed cost does not flatter the larger size."""
    english = data / "articles" / "wikipedia.jsonl.gz"
    steps = {
        "import_baike": baikelink.run("import", "baike", dump, "--limit", size),
        "import_wikipedia": baikelink.run("import", "wikipedia", english, "--limit", size // 10),
        "import_links": baikelink.run("import", "links", data / "articles" / "train.jsonl"),
        "build": baikelink.run("build"),
    }
    return {
        "entries": size,
        "seconds": round(sum(step.seconds for step in steps.values()), 1),
        "peak_mb": max(step.peak_mb for step in steps.values()),
        "disk_mb": _megabytes(baikelink.home),
        "text_index_mb": sum(map(_megabytes, baikelink.home.glob("builds/text.*"))),
        "steps": {name: step.figures() for name, step in steps.items()},
    }


def _megabytes(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) // MEGABYTE
