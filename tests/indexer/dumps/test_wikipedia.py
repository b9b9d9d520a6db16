import re
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.article import Article
from indexer.dumps.wikitext import wiki_article
from indexer.problems import InputError
from tests.indexer.dumps.reading import json_lines, read

MARKUP = re.compile(r"\{\{|\}\}|\[\[|\]\]|''|</?[a-z]+[ >]|&[a-z]+;|thumb\||^==", re.MULTILINE)
PAGE = """{{Short description|Poet}}<!-- A note -->
{{Infobox writer
| image = Li.jpg
| birth_date = {{birth date|701|5|19}}
| works = {{plainlist|
* ''[[Quiet Night Thought]]''
* Bring in the Wine}}
}}
[[File:Li.jpg|thumb|A [[portrait]]]]
'''Li Bai''' ({{IPA|li}}; {{zh|c=李白}})<ref name=a>{{cite|x}}</ref> was a [[poet]]<ref name=a/>
== Life ==
He walked {{convert|5|km|mi}} to [[Chang'an#Tang|the capital]]&nbsp;[https://example.org daily].
{| class="wikitable"
| 1 || 2
|}
== References ==
=== Books ===
* A book
[[Category:Poets|Li]] [[de:Li Bai]]
"""


def export(*pages):
    body = "".join(
        f"<page>\n<title>{title}</title><ns>{namespace}</ns><id>{number}</id>\n"
        f"<revision><id>99</id><text>{escape(text)}</text></revision></page>\n"
        for number, (title, namespace, text) in enumerate(pages, 1)
    )
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">\n{body}</mediawiki>'


def test_a_page_becomes_plain_text_with_its_links_and_infobox():
    assert read(export(("Li Bai", 0, PAGE)), "wikipedia")[0].to_record() == {
        "id": "1",
        "title": "Li Bai",
        "summary": "Li Bai (李白) was a poet",
        "body": "Life\n\nHe walked 5 km to the capital daily.",
        "infobox": {"birth date": "19 May 701", "works": "Quiet Night Thought, Bring in the Wine"},
        "links": ["Quiet Night Thought", "Poet", "Chang'an"],
        "tags": ["Poets"],
    }


def test_redirects_disambiguation_pages_and_other_namespaces():
    pages = export(
        ("Li Po", 0, "#redirect [[li_Bai#Names]] {{R to section}}"),
        ("Talk:Li", 1, "Hello"),
        ("Li", 0, "'''Li''' may refer to:\n* [[Li (unit)]]\n* [[Li: A Life]]\n{{Hndis|Li}}"),
    )
    redirect, senses = read(pages, "wikipedia")
    assert redirect == Article("Li Po", "1", redirect="Li Bai#Names")
    assert senses.disambiguation
    assert senses.links == ["Li (unit)", "Li: A Life"]


def test_a_redirect_is_also_known_by_its_element():
    page = export(("Li Po", 0, "#WEITERLEITUNG")).replace(
        "<revision>", '<redirect title="Li Bai"/><revision>'
    )
    assert read(page, "wikipedia") == [Article("Li Po", "1", redirect="Li Bai")]


def test_a_truncated_export_says_so():
    with pytest.raises(InputError, match="cut short"):
        read(export(("A", 0, "A letter."))[:-30], "wikipedia")


PIECES = ["[[", "]]", "{{", "}}", "{", "[", "|", "''", "<ref>", "</ref>", "<b>", "\n", "zh", " a"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20))
def test_broken_wikitext_leaves_no_markup(pieces):
    article = wiki_article("A", "1", "".join(pieces))
    assert not MARKUP.search(f"{article.summary}\n{article.body}")


def test_both_wikiextractor_outputs_give_the_same_articles():
    url = "https://en.wikipedia.org/wiki?curid=5"
    text = 'R&B\n\nIt is &lt;a href="pop%20music"&gt;pop&lt;/a&gt; (; 1948).\nSection::::Uses.\n'
    docs = (
        f'<doc id="5" url="{url}" title="R&amp;B">\n{text}</doc>\n'
        f'<doc id="6" url="{url}" title="RnB">\nRnB\n\n</doc>\n'
    )
    lines = json_lines(
        {"id": "5", "url": url, "title": "R&amp;B", "text": text},
        {"id": "6", "url": url, "title": "RnB", "text": ""},
    )
    fields = {"url": url, "summary": "It is pop (1948).", "body": "Uses.", "links": ["Pop music"]}
    assert read(docs, "wikipedia") == read(lines, "wikipedia") == [Article("R&B", "5", **fields)]
    with pytest.raises(InputError, match=r"line 7: .*cut short"):
        read(docs[:-7], "wikipedia")


def test_enterprise_pages_bring_their_redirects_and_only_english_is_taken():
    page = {
        "name": "Li Bai",
        "identifier": 7,
        "in_language": {"identifier": "en"},
        "article_body": {"wikitext": PAGE},
        "redirects": [{"name": "Li Po"}, {"name": "Draft:Li"}],
    }
    bad = []
    pages = json_lines(page, {**page, "in_language": {"identifier": "de"}})
    article, redirect = read(pages, "wikipedia", on_bad_row=bad.append)
    assert article == wiki_article("Li Bai", "7", PAGE)
    assert redirect == Article("Li Po", redirect="Li Bai")
    assert [row.line for row in bad] == [2]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "pages"),
    [
        ("enwiki-pages-articles.xml.bz2", 205),
        ("wikiextractor-doc", 37),
        ("wikiextractor-json", 35),
        ("enterprise.ndjson", 13),
    ],
)
def test_the_real_samples_leave_no_markup(shared, name, pages):
    articles = read(shared / "formats/wikipedia" / name, "wikipedia", on_bad_row=print)
    assert len(articles) == pages
    for article in articles:
        assert not MARKUP.search(
            "\n".join([article.summary, article.body, *article.infobox.values()])
        )
