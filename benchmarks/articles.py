"""How well titles are linked: the shipped and the trained ranker, a crowded index, baselines."""

import json
from pathlib import Path
from typing import Any

from baikelink.home import starter
from benchmarks.articles_ablations import ablations
from benchmarks.driver import Baikelink
from benchmarks.homes import copied, read_records, write_records
from benchmarks.labse import Labse
from clal.training.metrics import ranking_metrics


def run(data: Path, work: Path) -> dict[str, Any]:
    folder, baikelink = data / "articles", Baikelink(work / "home")
    test = folder / "test.jsonl"
    figures = {"starter": _starter(work)}

    baikelink.run("import", "baike", folder / "baike.jsonl.gz")
    baikelink.run("import", "wikipedia", folder / "wikipedia.jsonl.gz")
    baikelink.run("build")
    figures["shipped"] = _evaluate(baikelink, test)

    baikelink.run("import", "langlinks", folder / "langlinks.tsv.gz")
    baikelink.run("import", "links", folder / "train.jsonl")
    baikelink.run("build")
    baikelink.run("train", "articles", folder / "train.jsonl", "--dev", folder / "dev.jsonl")
    figures["trained"] = _evaluate(baikelink, test)

    crowded = copied(baikelink, work / "crowded")
    crowded.run("import", "baike", folder / "baike-titles.jsonl.gz")
    crowded.run("build")
    figures["crowded"] = _evaluate(crowded, test)

    # `work` is deleted afterwards; the plot goes beside the figures.
    figures |= ablations(baikelink.home, folder, plot=work.parents[1] / "calibration.png")
    return figures | {"labse": _labse(folder)}


def _evaluate(baikelink: Baikelink, gold: Path) -> dict[str, Any]:
    return dict(json.loads(baikelink.run("evaluate", "articles", gold, "--json").output))


def _starter(work: Path) -> dict[str, Any]:
    unknown = (pair for pair in starter.records("pairs") if not pair["known"])
    return _evaluate(Baikelink(work / "starter"), write_records(work / "starter.jsonl", unknown))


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
