"""The model-written sample that an empty home serves."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from indexer.article import Article
from indexer.store import Store
from indexer.store.lists import KnownLink

_DATA = Path(__file__).parent / "data"
_FILLED = "starter filled"


def records(kind: str) -> Iterator[dict[str, Any]]:
    """The sample's `baike` entries, `wikipedia` articles or `pairs`."""
    for path in sorted(_DATA.glob(f"*.{kind}.jsonl")):
        yield from map(json.loads, path.read_bytes().splitlines())


def fill(store: Store) -> None:
    """Once only, so that the user's corrections to the sample stay."""
    if store.database.note(_FILLED):
        return
    store.baike.add(map(Article.from_record, records("baike")))
    store.wikipedia.add(map(Article.from_record, records("wikipedia")))
    store.links.add(KnownLink(p["title"], p["baike_ids"]) for p in records("pairs") if p["known"])
    store.database.set_note(_FILLED, 1)
