"""A saved Baike page: the site of 2019, that of 2022, or the React one."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from indexer.addresses import parse_baike_address
from indexer.article import Article, amount, baike_address
from indexer.dumps.baike_text import tidy
from indexer.dumps.crawls.html import links_in, text_of, without_furniture
from indexer.files import InputFile
from indexer.problems import InputError

_OPENS_A_PAGE = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s|<!--.*?-->)*+<(?:!doctype html|html|head)", re.I
)
_ENDS_A_PAGE = re.compile("</(?:body|html)", re.I)
_STATE = re.compile(r"window\.PAGE_DATA\s*=\s*")
_TITLE = ".lemmaWgt-lemmaTitle-title h1, h1.J-lemma-title, h1[class^=lemmaTitle]"
_SENSE = (
    ".lemma-desc, [class^=lemmaDescText], .lemmaWgt-lemmaTitle-title h2, "
    ".polysemantList-wrapper .selected"
)
_SUMMARY = ".lemma-summary, .lemmaWgt-lemmaSummary, .J-summary"
_INFOBOX = ".basic-info, .J-basic-info"
_BODY = ".para, [class^=para_], .para-title > .title-text, [class^=paraTitle] > :is(h2, h3)"
_SENSE_LIST = ".lemmaWgt-subLemmaListTitle, [class^=disambiguation]"
_STATISTICS = ".lemma-statistics, [class^=lemmaStatistics]"
_VIEWS = re.compile(r"浏览次数：\s*([\d,.万亿]+)")


def is_page(file: InputFile) -> bool:
    return bool(_OPENS_A_PAGE.match(file.head))


def convert(file: InputFile) -> list[Article]:
    """Nothing for a page that is no entry, such as the home page or a list of senses."""
    with file.text(errors="replace") as stream:
        html = stream.read()
    page, state = without_furniture(html), _state(html)
    title = state.get("lemmaTitle") or text_of(page.css_first(_TITLE))
    summary, infobox = page.css_first(_SUMMARY), page.css_first(_INFOBOX)
    if not title or (page.css_first(_SENSE_LIST) and not summary):
        return []
    # The parser closes whatever is open, and half an entry would replace the stored one.
    if not _ENDS_A_PAGE.search(html):
        raise InputError("page_cut_short")
    parts = [node for node in (summary, infobox) if node]
    lead = "\n\n".join(
        filter(None, map(text_of, summary.css(_BODY) or [summary] if summary else []))
    )
    links, facts = [link for node in parts for link in links_in(node)], _facts(infobox)
    for node in parts:
        node.remove()
    body = page.css(_BODY)
    record = {
        "title": title,
        "sense": state.get("lemmaDesc") or text_of(page.css_first(_SENSE)),
        "url": _address(page, title, state),
        "summary": lead or (not body and state.get("description")),
        "body": "\n\n".join(filter(None, map(text_of, body))),
        "infobox": facts or dict(_card(state)),
        "links": links + [link for node in body for link in links_in(node)],
        "tags": [*map(text_of, page.css(".taglist")), *_found(state.get("extData"), "leafName")],
        "aliases": list(_found(state.get("extData"), "fromTitle")),
        "popularity": _views(page) or _by_order(page, state),
    }
    entry = tidy(Article.from_record(record))
    return [entry] if entry.lead or entry.infobox else []


def _state(html: str) -> dict[str, Any]:
    """What the React site draws its page from."""
    with suppress(ValueError, RecursionError):
        if found := _STATE.search(html):
            state = json.JSONDecoder().raw_decode(html, found.end())[0]
            return state if isinstance(state, dict) else {}
    return {}


def _address(page: LexborHTMLParser, title: str, state: dict[str, Any]) -> str:
    """Other `data-lemmaid` attributes belong to the entries that the page links to."""
    marks = page.css("#J-vars, [data-newlemmaid], .lemmaWgt-promotion-rightPreciseAd")
    ids = [mark.attrs.get("data-newlemmaid") or mark.attrs.get("data-lemmaid") for mark in marks]
    canonical = page.css_first("link[rel=canonical]")
    address = parse_baike_address(canonical.attrs.get("href") or "") if canonical else None
    given = map(str, (state.get("lemmaId"), address and address.lemma_id, *ids))
    return baike_address(str(title)) + next((f"/{each}" for each in given if each.isdigit()), "")


def _facts(infobox: LexborNode | None) -> dict[str, str]:
    """A long value is there twice, cut short and then whole."""
    names, values = (infobox.css(tag) if infobox else [] for tag in ("dt", "dd"))
    return {text_of(name): text_of(value, "、") for name, value in zip(names, values, strict=False)}


def _card(state: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Some React pages draw their infobox only in the browser."""
    card = state.get("card")
    for column in card.values() if isinstance(card, dict) else ():
        for fact in column if isinstance(column, list) else ():
            if isinstance(fact, dict) and isinstance(values := fact.get("data"), list):
                texts = ("".join(_found(value, "text")) for value in values)
                yield str(fact.get("title")), "、".join(filter(None, texts))


def _found(value: object, key: str) -> Iterator[str]:
    """The texts under this key, at any depth."""
    if isinstance(value, dict) and isinstance(text := value.get(key), str):
        yield text
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _found(inner, key)


def _views(page: LexborHTMLParser) -> float:
    found = _VIEWS.search(text_of(page.css_first(_STATISTICS)))
    return amount("popularity", found and found[1])


def _by_order(page: LexborHTMLParser, state: dict[str, Any]) -> float:
    """The count of views is filled in by a script, but the senses are listed best known first."""
    senses = page.css(".polysemantList-wrapper li")
    places = (place for place, sense in enumerate(senses, 1) if sense.css_first(".selected"))
    place = next(places, amount("rank", str(state.get("rank"))))
    return 1 / place if place > 0 else 0
