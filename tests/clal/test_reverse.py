import pytest

from clal.linker import Title
from indexer.article import Article


@pytest.mark.parametrize(
    ("typed", "english"),
    [
        ("范冰冰", "Fan Bingbing"),
        ("馮小剛", "Feng Xiaogang"),
        ("爱因斯坦", "Albert Einstein"),
        ("汞", "Mercury (element)"),
        ("https://baike.baidu.com/item/%E5%8C%97%E4%BA%AC", "Beijing"),
    ],
)
def test_a_chinese_title_alias_or_url_finds_its_english_article(linker, typed, english):
    result = linker.link(typed)
    assert (result["direction"], result["status"]) == ("zh-en", "matched")
    assert result["candidates"][0]["title"] == result["translation"] == english


def test_a_latin_baike_title_needs_the_direction(linker):
    assert linker.link("C++", direction="zh-en")["article"]["sense"] == "编程语言"


def test_each_offered_sense_leads_to_one_entry(fresh_home):
    fresh_home.store.baike.add([Article("泰坦尼克号", id="unnamed")])
    linker = fresh_home.linkers().articles
    result = linker.link("泰坦尼克号")
    assert result["status"] == "ambiguous"
    chosen = {linker.link(sense)["article"]["id"] for sense in result["senses"]}
    assert len(chosen) == len(result["senses"]) == 3


def test_an_unknown_name_has_no_match(linker):
    result = linker.link("不存在的东西")
    assert (result["status"], result["article"]) == ("no_match", None)
    assert linker.counterpart("no such id") is None


def test_the_users_translation_counts_from_chinese_too(linker):
    result = linker.link(Title("北京", "Shanghai"))
    assert "Shanghai" in [candidate["title"] for candidate in result["candidates"]]
    result = linker.link(Title("北京", "No such article"))
    assert "No such article" not in [candidate["title"] for candidate in result["candidates"]]
