"""Whether cost follows an input's real size, and what the largest requests take."""

import gzip
import json
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import psutil
import requests

from benchmarks.driver import Baikelink, Server
from benchmarks.homes import articles_home, read_records, read_titles, write_records
from indexer.limits import LIMITS, MEGABYTE

_CAP = 2048 * MEGABYTE
_NAMES = "范冰冰和冯小刚都去了，"


def run(data: Path, work: Path) -> dict[str, Any]:
    baikelink = articles_home(data, work)
    threads = read_records(data / "comments" / "unlabelled.jsonl.gz")
    prose = "".join(comment["text"] for thread in threads for comment in thread["comments"])
    figures = {
        "blank_rows_ratio": _blank_rows(baikelink, work),
        "shared_article_ratio": _shared_article(baikelink, work, prose),
    }
    with baikelink.serving("--workers", 1) as server:
        sizes = [_explained_bytes(server.url, _NAMES * repeats) for repeats in (100, 400)]
        largest = {
            name: _under_a_cap(server, route, request)
            for name, route, request in _largest(read_titles(data), prose)
        }
    return {**figures, "explain_ratio": round(sizes[1] / sizes[0], 1), "largest": largest}


def _blank_rows(baikelink: Baikelink, work: Path) -> float:
    seconds = []
    for blanks in (0, 3_000_000):
        sheet = work / "blank.csv.gz"
        sheet.write_bytes(gzip.compress(b"title,note\n" + b",\n" * blanks + b"Beijing,\n"))
        seconds.append(baikelink.run("link", "--input", sheet, "--output", work / "a.csv").seconds)
    return round(seconds[1] / seconds[0], 1)


def _shared_article(baikelink: Baikelink, work: Path, prose: str) -> float:
    seconds = []
    for count in (1, 60):
        threads = [{"id": n, "comments": [{"text": "她演得真好"}]} for n in range(count)]
        source = write_records(work / "threads.jsonl", threads)
        files = ("--input", source, "--output", work / "b.jsonl")
        seconds.append(baikelink.run("comments", *files, "--article", prose[:40_000]).seconds)
    return round(seconds[1] / seconds[0], 1)


def _explained_bytes(url: str, comment: str) -> int:
    reply = requests.post(f"{url}/api/comments?explain=true", json={"comments": [comment]})
    return len(reply.content)


def _largest(titles: list[str], prose: str) -> Iterator[tuple[str, str, dict[str, Any]]]:
    titles = list(islice(cycle(titles), LIMITS.batch_titles))
    length = LIMITS.batch_characters // LIMITS.batch_comments
    comments = [prose[at : at + length] for at in range(0, LIMITS.batch_characters, length)]
    thread = {"article": prose[-LIMITS.article_characters :], "comments": comments}
    queries = json.dumps({str(n): {"query": title} for n, title in enumerate(titles)})

    def sheet(name: str, rows: list[str]) -> dict[str, Any]:
        lines = "\n".join(json.dumps({name: row}, ensure_ascii=False) for row in rows)
        return {"files": {"file": ("rows.jsonl", lines)}}

    yield "titles", "/api/link", {"json": {"titles": titles}}
    yield "comments", "/api/comments?explain=true", {"json": thread}
    yield "reconcile", "/reconcile", {"data": {"queries": queries}}
    yield "title_upload", "/", sheet("title", titles)
    yield "comment_upload", "/comments", sheet("text", comments)


def _under_a_cap(server: Server, route: str, request: dict[str, Any]) -> dict[str, Any]:
    """The cap is on the memory that the worker allocates; mapped files are the system's."""
    [worker] = [child for child in server.process.children() if child.net_connections()]
    worker.rlimit(psutil.RLIMIT_DATA, (_CAP, _CAP))
    Path(f"/proc/{worker.pid}/clear_refs").write_text("5")  # Starts the peak afresh.
    started = time.perf_counter()
    reply = requests.post(server.url + route, **request)
    peak = Path(f"/proc/{worker.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
    return {
        "status": reply.status_code,
        "seconds": round(time.perf_counter() - started),
        "peak_mb": int(peak) // 1024,
    }
