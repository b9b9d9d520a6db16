"""Recognising a stream of records (JSON, Parquet or a table's rows) by the names of its fields."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from indexer.article import FIELDS, Article, Side
from indexer.dumps import baike_text, cirrus, duel, enterprise, wikiextractor
from indexer.dumps.crawls.loose import is_crawl, loose_entry, loose_fields
from indexer.dumps.dump import Dump, Row
from indexer.dumps.field_map import (
    DATABASE_KEY,
    FieldMap,
    likely_fields,
    look_up,
    mapped_article,
    suggest_field_map,
)
from indexer.dumps.json_rows import as_record
from indexer.dumps.popularity import popularity_of, tells_popularity
from indexer.messages import Message
from indexer.problems import InputError
from indexer.text import title_key

_SAMPLE_ROWS = 50
_PLAIN_SYNONYMS = {"summary": ("description", "abstract"), "body": ("content", "text")}


class _Shape(NamedTuple):
    """A Baike dump that differs from the article record only in its names."""

    name: str
    marks: set[str]
    field_map: FieldMap


_BAIKE_SHAPES = (
    _Shape("XLORE", {"title.h1"}, {"title": "title.h1", "sense": "title.h2"}),
    _Shape("563w", {"title", "sections"}, {"body": "sections"}),
    _Shape("archived pages", {"subtitle", "base_url"}, {"sense": "subtitle", "url": "base_url"}),
    _Shape(
        "Scrapy export",
        {"itemTitle"},
        {"title": "itemTitle", "summary": "itemSummary", "url": "itemUrls"},
    ),
)


def record_dump(
    file: str, rows: Iterator[Row], side: Side, asked: FieldMap, *, is_json: bool
) -> Dump:
    """The user's map, `asked`, overrides what the names suggest."""
    rows, records = _sample(rows)
    names = list(dict.fromkeys(name for record in records for name in _names(record)))

    def dump(shape: str, convert: Callable[[Any], list[Article]], only: Side | None) -> Dump:
        return Dump(shape, rows, partial(_converted, convert), only)

    if not records:
        return dump("records", _plain, None)
    if not asked:
        if {"subject", "data"} <= set(names):
            return dump("DuEL", duel.convert, "baike")
        if {"name", "identifier"} <= set(names) and {"article_body", "abstract"} & set(names):
            return dump("Wikimedia Enterprise", enterprise.convert, "wikipedia")
        if set(names) >= cirrus.MARKS:
            rows = cirrus.with_ids(rows)
            return dump("CirrusSearch", cirrus.convert, "wikipedia")
        if wikiextractor.is_json_output(records[0], side):
            return dump("WikiExtractor", wikiextractor.convert, "wikipedia")
    shape = next((each for each in _BAIKE_SHAPES if each.marks <= set(names)), None)
    shape = shape if side == "baike" else None
    own_map = shape.field_map if shape else {}
    field_map = {**_by_name(names), **own_map, **_resolved(file, asked, names)}
    is_crawled = side == "baike" and is_json and not (shape or asked or _is_our_own(records))
    loose = loose_fields(records, field_map) if is_crawled else {}
    convert: Callable[[Any], list[Article]]
    if loose and ("title" in field_map or is_crawl(records, field_map | loose)):
        convert = partial(loose_entry, field_map := field_map | loose)
    elif "title" not in field_map:
        raise _unknown_shape(Message("unknown_shape", file=file), names)
    elif is_json and all(field == source for field, source in field_map.items()):
        convert = _plain
    else:
        convert = partial(_crawled if side == "baike" else _mapped, field_map)
    counts = [name for name in names if side == "baike" and tells_popularity(name)]
    if counts:
        convert = partial(_with_popularity, convert, counts)
    name = "a crawler's JSON" if loose else "records"
    found = dump(shape.name, convert, side) if shape else dump(name, convert, None)
    return found._replace(notices=_unused_notices(field_map, counts, records))


def _is_our_own(records: list[dict[str, Any]]) -> bool:
    """Article records may carry other fields, which then mean nothing."""
    return all({"title", "summary"} <= record.keys() and "id" in record for record in records)


def _sample(rows: Iterator[Row]) -> tuple[Iterator[Row], list[dict[str, Any]]]:
    """The first records, and all the rows again. A break in the file waits for its turn."""
    first: list[Row] = []
    try:
        while len(first) < _SAMPLE_ROWS and (row := next(rows, None)):
            first.append(row)
    except InputError as error:
        rows = _raising(error)
    records = []
    for row in first:
        with suppress(InputError):
            records.append(as_record(row.content))
    return chain(first, rows), records


def _raising(error: InputError) -> Iterator[Row]:
    yield from ()
    raise error


def _names(record: dict[str, Any]) -> Iterator[str]:
    for name, value in record.items():
        yield name
        if isinstance(value, dict) and name != "infobox":
            yield from (f"{name}.{inner}" for inner in list(value)[:10])


def _by_name(names: list[str]) -> dict[str, str]:
    ranked = sorted(names, key=lambda name: name == DATABASE_KEY)
    by_key = {title_key(name): name for name in reversed(ranked)}
    choices = {field: (field, *_PLAIN_SYNONYMS.get(field, ())) for field in FIELDS}
    return {
        field: by_key[key]
        for field, keys in choices.items()
        for key in reversed(keys)
        if key in by_key
    }


def _resolved(file: str, asked: FieldMap, names: list[str]) -> dict[str, str]:
    """The user's map, with each source spelled as the file spells it."""
    by_key = {title_key(name): name for name in names}
    for source in asked.values():
        if title_key(source) not in by_key and source.partition(".")[0] not in names:
            raise _unknown_shape(Message("missing_field", file=file, source=source), names)
    return {field: by_key.get(title_key(source), source) for field, source in asked.items()}


def _unknown_shape(reason: str, names: list[str]) -> InputError:
    suggestion = suggest_field_map(names)
    quoted = suggestion if re.fullmatch(r"[\w=,.]+", suggestion) else f'"{suggestion}"'
    return InputError(
        "say_which_field", reason=reason, names=[name[:40] for name in names], map=quoted
    )


def _unused_notices(
    field_map: FieldMap, counts: list[str], records: list[dict[str, Any]]
) -> list[str]:
    sources = [*field_map.values(), *counts]
    used = {*sources, *(source.partition(".")[0] for source in sources)}
    filled = (name for record in records for name, value in record.items() if value)
    if not (unused := [name for name in dict.fromkeys(filled) if name not in used]):
        return []
    likely = {
        f: name for f, name in likely_fields(unused).items() if f not in ("title", *field_map)
    }
    example = ",".join(map("=".join, likely.items())) or f"FIELD={unused[0]}"
    return [Message("fields_unused", unused=unused, example=example)]


def _converted(convert: Callable[[Any], list[Article]], content: Any) -> list[Article]:
    return convert(as_record(content))


def _plain(record: dict[str, Any]) -> list[Article]:
    return [Article.from_record(record)]


def _mapped(field_map: FieldMap, record: dict[str, Any]) -> list[Article]:
    return [mapped_article(field_map, record)]


def _crawled(field_map: FieldMap, record: dict[str, Any]) -> list[Article]:
    return [baike_text.tidy(mapped_article(field_map, record))]


def _with_popularity(
    convert: Callable[[Any], list[Article]], counts: list[str], record: dict[str, Any]
) -> list[Article]:
    counted = popularity_of({name: look_up(record, name) for name in counts})
    return [replace(entry, popularity=entry.popularity or counted) for entry in convert(record)]
