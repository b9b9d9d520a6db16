"""Tidying what crawlers leave in Baike's text."""

import re
from urllib.parse import parse_qs, urlsplit

from indexer.addresses import parse_baike_address
from indexer.article import Article, amount
from indexer.dumps.page_text import unflatten

_CITATION = re.compile(r"(?<![A-Za-z_])[ \n]*\[\d{1,3}(?:-\d{1,3})?\](?:\xa0\n?)?")
_LINK = re.compile(r"<a\b[^<>]*>([^<>]*)</a>|\[\[([^\[\]|]*)(?:\|[^\[\]]*)?\]\]")
_BRACKETED = re.compile(r"[（(](.*)[)）]")


def tidy(entry: Article) -> Article:
    """Drops citation marks, and moves marked-up links from the text to `links`."""
    if not entry.summary:
        unflatten(entry)
    links = list(entry.links)

    def anchor(link: re.Match[str]) -> str:
        links.append(text := link[1] or link[2] or "")
        return text

    def plain(text: str) -> str:
        if "[" not in text and "<" not in text:
            return text
        return _CITATION.sub("", _LINK.sub(anchor, text)).strip()

    entry.summary, entry.body = plain(entry.summary), plain(entry.body)
    # Baike pads short names to one width, as in `外 观`.
    entry.infobox = {_unpadded(name): plain(value) for name, value in entry.infobox.items()}
    # Crawlers and triples put the page's own statistics among its facts.
    entry.popularity = entry.popularity or amount("popularity", entry.infobox.get("浏览次数"))
    entry.links = list(dict.fromkeys(filter(None, map(_linked_title, dict.fromkeys(links)))))
    if sense := _BRACKETED.fullmatch(entry.sense):
        entry.sense = sense[1]
    names = [*entry.aliases, *_redirected_from(entry.url)]
    entry.aliases = [name for name in dict.fromkeys(names) if name != entry.title]
    return entry


def _unpadded(name: str) -> str:
    return name if name.isascii() else "".join(name.split())


def _linked_title(link: str) -> str:
    address = parse_baike_address(link)
    title = address.title if address else link
    # Every page links to Baike's own help.
    return "" if title.startswith("百度百科：") else title


def _redirected_from(url: str) -> list[str]:
    if "fromtitle=" not in url or not parse_baike_address(url):
        return []
    return parse_qs(urlsplit(url).query).get("fromtitle", [])
