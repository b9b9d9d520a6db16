"""The terms of entries and queries, so that every engine indexes and searches the same ones."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import orjson

from indexer import progress
from indexer.article import Article
from indexer.parallel import batched, parallel_map
from indexer.store.collection import Collection
from indexer.text import bigrams, words

# `names` is the title and the aliases together. A field that most entries lacked would be
# scored differently by the two engines, which disagree on whether to count those entries.
WEIGHTS = {"title": 2.0, "names": 1.5, "text": 1.0}

_NO_TERMS = "-"
_MOST_ALIASES = 30
_LEAD_CHARACTERS = 300
_INFOBOX_CHARACTERS = 200
_QUERY_CHARACTERS = 200
_MOST_QUERY_TERMS = 24
_ROWS_PER_JOB = 2000


class Document(NamedTuple):
    row: int
    json: bytes


def documents(entries: Collection, rows: Sequence[int]) -> Iterator[list[Document]]:
    """These entries with their fields as space-separated terms, made on every core."""
    jobs = batched(rows, _ROWS_PER_JOB)
    with progress.task("indexing_text", len(rows)) as advance:
        for batch in parallel_map(partial(_documents, entries), jobs):
            yield batch
            advance(len(batch))


def query_terms(text: str) -> dict[str, list[str]]:
    """The distinct terms to look for in each field."""
    text = text[:_QUERY_CHARACTERS]
    single = list(dict.fromkeys(words(text)))[:_MOST_QUERY_TERMS]
    paired = list(dict.fromkeys(single + bigrams(text)[:_MOST_QUERY_TERMS]))
    return {"title": paired, "names": paired, "text": single}


def _documents(entries: Collection, rows: list[int]) -> list[Document]:
    return [
        Document(row, orjson.dumps({"row": row, **_fields(entry)}))
        for row, entry in entries.at(rows).items()
    ]


def _fields(entry: Article) -> dict[str, str]:
    title = _name_terms(entry.title)
    names = " ".join([title, *map(_name_terms, entry.aliases[:_MOST_ALIASES])])
    # Short values first: they are the names and dates, and the long ones are lists.
    facts = " ".join(sorted(entry.infobox.values(), key=len))[:_INFOBOX_CHARACTERS]
    text = " ".join(words(f"{entry.sense} {entry.lead[:_LEAD_CHARACTERS]} {facts}"))
    return {"title": title, "names": names, "text": text or _NO_TERMS}


def _name_terms(name: str) -> str:
    return " ".join(dict.fromkeys(words(name) + bigrams(name))) or _NO_TERMS
