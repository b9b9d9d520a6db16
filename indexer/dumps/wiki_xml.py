"""MediaWiki's XML export, as in `pages-articles.xml.bz2`."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from indexer.article import Article
from indexer.dumps.dump import Dump, Row
from indexer.dumps.wiki_pages import check_wiki
from indexer.dumps.wikitext import wiki_article
from indexer.files import InputFile, OnBadRow
from indexer.problems import InputError

_OPENING = re.compile(r"\s*(<\?xml[^>]*>\s*)?<mediawiki\b")
_ORIGIN = (re.compile(r"<dbname>\s*(\w+)"), re.compile(r"<mediawiki\b[^>]*xml:lang=.([\w-]+)"))
_SOME_TEXT = re.compile(r"<text\b[^>]*(?<!/)>\s*[^<\s]|<text\b[^>]*><!\[CDATA")


def is_wiki_xml(file: InputFile) -> bool:
    return bool(_OPENING.match(file.text_head))


def xml_dump(file: InputFile, on_bad_row: OnBadRow) -> Dump:
    head = file.text_head
    database, language = (found[1] if (found := mark.search(head)) else "" for mark in _ORIGIN)
    try:
        check_wiki(database, language)
    except InputError as error:
        raise InputError("cannot_import", file=file.name, cause=error.message) from error
    if "</page>" in head and not _SOME_TEXT.search(head):
        raise InputError("stub_dump", file=file.name)
    return Dump("MediaWiki XML", _pages(file, on_bad_row), _convert, "wikipedia")


def _pages(file: InputFile, on_bad_row: OnBadRow) -> Iterator[Row]:
    """Pages of the article namespace, each with the line where it starts."""
    parser: XMLPullParser[Element] = XMLPullParser(["start", "end"])
    root, start = None, 0
    try:
        for number, line in file.lines(on_bad_row):
            parser.feed(line)
            for event, element in parser.read_events():  # type: ignore[misc]
                assert isinstance(element, Element)
                root = element if root is None else root
                if element.tag.rpartition("}")[2] != "page":
                    continue
                if event == "start":
                    start = number
                    continue
                if element.findtext("{*}ns", "0") == "0":
                    yield Row(file.name, start, _fields(element))
                root.clear()
        parser.close()
    except ParseError as error:
        raise InputError("damaged_file", file=file.name, cause=error) from error


def _fields(page: Element) -> tuple[str, str, str]:
    texts = [text.text or "" for text in page.iterfind("{*}revision/{*}text")] or [""]
    # Only the text names a redirect's section, but it may say so in another language.
    redirect = page.find("{*}redirect")
    if redirect is not None and "#redirect" not in texts[-1].lower():
        texts.append(f"#REDIRECT [[{redirect.get('title')}]]")
    return page.findtext("{*}title", ""), page.findtext("{*}id", ""), texts[-1]


def _convert(fields: tuple[str, str, str]) -> list[Article]:
    return [wiki_article(*fields)] if fields[2].strip() else []
