"""The model-written sample that a home serves until articles are imported."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from indexer.article import Article

_DATA = Path(__file__).parent / "data"


def records(kind: str) -> Iterator[dict[str, Any]]:
    """The sample's `baike` entries, `wikipedia` articles or `pairs`."""
    for path in sorted(_DATA.glob(f"*.{kind}.jsonl")):
        yield from map(json.loads, path.read_bytes().splitlines())


def entry(identifier: str) -> Article | None:
    return _entries().get(identifier) if identifier.startswith("starter-") else None


def size() -> int:
    return len(_entries())


def known_pairs() -> dict[str, list[str]]:
    return {pair["title"]: pair["baike_ids"] for pair in records("pairs") if pair["known"]}


def language_links() -> Iterator[tuple[str, str]]:
    """Its known pairs are no one's corrections, so they only advise the ranker."""
    return ((title, _entries()[ids[0]].title) for title, ids in known_pairs().items())


@cache
def _entries() -> dict[str, Article]:
    return {record["id"]: Article.from_record(record) for record in records("baike")}
