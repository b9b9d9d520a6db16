"""A second crawl over the first: what is merged, and whether any sure answer moves."""

import json
import random
from pathlib import Path
from typing import Any

from benchmarks.homes import collections_home, read_records, write_records

_SAMPLED = 100


def run(data: Path, work: Path) -> dict[str, Any]:
    baikelink, second = collections_home(data, work), data / "open" / "actors.jsonl.gz"
    sets = (read_records(data / name / "test.jsonl") for name in ("articles", "open"))
    titles = write_records(work / "titles.jsonl", ({"title": p["title"]} for s in sets for p in s))
    old, new = work / "old.jsonl", work / "new.jsonl"
    baikelink.run("link", "--input", titles, "--output", old)
    imported = json.loads(baikelink.run("import", "baike", second, "--json").output)
    baikelink.run("build", "--full")
    baikelink.run("link", "--input", titles, "--output", new, "--compare", old)
    added = {record["id"]: record for record in read_records(second)}
    pairs = list(zip(read_records(old), read_records(new), strict=True))
    moved = [(a, b) for a, b in pairs if b["change"] in ("lost", "changed")]

    first = {r["id"]: r for r in read_records(data / "articles" / "baike.jsonl.gz")}
    merges = json.loads(baikelink.run("merges", "list", "--json").output)
    # `work` is deleted afterwards; the sample, which is there to be read, goes beside the figures.
    write_records(
        work.parents[1] / "merges.jsonl",
        (
            [
                merge["title"],
                first[merge["baike_id"]].get("summary"),
                added[merge["twin_id"]].get("summary"),
            ]
            for merge in random.Random(0).sample(merges, _SAMPLED)
        ),
    )
    return {
        "imported": imported["read"],
        "merged": imported["merged"],
        "matched_before": sum(bool(a["baike_id"]) for a, _ in pairs),
        "gained": sum(b["change"] == "gained" for _, b in pairs),
        "moved": len(moved),
        "moved_beside_a_new_namesake": [
            a["title"]
            for a, b in moved
            if any(c["id"] in added and c["title"] == a["baike_title"] for c in b["candidates"])
        ],
    }
