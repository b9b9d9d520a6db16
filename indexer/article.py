"""The article record that both encyclopedias share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.parse import quote

from indexer.errors import InputError
from indexer.limits import LIMITS
from indexer.text import clean_title

Side = Literal["baike", "wikipedia"]

_TEXT_FIELDS = ("id", "title", "sense", "url", "summary", "body", "type", "gender", "redirect")
_LIST_FIELDS = ("aliases", "tags", "links")
FIELDS = (*_TEXT_FIELDS, *_LIST_FIELDS, "infobox", "disambiguation")


@dataclass(slots=True)
class Article:
    """One Wikipedia article or one sense of a Baike entry."""

    title: str
    id: str = ""
    sense: str = ""
    url: str = ""
    summary: str = ""
    body: str = ""
    aliases: list[str] = field(default_factory=list)
    infobox: dict[str, str] = field(default_factory=dict)
    tags: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    type: str = ""
    gender: str = ""
    redirect: str = ""
    disambiguation: bool = False

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Article":
        """Checks a user's record. Unknown fields are dropped and null means absent."""
        given: dict[str, Any] = {name: _text(name, record.get(name)) for name in _TEXT_FIELDS}
        given |= {name: _texts(name, record.get(name)) for name in _LIST_FIELDS}
        given["title"] = clean_title(given["title"])
        if not given["title"]:
            raise InputError("the record has no title")
        if len(given["title"]) > LIMITS.title_characters:
            raise InputError(f"the title is longer than {LIMITS.title_characters} characters")
        infobox = record.get("infobox") or {}
        if not isinstance(infobox, Mapping):
            raise InputError("`infobox` must be an object of names and values")
        values = {str(name): "、".join(_texts(name, value)) for name, value in infobox.items()}
        given["infobox"] = {name: value for name, value in values.items() if value}
        flag = str(record.get("disambiguation")).lower()
        return cls(**given, disambiguation=flag in ("true", "1", "yes"))

    def to_record(self) -> dict[str, Any]:
        """The fields that hold something."""
        return {name: value for name in FIELDS if (value := getattr(self, name))}

    @property
    def lead(self) -> str:
        """The summary, or the start of the body where a dump has no summaries."""
        return self.summary or self.body[:600]

    def address(self, side: Side) -> str:
        """The original page. A stored URL is used only when it is a web address."""
        if self.url.lower().startswith(("http://", "https://")):
            return self.url
        return baike_address(self.title) if side == "baike" else wikipedia_address(self.title)


def baike_address(title: str) -> str:
    return "https://baike.baidu.com/item/" + quote(title, safe="")


def wikipedia_address(title: str) -> str:
    return "https://en.wikipedia.org/wiki/" + quote(title.replace(" ", "_"), safe="/:(),")


def _text(name: str, value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, str | int | float):
        return str(value).strip()
    raise InputError(f"`{name}` must be text, not {type(value).__name__}")


def _texts(name: str, value: object) -> list[str]:
    items = value if isinstance(value, list | tuple) else [value]
    return list(dict.fromkeys(text for item in items if (text := _text(name, item))))
