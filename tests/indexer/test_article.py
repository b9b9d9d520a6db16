import pytest

from indexer.article import Article
from indexer.problems import InputError


def test_loose_values_become_the_records_types():
    record = {
        "id": 12.0,
        "title": 1984,
        "summary": None,
        "redirect": False,
        "aliases": "一九八四",
        "tags": ["小说", " 小说 ", "", None],
        "infobox": {"作者": ["奥威尔", "Orwell"], "年份": 1949, "译者": ""},
        "disambiguation": "false",
        "crawled": "yesterday",
    }
    assert Article.from_record(record).to_record() == {
        "id": "12",
        "title": "1984",
        "aliases": ["一九八四"],
        "tags": ["小说"],
        "infobox": {"作者": "奥威尔、Orwell", "年份": "1949"},
    }


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({}, "no title"),
        ({"title": " \u200b"}, "no title"),
        ({"title": "长" * 501}, "longer than"),
        ({"title": ["a"]}, "`title` must be text"),
        ({"title": "a", "links": [{"to": "b"}]}, "`links` must be text"),
        ({"title": "a", "infobox": "b"}, "`infobox` must be an object"),
    ],
)
def test_an_unusable_record_names_the_cause(record, message):
    with pytest.raises(InputError, match=message):
        Article.from_record(record)


def test_the_body_stands_in_for_a_missing_summary():
    assert Article("a", body="Text").lead == "Text"
    assert Article("a", summary="Lead", body="Text").lead == "Lead"


def test_only_a_web_address_is_linked_to():
    assert Article("AC/DC", url="javascript:x").address("baike").endswith("/item/AC%2FDC")
    assert Article("New York").address("wikipedia") == "https://en.wikipedia.org/wiki/New_York"
    assert Article("a", url="https://example.org/a").address("baike") == "https://example.org/a"
