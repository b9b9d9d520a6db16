"""Likeness is not identity, on a narrow collection with no English side."""

import pytest

from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from clal.indexes.profile import describe_entries
from indexer.article import Article

ENTRIES = {
    "托马斯·哈特利": "托马斯·哈特利（Thomas Hartley），1961年出生于伦敦，英国男演员。",
    "猎鹰手枪": "猎鹰手枪是一种半自动手枪，曾由PDQ公司生产，口径9毫米。",
    "阿波罗12号": "阿波罗12号（Apollo 12）是阿波罗计划中的第六次载人任务。",
    "中央处理器": "中央处理器（Central Processing Unit，简称CPU）是计算机的运算和控制核心。",
    "贫血": "贫血（anemia）是指人体外周血红细胞容量减少的一种常见的临床症状。",
    "维生素": "维生素（vitamin）是人和动物必须从食物中获得的一类微量有机物质。",
    "金智秀": "金智秀，1972年出生于首尔，韩国女演员。",
    "陈国强": "陈国强，1958年出生于香港，中国香港男演员。",
    "山本耕一": "山本耕一，1935年出生于东京，日本男演员。",
    "阿尔伯特·爱因斯坦": "阿尔伯特·爱因斯坦（Albert Einstein），1879年生，物理学家。",
}


@pytest.fixture(scope="module")
def narrow(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("narrow")
    rows = [f"{title}\t{summary}" for title, summary in ENTRIES.items()]
    (folder / "entries.tsv").write_text("\n".join(["title\tsummary", *rows]), "utf-8")
    run(folder / "home", "import", "baike", folder / "entries.tsv")
    run(folder / "home", "build")
    return Home(Settings(folder / "home")).linkers().articles


def candidate(result, title):
    return next(each for each in result["candidates"] if each["title"] == title)


@pytest.mark.parametrize(
    ("title", "likeness", "against"),
    [
        ("Thomas Hardy", "托马斯·哈特利", "other_name"),
        ("Apollo 14", "阿波罗12号", "other_number"),
        ("PDQ", "猎鹰手枪", "only_quoted"),
        ("Thomas Hartley (album)", "托马斯·哈特利", "other_kind"),
    ],
)
def test_a_near_miss_is_not_matched_and_says_why(narrow, title, likeness, against):
    result = narrow.link(title)
    assert result["status"] != "matched"
    assert against in candidate(result, likeness)["against"]


@pytest.mark.parametrize(
    ("title", "entry"),
    [
        ("Thomas Hartley", "托马斯·哈特利"),
        ("Apollo 12", "阿波罗12号"),
        ("CPU", "中央处理器"),
        ("central processing units", "中央处理器"),
        ("anaemia", "贫血"),
        ("vitamins", "维生素"),
    ],
)
def test_the_thing_itself_is_matched_however_it_is_typed(narrow, title, entry):
    result = narrow.link(title)
    assert (result["status"], result["translation"]) == ("matched", entry)


def test_spellings_of_one_term_get_one_answer(narrow):
    assert narrow.link("anaemia")["candidates"] == narrow.link("Anemia")["candidates"]


@pytest.mark.parametrize(
    ("title", "entry"),
    [("Kim Ji-soo", "金智秀"), ("Chan Kwok-keung", "陈国强"), ("Koichi Yamamoto", "山本耕一")],
)
def test_korean_cantonese_and_japanese_readings_find_their_entry(narrow, title, entry):
    assert narrow.link(title)["candidates"][0]["title"] == entry


@pytest.mark.parametrize("typed", ["爱因斯坦", "爱因", "阿尔伯特·爱因斯担"])
def test_a_part_of_a_chinese_name_or_a_slip_suggests_the_entry(narrow, typed):
    assert narrow.link(typed)["suggestions"] == ["阿尔伯特·爱因斯坦"]


def test_a_doubtful_guess_is_no_translation(narrow):
    result = narrow.link("Thomas Hardwicke")
    assert (result["translation"], result["translation_source"]) == ("", None)


def test_a_language_link_to_something_else_counts_against(narrow):
    links = narrow.forward.store.langlinks
    assert narrow.link("Kim Ji Soo")["status"] == "matched"
    links.add([("Kim Ji Soo", "某位同名的别人")])
    result = narrow.link("Kim Ji Soo")
    assert result["status"] != "matched"
    assert "linked_elsewhere" in candidate(result, "金智秀")["against"]


def test_two_crawls_of_a_page_are_no_rivals_but_namesakes_are():
    summaries = {
        1: "《远山》（Far Hills）是1998年上映的剧情片，由王某执导。",
        2: "《远山》（Far Hills）是1998年上映的一部剧情片，由王某执导。",
        3: "《远山》（Far Hills）是2015年上映的剧情片，由李某执导。",
    }
    articles = {row: Article("远山", summary=text) for row, text in summaries.items()}
    first, twin, remake = describe_entries(articles)
    assert twin.repeats(first)
    assert not remake.repeats(first)


def test_the_dictionarys_usual_word_is_shown(narrow):
    result = narrow.link("inflation")
    assert (result["translation"], result["translation_source"]) == ("通货膨胀", "dictionary")
