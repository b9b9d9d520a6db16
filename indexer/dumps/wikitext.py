"""Turning a page's wikitext into an article: lead, body, links, infobox and categories."""

import html
import re

from indexer.article import Article
from indexer.dumps.wiki_lines import CHINESE_NAME, END, HEADING, NOTED_NAMES, plain_lines
from indexer.dumps.wiki_titles import page_title

_REDIRECT = re.compile(r"\s*#REDIRECT\s*:?\s*\[\[:?([^\]|]+)", re.IGNORECASE)
# Footnotes are half of a page's markup; cutting them first halves the parser's time.
_UNSEEN = re.compile(r"<!--.*?-->|<ref\b[^<>]*/>|<ref\b[^<>]*>.*?</ref\s*>", re.DOTALL | re.I)
_FIRST_SENTENCE = re.compile(r".*?(?:\b(?:is|was|are|were)\b.*?\.(?=\s|$)|$)", re.DOTALL)


def wiki_article(title: str, page_id: str, wikitext: str) -> Article:
    if redirect := _REDIRECT.match(wikitext):
        page, mark, section = html.unescape(redirect[1]).partition("#")
        target = page_title(page) + mark + section.strip()
        return Article.from_record({"title": title, "id": page_id, "redirect": target})
    # Its parser is not installed on a Python for which it has no wheels.
    from indexer.dumps.wiki_reader import PageReader

    reader = PageReader()
    text = reader.read(title, _UNSEEN.sub("", wikitext))
    # A note further on gives the name of someone or something else.
    opening = _FIRST_SENTENCE.findall(text.partition(HEADING)[0])[0]
    names = CHINESE_NAME.findall(" ".join([*NOTED_NAMES.findall(opening), *reader.own_names]))
    text = NOTED_NAMES.sub("", text)
    lead, *sections = map(plain_lines, text.partition(END)[0].split(HEADING))
    record = {
        "title": title,
        "id": page_id,
        "summary": "\n\n".join(lead),
        "body": "\n\n".join(line for lines in sections if len(lines) > 1 for line in lines),
        "aliases": names,
        "infobox": reader.infobox,
        "tags": reader.categories,
        "links": reader.links,
        "disambiguation": reader.disambiguation or title.endswith("(disambiguation)"),
    }
    return Article.from_record(record)
