import pytest

from indexer.addresses import parse_baike_address, parse_wikipedia_address


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("https://en.wikipedia.org/wiki/AC/DC#History", ("en", "AC/DC", "")),
        (" en.m.wikipedia.org/wiki/C%2B%2B?oldid=1", ("en", "C++", "")),
        ("https://en.wikipedia.org/w/index.php?title=New+York&action=edit", ("en", "New York", "")),
        ("https://en.wikipedia.org/?curid=736", ("en", "", "736")),
        ("https://en.wikipedia.org/wiki?curid=736", ("en", "", "736")),
        ("https://zh.m.wikipedia.org/zh-tw/北京", ("zh", "北京", "")),
        ("https://example.org/wiki/Paris", None),
        ("Wikipedia", None),
        ("Wikipedia.org", None),
    ],
)
def test_wikipedia_addresses(text, parts):
    assert parse_wikipedia_address(text) == parts


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("https://baike.baidu.com/item/%E8%8B%B9%E6%9E%9C/5670?fr=aladdin", ("苹果", "5670", "")),
        ("baike.baidu.com/item/1984", ("1984", "", "")),
        ("http://baike.baidu.com/view/1331.htm", ("", "", "view/1331.htm")),
        ("https://m.baike.baidu.com/item/C/S", ("C/S", "", "")),
        ("//wapbaike.baidu.com/item/AC/DC/42#top", ("AC/DC", "42", "")),
        ("/item/苹果/6011191/", ("苹果", "6011191", "")),
        ("https://example.org/item/苹果/5670", None),
    ],
)
def test_baike_addresses(text, parts):
    assert parse_baike_address(text) == parts
