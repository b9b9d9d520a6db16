"""How well titles are linked with the shipped weights, beside the paper's method and LaBSE."""

import json
from pathlib import Path
from typing import Any

from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from benchmarks import articles_parts
from benchmarks.driver import Baikelink
from benchmarks.homes import articles_home, collections_home, read_pairs, read_records
from benchmarks.labse import Labse
from clal.training.metrics import ranking_metrics

_SETS = ("open", "terms", "articles")


def run(data: Path, work: Path) -> dict[str, Any]:
    folder, baikelink = data / "articles", collections_home(data, work)
    tests = {name: data / name / "test.jsonl" for name in _SETS}
    figures: dict[str, Any] = {name: _evaluate(baikelink, tests[name]) for name in _SETS}

    home, pairs = Home(Settings(baikelink.home)), read_pairs(tests["articles"])
    listed = read_pairs(tests["open"])
    # `work` is deleted afterwards; the plot goes beside the figures.
    plot = work.parents[1] / "calibration.png"
    figures["calibration_error"] = articles_parts.calibration(home, listed, plot)
    figures["candidates"] = articles_parts.sources(home, pairs)
    figures["from_chinese"] = articles_parts.from_chinese(home, pairs)

    baikelink.run("import", "baike", folder / "baike-titles.jsonl.gz")
    baikelink.run("build")
    # Many of these titles are true answers to the other sets, whose labels do not know them.
    figures["crowded"] = _evaluate(baikelink, tests["articles"])

    baikelink = articles_home(data, work.with_name("trained"))
    for method in "full", "paper":
        training = (folder / "train.jsonl", "--dev", folder / "dev.jsonl", "--method", method)
        baikelink.run("train", "articles", *training)
        figures[method] = _evaluate(baikelink, tests["articles"])
    home, train = Home(Settings(baikelink.home)), read_pairs(folder / "train.jsonl")
    figures["paper_without"] = articles_parts.paper_without(home, train, pairs)
    return figures | {"labse": _labse(folder)}


def _evaluate(baikelink: Baikelink, gold: Path) -> dict[str, Any]:
    return dict(json.loads(baikelink.run("evaluate", "articles", gold, "--json").output))


def _labse(folder: Path) -> dict[str, float]:
    entries = list(read_records(folder / "baike.jsonl.gz"))
    pairs = [pair for pair in read_records(folder / "test.jsonl") if pair["baike_ids"]]
    nearest = Labse([entry["title"] for entry in entries]).nearest([p["title"] for p in pairs])
    return ranking_metrics(
        [
            [entries[at]["id"] in pair["baike_ids"] for at in found]
            for pair, found in zip(pairs, nearest, strict=True)
        ]
    )
