"""The model-written sample that a home serves until articles are imported."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from indexer.article import Article
from indexer.store.baike import BaikeCollection

_DATA = Path(__file__).parent / "data"


def records(kind: str) -> Iterator[dict[str, Any]]:
    """The sample's `baike` entries, `wikipedia` articles or `pairs`."""
    for path in sorted(_DATA.glob(f"*.{kind}.jsonl")):
        yield from map(json.loads, path.read_bytes().splitlines())


def entry(identifier: str) -> Article | None:
    return _entries().get(identifier) if identifier.startswith("starter-") else None


@cache
def known_pairs() -> dict[str, list[str]]:
    return {pair["title"]: pair["baike_ids"] for pair in records("pairs") if pair["known"]}


def as_id(baike: BaikeCollection, reference: str) -> str:
    """The id of the one entry that a URL or a title names, or else the reference itself."""
    rows = baike.referred_to(reference) if not reference.isdigit() else []
    return baike.id_at(rows[0]) if len(rows) == 1 else reference


@cache
def _entries() -> dict[str, Article]:
    return {record["id"]: Article.from_record(record) for record in records("baike")}
