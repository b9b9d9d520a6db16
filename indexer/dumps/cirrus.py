"""CirrusSearch dumps: a page a line, each after an `index` line, with its text already plain."""

from typing import Any

from indexer.article import Article
from indexer.dumps.wiki_pages import check_wiki, lists_senses, with_redirects
from indexer.dumps.wiki_titles import is_article_title, page_title
from indexer.dumps.wikitext import wiki_article
from indexer.errors import InputError

MARKS = {"namespace", "title", "text"}


def convert(record: dict[str, Any]) -> list[Article]:
    """Here `redirect` lists the pages that lead to this one."""
    if record.keys() == {"index"}:
        return []
    check_wiki(str(record.get("wiki") or ""), str(record.get("language") or ""))
    if str(record.get("namespace")) != "0":
        return []
    try:
        pointing = record.get("redirect") or []
        names = [str(page["title"]) for page in pointing if page.get("namespace", 0) == 0]
        templates = [name.partition(":")[2] or name for name in record.get("template") or []]
        links = [page_title(link) for link in record.get("outgoing_link") or []]
    except (AttributeError, KeyError, TypeError) as error:
        raise InputError("this is not a CirrusSearch page") from error
    lead, text = str(record.get("opening_text") or ""), str(record.get("text") or "")
    fields = {
        "id": record.get("page_id"),
        "title": record.get("title"),
        "summary": lead,
        "body": text.removeprefix(lead),
        "tags": record.get("category"),
        "links": list(filter(is_article_title, links)),
    }
    article = Article.from_record(fields)
    # Only the wikitext has the infobox and the Chinese names.
    if source := str(record.get("source_text") or ""):
        article = wiki_article(article.title, article.id, source)
    else:
        article.disambiguation = any(map(lists_senses, templates))
    return with_redirects(article, names)
