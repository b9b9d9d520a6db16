"""WikiExtractor's two outputs: `<doc>` blocks, and JSON Lines with a `text` field."""

import html
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from indexer.article import Article, Side
from indexer.dumps.dump import Dump, Row
from indexer.dumps.wiki_lines import plain_lines
from indexer.dumps.wiki_titles import is_article_title, page_title
from indexer.files import BadRow, InputFile, OnBadRow
from indexer.messages import Message

# Old versions do not escape quotes in a title, so this is not XML.
_OPENING = re.compile(r'<doc id="(?P<id>[^"]*)".*? url="(?P<url>[^"]*)" title="(?P<title>.*)">')
_LINK = re.compile(r'<a href="([^"]*)">')
_LINE_MARK = re.compile(r"^(Section|BULLET)::::-? ?", re.MULTILINE)
_LISTS_SENSES = re.compile(r"\b(may|can)( also)? refer to\b")
_CUT_SHORT = Message("doc_not_closed")


def is_doc_output(file: InputFile) -> bool:
    return file.text_head.lstrip().startswith("<doc ")


def is_json_output(record: dict[str, Any], side: Side) -> bool:
    """On the Baike side, a plain `text` field alone proves nothing."""
    if not {"title", "text"} <= record.keys() <= {"id", "revid", "url", "title", "text"}:
        return False
    return side == "wikipedia" or "curid=" in str(record.get("url"))


def doc_dump(file: InputFile, on_bad_row: OnBadRow) -> Dump:
    return Dump("WikiExtractor", _docs(file, on_bad_row), convert, "wikipedia")


def convert(record: dict[str, Any]) -> list[Article]:
    """A blank page is a redirect whose target is lost, and no article."""
    article = Article.from_record({**record, "body": record.get("text")})
    article.title = html.unescape(article.title)
    # Some versions escape the text twice.
    text = html.unescape(html.unescape(article.body))
    lines = plain_lines(_LINE_MARK.sub("", text))
    if lines[:1] == [article.title]:
        del lines[0]
    if not lines or not is_article_title(article.title):
        return []
    targets = filter(is_article_title, map(unquote, _LINK.findall(text)))
    article.links = list(dict.fromkeys(page_title(link) for link in targets if "//" not in link))
    article.summary, article.body = lines[0], "\n\n".join(lines[1:])
    lists_senses = lines[0].endswith(":") and bool(_LISTS_SENSES.search(lines[0]))
    article.disambiguation = lists_senses or article.title.endswith("(disambiguation)")
    return [article]


def _docs(file: InputFile, on_bad_row: OnBadRow) -> Iterator[Row]:
    start = 0
    fields: dict[str, str] = {}
    lines: list[str] = []
    for number, line in file.lines(on_bad_row):
        if opening := _OPENING.match(line):
            if start:
                on_bad_row(BadRow(file.name, start, _CUT_SHORT))
            start, fields, lines = number, opening.groupdict(), []
        elif start and line.startswith("</doc>"):
            yield Row(file.name, start, {**fields, "text": "".join(lines)})
            start = 0
        elif start:
            lines.append(line)
        elif line.startswith("<doc "):
            on_bad_row(BadRow(file.name, number, Message("doc_incomplete")))
    if start:
        on_bad_row(BadRow(file.name, start, _CUT_SHORT))
