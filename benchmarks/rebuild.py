"""What a build costs after a small import, and whether a removal brings the old answers back."""

from pathlib import Path
from typing import Any

from benchmarks.driver import Baikelink
from benchmarks.homes import read_records, write_records


def run(data: Path, work: Path) -> dict[str, Any]:
    folder, baikelink = data / "articles", Baikelink(work / "home")
    entries = list(read_records(folder / "baike.jsonl.gz"))
    most = (entry for number, entry in enumerate(entries) if number % 101)
    baikelink.run("import", "baike", write_records(work / "most.jsonl", most))
    baikelink.run("import", "wikipedia", folder / "wikipedia.jsonl.gz")
    seconds = {"whole": baikelink.run("build").seconds}

    def answers() -> list[dict[str, Any]]:
        baikelink.run("link", "--input", folder / "test.jsonl", "--output", work / "linked.jsonl")
        return list(read_records(work / "linked.jsonl"))

    before = answers()
    baikelink.run("import", "baike", write_records(work / "rest.jsonl", entries[::101]))
    seconds["added_to"] = baikelink.run("build").seconds
    added_to = answers()
    baikelink.run("build", "--full")
    differing = sum(
        a["baike_id"] != b["baike_id"] for a, b in zip(added_to, answers(), strict=True)
    )
    baikelink.run("imports", "remove", 3)
    baikelink.run("build")
    return {
        "seconds": {name: round(each, 1) for name, each in seconds.items()},
        "titles": len(before),
        "answers_unlike_a_whole_builds": differing,
        "results_unlike_those_before": sum(a != b for a, b in zip(before, answers(), strict=True)),
    }
