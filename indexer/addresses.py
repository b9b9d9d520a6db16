"""Reading the Wikipedia and Baike URLs that people paste, and that crawlers store."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

_SCHEME = r"(?:(?:https?:)?//)?"
_WIKIPEDIA = re.compile(
    rf"{_SCHEME}(?P<hosts>(?:[\w-]+\.)*)wikipedia\.org(?=[/?])"
    r"(?:/(?:wiki|zh(?:-\w+)?)/(?P<path>[^?#]+)|[^?#]*)(?:\?(?P<query>[^#]*))?",
    re.IGNORECASE,
)
_BAIKE = re.compile(
    rf"(?:{_SCHEME}(?:m\.|www\.|wap\.?)?baike\.baidu\.(?:com|hk))?/"
    # A title may hold slashes: /item/C/S.
    r"(?:item/(?P<title>[^?#]+?)(?:/(?P<lemma>\d+))?/?(?:[?#]|$)|(?P<old>(?:sub)?view/[\d/]+\.htm))",
    re.IGNORECASE,
)


class WikipediaAddress(NamedTuple):
    """It has a title or, as `?curid=` gives, a page id. Some other pages have neither."""

    language: str
    title: str
    page_id: str

    @property
    def is_english(self) -> bool:
        return self.language in ("en", "simple")


class BaikeAddress(NamedTuple):
    """`/item/title/lemma` has the first two fields; an old `/view/N.htm` only the last."""

    title: str
    lemma_id: str
    old_path: str


def is_web_address(text: str) -> bool:
    return text.lstrip().lower().startswith(("http://", "https://"))


def parse_wikipedia_address(text: str) -> WikipediaAddress | None:
    if not (match := _WIKIPEDIA.match(text.strip())):
        return None
    hosts = (host for host in match["hosts"].lower().split(".") if host not in ("", "www", "m"))
    query = dict(parse_qsl(match["query"] or ""))
    title = unquote(match["path"]) if match["path"] else query.get("title", "")
    return WikipediaAddress(next(hosts, "en"), title, query.get("curid", ""))


def parse_baike_address(text: str) -> BaikeAddress | None:
    """The parts of a Baike URL, with or without its scheme and host, or None for other text."""
    if match := _BAIKE.match(text.strip()):
        return BaikeAddress(unquote(match["title"] or ""), match["lemma"] or "", match["old"] or "")
    return None


def whole_baike_address(url: str) -> str:
    """A link as a crawler found it in a page, with its scheme and host."""
    if url.startswith("/") and not url.startswith("//"):
        return "https://baike.baidu.com" + url
    return url if is_web_address(url) else "https://" + url.removeprefix("//")
