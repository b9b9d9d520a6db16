"""Filling the article record from fields with other names and looser values, as `--map` asks."""

import re
from ast import literal_eval
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import orjson

from indexer.article import FIELDS, LIST_FIELDS, Article
from indexer.problems import InputError
from indexer.tables.cells import Unusable
from indexer.text import title_key

FieldMap = Mapping[str, str]
DATABASE_KEY = "_id"

# Only ever suggested: a guess is not good enough to import by.
LIKELY_NAMES = {
    "title": ("title", "name", "lemma", "subject", "entity", "词条", "标题", "名称", "实体"),
    "sense": ("sense", "subtitle", "义项", "副标题"),
    "url": ("url", "网址", "链接"),
    "summary": ("summary", "abstract", "desc", "intro", "简介", "摘要", "描述", "概述"),
    "body": ("body", "content", "text", "正文", "内容"),
    "aliases": ("alias", "别名"),
    "tags": ("tag", "categor", "标签", "分类"),
    "id": ("id", "编号"),
}
_LIST_SEPARATOR = re.compile(r"[|;；、，\n]|,(?! )")
_NAMING_KEYS = ("title", "text", "name", "url", "href")


def parse_field_map(text: str) -> dict[str, str]:
    """Reads `title=词条名,summary=简介`."""
    field_map = {}
    for pair in filter(str.strip, re.split("[,，](?=[^,，]*[=＝]|$)", text)):
        field, _, source = (part.strip() for part in pair.replace("＝", "=").partition("="))
        if field.lower() not in FIELDS or not source:
            raise InputError("bad_field_map", part=pair.strip(), fields=FIELDS)
        field_map[field.lower()] = source
    return field_map


def suggest_field_map(names: list[str]) -> str:
    """The `--map` that these fields most likely need."""
    guesses = likely_fields(names)
    guesses.setdefault("title", next((n for n in names if n not in guesses.values()), "COLUMN"))
    return ",".join(f"{field}={guesses[field]}" for field in LIKELY_NAMES if field in guesses)


def likely_fields(names: Iterable[str]) -> dict[str, str]:
    unused = list(names)
    guesses = {}
    # The title's words are the vaguest (`lemma_id`, `subtitle`), so it chooses last.
    for field, words in sorted(LIKELY_NAMES.items(), key=lambda item: item[0] == "title"):
        if name := next((n for n in unused if any(w in title_key(n) for w in words)), None):
            guesses[field] = name
            unused.remove(name)
    return guesses


def mapped_article(field_map: FieldMap, record: Mapping[str, Any]) -> Article:
    fields: dict[str, Any] = {}
    for field, source in field_map.items():
        if (value := look_up(record, source)) is None:
            continue
        if isinstance(value, Unusable):
            raise InputError(value.reason)
        if field == "infobox":
            fields[field] = _as_infobox(decoded(value))
        elif field in LIST_FIELDS:
            fields[field] = _as_list(decoded(value))
        elif field == "id":
            fields[field] = re.sub(r"^(\d+)\.0$", r"\1", _as_text(value))
        else:
            fields[field] = _as_text(value)
    article = Article.from_record(fields)
    # A database's own key changes with each export; Baike's lemma id does not.
    if field_map.get("id") == DATABASE_KEY and article.lemma_id:
        article.id = ""
    return article


def look_up(record: Mapping[str, Any], source: str) -> Any:
    """A dot reaches into an object, as in `title.h1`."""
    if source in record:
        return record[source]
    outer, _, inner = source.partition(".")
    return look_up(record[outer], inner) if isinstance(record.get(outer), dict) else None


def decoded(value: Any) -> Any:
    """A table's cell may hold a list or an object, as JSON or as Python prints it."""
    if isinstance(value, str) and value.startswith(("[", "{")):
        with suppress(orjson.JSONDecodeError):
            return orjson.loads(value)
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return literal_eval(value) if value[1:2] in ("'", "{") else value
    return value


def _as_text(value: Any, separator: str = "\n\n") -> str:
    if isinstance(value, dict):
        # Parquet and JSON writers may put a section's title after its content.
        value = [value.get("title"), *(part for key, part in value.items() if key != "title")]
    if isinstance(value, list | tuple):
        return separator.join(filter(None, (_as_text(part, separator) for part in value)))
    return "" if value is None else str(value).replace("\x00", "").strip()


def _as_list(value: Any) -> list[str]:
    if not isinstance(value, list | dict):
        return _LIST_SEPARATOR.split(str(value))
    return [_as_text(_name_of(item) if isinstance(item, dict) else item) for item in value]


def _name_of(item: dict[str, Any]) -> Any:
    return next((item[key] for key in _NAMING_KEYS if item.get(key)), None)


def _as_infobox(value: Any) -> Any:
    """An object, or a list of name and value pairs. The record's own check refuses the rest."""
    if isinstance(value, list):
        rows = (list(row.values()) if isinstance(row, dict) else row for row in value)
        value = {str(row[0]): row[1:] for row in rows if isinstance(row, list | tuple) and row}
    if isinstance(value, dict):
        return {name: _as_text(part, "、") for name, part in value.items()}
    return value
