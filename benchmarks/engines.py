"""The embedded engine and a cluster on the same titles."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.homes import articles_home, cluster_url, read_titles
from benchmarks.latency import warm_queries


def run(data: Path, work: Path, queries: int = 500) -> dict[str, Any]:
    if not cluster_url():
        return {"not_run": "BAIKELINK_TEST_SEARCH_URL names no search server"}
    embedded = articles_home(data, work)
    cluster = replace(embedded, search_url=cluster_url())
    figures: dict[str, Any] = {}
    for name, baikelink in {"embedded": embedded, "cluster": cluster}.items():
        baikelink.run("build")
        scored = baikelink.run("evaluate", "articles", data / "articles" / "test.jsonl", "--json")
        with baikelink.serving() as server:
            warm_up, titles = read_titles(data, "dev")[:100], read_titles(data)[:queries]
            latency = warm_queries(server, warm_up, titles)
        figures[name] = {"mrr": json.loads(scored.output)["mrr"], **latency}
    figures["mrr_gap"] = round(abs(figures["embedded"]["mrr"] - figures["cluster"]["mrr"]), 4)
    return figures
