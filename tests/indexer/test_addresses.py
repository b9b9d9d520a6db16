import pytest

from indexer.addresses import parse_baike_address, wikipedia_title


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("https://en.wikipedia.org/wiki/AC/DC#History", "AC/DC"),
        (" en.m.wikipedia.org/wiki/C%2B%2B?oldid=1", "C++"),
        ("https://en.wikipedia.org/w/index.php?title=New+York&action=edit", "New York"),
        ("https://example.org/wiki/Paris", None),
        ("Wikipedia", None),
    ],
)
def test_wikipedia_titles(text, title):
    assert wikipedia_title(text) == title


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("https://baike.baidu.com/item/%E8%8B%B9%E6%9E%9C/5670?fr=aladdin", ("苹果", "5670", "")),
        ("baike.baidu.com/item/1984", ("1984", "", "")),
        ("http://baike.baidu.com/view/1331.htm", ("", "", "view/1331.htm")),
        ("https://example.org/item/苹果/5670", None),
    ],
)
def test_baike_addresses(text, parts):
    assert parse_baike_address(text) == parts
