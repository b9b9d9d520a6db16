"""Collections of any size, made from the article benchmark's entries and real Baike titles."""

import random
from collections.abc import Iterator
from itertools import chain, count, cycle
from pathlib import Path
from typing import Any

from benchmarks.homes import read_records
from indexer.article import baike_address

_TEXTS = {"summary", "body"}


def endless_entries(data: Path) -> Iterator[dict[str, Any]]:
    """The real entries, then the same texts again and again, each under a new title."""
    real = list(read_records(data / "articles" / "baike.jsonl.gz"))
    yield from real
    titles = _new_titles(data, taken={entry["title"] for entry in real})
    for number, entry, title in zip(count(), cycle(real), titles):
        old = entry["title"]
        made = entry | {"id": f"made{number}", "title": title, "url": baike_address(title)}
        made |= {name: entry[name].replace(old, title, 1) for name in entry.keys() & _TEXTS}
        yield made | {"aliases": [alias + title[-2:] for alias in entry.get("aliases", [])]}


def _new_titles(data: Path, taken: set[str]) -> Iterator[str]:
    """Real titles while they last, then the first half of one with the second half of another."""
    real = [row["title"] for row in read_records(data / "articles" / "baike-titles.jsonl.gz")]
    chance = random.Random(0)
    chance.shuffle(real)
    pairs = (chance.choices(real, k=2) for _ in count())
    spliced = (left[: len(left) // 2 + 1] + right[len(right) // 2 :] for left, right in pairs)
    for title in chain(real, spliced):
        if title not in taken:
            taken.add(title)
            yield title
