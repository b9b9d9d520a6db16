"""How well the entity vectors align DBP15K's two link graphs."""

import json
from pathlib import Path
from typing import Any

from benchmarks.driver import Baikelink

_BUILD_OPTIONS = {
    "default": [],
    "without_self_training": ["--rounds", "0"],
    "skipgram": ["--method", "skipgram"],
}


def run(data: Path, work: Path) -> dict[str, Any]:
    folder, baikelink = data / "dbp15k", Baikelink(work / "home")
    baikelink.run("import", "baike", folder / "chinese.jsonl.gz")
    baikelink.run("import", "wikipedia", folder / "english.jsonl.gz")
    baikelink.run("import", "links", folder / "train.jsonl")
    figures = {}
    for name, options in _BUILD_OPTIONS.items():
        build = baikelink.run("build", *options)
        scores = baikelink.run("evaluate", "embeddings", folder / "test.jsonl", "--json")
        figures[name] = {**json.loads(scores.output), "build": build.figures()}
    return figures
