"""A crawler's own records, whose fields are told by their names and by what they hold."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from indexer.addresses import parse_baike_address
from indexer.article import Article, baike_address
from indexer.dumps.baike_text import tidy
from indexer.dumps.crawls.html import links_in, text_of, without_furniture
from indexer.dumps.field_map import FieldMap, mapped_article
from indexer.text import fold, has_chinese

Record = Mapping[str, Any]

# By `field_key`, the surest first.
SYNONYMS = {
    "title": (
        *("title", "lemmatitle", "lemmaname", "name", "chname", "cnname", "entity", "entityname"),
        *("词条名", "词条名称", "词条", "标题", "名称", "中文名"),
    ),
    "sense": ("sense", "lemmadesc", "subtitle", "义项", "义项描述"),
    "summary": (
        *("summary", "lemmasummary", "abstract", "description", "introduction", "intro", "bio"),
        *("desc", "简介", "摘要", "描述", "概述"),
    ),
    "body": ("body", "content", "text", "paragraph", "paragraphs", "正文", "内容"),
    "aliases": ("aliases", "alias", "synonyms"),
    "tags": ("tags", "tag", "labels", "categories", "category", "标签", "词条标签"),
    "links": ("links", "linkedlinks", "innerlinks", "outlinks"),
}
_LEMMA_ID = "lemmaid"
_LONGEST_SENSE = 50
_SAME_OPENING = 20
_TAG = re.compile(r"<(?:div|p|span|a)\b")


def field_key(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(str(name)))


def loose_fields(records: Sequence[Record], given: FieldMap) -> dict[str, str]:
    """What the sample's other fields hold, beside those that are `given`."""
    names = [n for n in dict.fromkeys(n for r in records for n in r) if n not in given.values()]

    def holding(test: Callable[[object], bool]) -> Iterator[str]:
        filled = {name: [r[name] for r in records if r.get(name)] for name in names}
        return (n for n, values in filled.items() if 2 * sum(map(test, values)) > len(values))

    found = {"url": next(holding(_is_address), ""), "infobox": next(holding(_is_infobox), "")}
    by_key = {field_key(name): name for name in names if name not in found.values()}
    for field, keys in SYNONYMS.items():
        found[field] = next((by_key[key] for key in keys if key in by_key), "")
    # Baike's own word for a sense is `desc`.
    if field_key(found["summary"]) == "desc" and found["summary"] in holding(_is_sense):
        found["sense"], found["summary"] = found["sense"] or found["summary"], ""
    return {field: name for field, name in found.items() if name and field not in given}


def is_crawl(records: Sequence[Record], field_map: FieldMap) -> bool:
    """Any table has a `name`. In a crawl it has Baike's address, an infobox or a text about it."""
    if "title" not in field_map:
        return any(_name_in(_infobox(r.get(field_map.get("infobox", "")))[0]) for r in records)
    texts = [field_map[field] for field in ("summary", "body") if field in field_map]
    about = (str(r.get(field_map["title"])) in str(r.get(name)) for r in records for name in texts)
    return "url" in field_map or "infobox" in field_map or any(about)


def loose_entry(field_map: FieldMap, record: Record) -> list[Article]:
    fields = {field: record.get(name) for field, name in field_map.items()}
    facts, sections = _infobox(fields.get("infobox"))
    lead = next((facts.pop(name) for name in SYNONYMS["summary"] if name in facts), None)
    links: list[str] = []
    summary = _text(fields.get("summary") or lead, links)
    title = _text(fields.get("title"), []) or _name_in(facts)
    fields |= {
        "title": title,
        "summary": _uncut(summary, record, links),
        "body": _text([fields.get("body"), *sections], links),
        "infobox": facts,
    }
    if lemma := next((v for name, v in record.items() if field_key(name) == _LEMMA_ID), None):
        fields["url"] = f"{baike_address(title)}/{lemma}"
    # The id keeps its own name, which tells whether it is only a database's.
    sources = {field: field_map["id"] if field == "id" else field for field in fields}
    entry = mapped_article(sources, {sources[field]: value for field, value in fields.items()})
    entry.links += links
    return [tidy(entry)]


def _is_address(value: object) -> bool:
    return isinstance(value, str) and parse_baike_address(value) is not None


def _is_sense(value: object) -> bool:
    return isinstance(value, str) and len(value) <= _LONGEST_SENSE and "。" not in value


def _is_infobox(value: object) -> bool:
    names = list(_infobox(value)[0])
    return 2 * sum(map(has_chinese, names)) > len(names)


def _infobox(value: object) -> tuple[dict[str, Any], list[Any]]:
    """The facts, and the sections that some crawlers keep among them."""
    if not isinstance(value, dict):
        return {}, []
    pairs = list(value.items())
    # Scrapy's selectors give the names in one list and the values in another.
    if len(pairs) == 2 and all(isinstance(part, list) for _, part in pairs):
        (label, names), (_, values) = sorted(pairs, key=lambda pair: "val" in pair[0].lower())
        if not has_chinese(label) and len(names) == len(values):
            pairs = list(zip(map(str, names), values, strict=True))
    facts = {name: part for name, part in pairs if not _is_nested(part)}
    sections = [
        [name, text] for name, part in pairs if _is_nested(part) and (text := _text(part, []))
    ]
    return facts, sections


def _is_nested(value: object) -> bool:
    items = value if isinstance(value, list) else [value]
    return any(isinstance(item, dict | list) for item in items)


def _name_in(facts: Record) -> str:
    return next((_text(value, []) for name, value in facts.items() if name[:3] == "中文名"), "")


def _text(value: object, links: list[str]) -> str:
    """The prose in lists and objects, without their pictures. Adds the links that it meets."""
    if isinstance(value, dict):
        prose = [part for name, part in value.items() if field_key(name) in SYNONYMS["body"]]
        sections = [[name, part] for name, part in value.items() if has_chinese(name)]
        value = [value.get("title"), *prose] if prose else sections
    if isinstance(value, list):
        return "\n\n".join(filter(None, (_text(part, links) for part in value)))
    if isinstance(value, str) and _TAG.search(value) and (body := without_furniture(value).body):
        links += links_in(body)
        return text_of(body)
    return "" if value is None else str(value).strip()


def _uncut(summary: str, record: Record, links: list[str]) -> str:
    """A page's meta description is cut short, and another field may have all of it."""
    if not summary.endswith(("...", "…")):
        return summary
    for value in record.values():
        text = _text(value, found := list[str]())
        if len(text) > len(summary) and text.startswith(summary[:_SAME_OPENING]):
            links += found
            return text
    return summary
