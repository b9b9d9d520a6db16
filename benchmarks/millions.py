"""Three million entries on the embedded engine: building, then serving."""

from itertools import islice
from pathlib import Path
from typing import Any

import requests

from benchmarks.driver import Baikelink
from benchmarks.entries import endless_entries
from benchmarks.homes import read_records, read_titles, write_records
from benchmarks.latency import cold_seconds, warm_queries, worker_memory
from benchmarks.scale import import_and_build


def run(data: Path, work: Path, entries: int = 3_000_000, queries: int = 500) -> dict[str, Any]:
    dump = write_records(work / "entries.jsonl", islice(endless_entries(data), entries))
    baikelink = Baikelink(work / "home")
    baikelink.run("import", "langlinks", data / "articles" / "langlinks.tsv.gz")
    figures = import_and_build(baikelink, data, dump, entries)
    with baikelink.serving() as server:
        warm_up, titles = read_titles(data, "dev")[:100], read_titles(data)[:queries]
        figures["warm_query"] = warm_queries(server, warm_up, titles)
        figures["worker_after_titles"] = worker_memory(server)
        for thread in islice(read_records(data / "comments" / "dev.jsonl"), 20):
            requests.post(f"{server.url}/api/comments", json=thread, timeout=300).raise_for_status()
        figures["worker_after_comments"] = worker_memory(server)
    figures["cold_link_seconds"] = cold_seconds(baikelink, "link", "Albert Einstein")
    return figures
