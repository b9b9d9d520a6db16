"""Making a Baike entry from the predicates and values that a knowledge base holds for it."""

from collections.abc import Iterable, Mapping
from typing import Any

from indexer.article import Article
from indexer.dumps.baike_text import tidy

FIELD_OF_PREDICATE = {
    "摘要": "summary",
    "描述": "summary",
    "baiducard": "summary",
    "desc": "summary",
    "标签": "tags",
    "baidutag": "tags",
    "category_zh": "tags",
    "义项描述": "sense",
}


def entry_from_facts(known: Mapping[str, Any], facts: Iterable[tuple[str, str]]) -> Article:
    """Facts that fill no field of the record go to the infobox. None replaces another."""
    fields: dict[str, list[str]] = {"summary": [], "tags": [], "sense": []}
    infobox: dict[str, list[str]] = {}
    for predicate, value in facts:
        field = FIELD_OF_PREDICATE.get(predicate.lower())
        (fields[field] if field else infobox.setdefault(predicate, [])).append(value)
    record = {
        **known,
        "sense": known.get("sense") or next(iter(fields["sense"]), ""),
        "summary": "\n\n".join(dict.fromkeys(fields["summary"])),
        "tags": fields["tags"],
        "infobox": infobox,
    }
    return tidy(Article.from_record(record))
