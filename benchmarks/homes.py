"""The inputs and homes that the speed benchmarks share."""

import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import orjson

from benchmarks.driver import Baikelink
from indexer.files import InputFile


def read_records(path: Path) -> Iterator[dict[str, Any]]:
    return (record for _, record in InputFile(path).json_lines())


def write_records(path: Path, records: Iterable[Any]) -> Path:
    with path.open("wb") as file:
        file.writelines(orjson.dumps(record) + b"\n" for record in records)
    return path


def read_titles(data: Path, split: str = "test") -> list[str]:
    return [pair["title"] for pair in read_records(data / "articles" / f"{split}.jsonl")]


def cluster_url() -> str:
    """The search server for the cluster's figures, or "" to leave them out."""
    return os.environ.get("BAIKELINK_TEST_SEARCH_URL", "")


def articles_home(data: Path, work: Path) -> Baikelink:
    """A built home of the article benchmark with the shipped weights, to change at will."""
    original = Baikelink(work.parent / "articles-home")
    if not original.home.exists():
        original.run("import", "baike", data / "articles" / "baike.jsonl.gz")
        original.run("import", "wikipedia", data / "articles" / "wikipedia.jsonl.gz")
        original.run("import", "langlinks", data / "articles" / "langlinks.tsv.gz")
        original.run("import", "links", data / "articles" / "train.jsonl")
        original.run("build")
    return copied(original, work / "home")


def copied(original: Baikelink, home: Path) -> Baikelink:
    shutil.rmtree(home, ignore_errors=True)
    shutil.copytree(original.home, home)
    return Baikelink(home, original.search_url)
