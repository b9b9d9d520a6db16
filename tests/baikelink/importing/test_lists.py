import gzip
import io

import pytest

from baikelink.importing.links import read_known_links
from indexer.files import InputFile
from indexer.tables import write_table
from tests.indexer.dumps.reading import json_lines

FRUIT_URL = "https://baike.baidu.com/item/%E8%8B%B9%E6%9E%9C/5670?fr=aladdin"
ENTRIES = json_lines(
    {"id": "5670", "title": "苹果", "sense": "水果"},
    {"id": "6011224", "title": "苹果", "sense": "电影"},
    {"id": "x1", "title": "范冰冰"},
    {"id": "x2", "title": "1984"},
)


@pytest.fixture
def store(home, imported):
    imported("baike", ENTRIES)
    return home.store


def table(kind, *rows):
    write_table(stream := io.BytesIO(), kind, rows)
    return stream.getvalue()


def bad_lines(report):
    return [row["line"] for row in report["bad_rows"]]


def test_json_links_keep_their_order_and_repeats_when_read_but_the_last_is_stored(store, imported):
    rows = [("Apple", ["6011224"]), ("Pear", []), ("Apple", ["5670"])]
    text = json_lines(*({"title": title, "baike_ids": ids} for title, ids in rows))
    assert list(read_known_links(InputFile(text.encode()), store.baike)) == rows
    report = imported("links", text + json_lines({"title": "Plum"}))
    assert (bad_lines(report), "disagree about Apple" in report["notices"][0]) == ([4], True)
    assert dict(store.links) == dict(rows)
    assert imported("links", text)["changed"] == 0


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_only_the_filled_rows_of_a_batch_output_are_taken(store, imported, kind):
    sheet = table(
        kind,
        ["id", "title", "confirmed", "id_1", "direction"],
        [1, "=Apple", FRUIT_URL, "x1", "en-zh"],
        [2, "Banana", "", "x1", "en-zh"],
        [3, "007", " None", "x1", "en-zh"],
        [4, "https://en.wikipedia.org/wiki/Lost_in_Beijing", 6011224, "x1", "en-zh"],
        [5, "Cherry", "yes", "x1", "en-zh"],
        [6, "范冰冰", "Fan Bingbing", "", "zh-en"],
    )
    assert bad_lines(imported("links", sheet)) == [6]
    assert dict(store.links) == {
        "=Apple": ["5670"],
        "007": [],
        "Lost in Beijing": ["6011224"],
        "Fan Bingbing": ["x1"],
    }


def test_an_untouched_batch_output_is_no_error(store, imported):
    report = imported("links", "title,confirmed,id_1\nApple,,5670\n")
    assert (report["total"], "No row is filled in" in report["notices"][0]) == (0, True)


def test_ids_as_spreadsheets_rewrite_them(store):
    cells = ["6011224.0", "6,011,224", "'6011224", '="6011224"', "6.011224E+06", "['6011224']"]
    unusable = ["6.01E+06", "苹果", "https://example.org/5670"]
    rows = [["Title", "Baike ID"], *(["A", cell] for cell in [*cells, "x1; 1984", *unusable])]
    bad = []
    links = read_known_links(InputFile(table("xlsx", *rows)), store.baike, bad.append)
    assert [link.baike_ids for link in links] == [["6011224"]] * len(cells) + [["x1", "1984"]]
    for row, cause in zip(bad, ["rounded", "5670 (水果)", "not the address"], strict=True):
        assert cause in row.reason


def test_aliases_by_id_url_or_title(store, imported):
    sheet = (
        f"别名,实体\n范爷,范冰冰\n柰,{FRUIT_URL}\n迷失北京,苹果（电影）\n冰、B,x1\n果,苹果\n空\n"
    )
    assert bad_lines(imported("aliases", sheet.encode("gb18030"))) == [6, 7]
    assert dict(store.aliases) == {
        "范爷": "x1",
        "柰": "5670",
        "迷失北京": "6011224",
        "冰": "x1",
        "B": "x1",
    }


def test_lists_imported_before_their_entries_lose_nothing(home, imported):
    report = imported("links", f"title\tid\nApple\t{FRUIT_URL}\nPear\t42\n")
    imported("aliases", "alias,entity\n范爷,范冰冰\n")
    imported("headlines", "范冰冰, 新片上映\n\n范冰冰, 新片上映\n")
    assert "42" in report["notices"][0]
    assert home.on_starter
    imported("baike", ENTRIES)
    assert dict(home.store.links) == {"Apple": ["5670"], "Pear": ["42"]}
    assert dict(home.store.aliases) == {"范爷": "x1"}
    assert list(home.store.headlines) == ["范冰冰, 新片上映"]


def test_the_starters_ids_stay_with_the_starter(home, imported):
    sample_id = home.store.baike.at([1])[1].id
    imported("links", f"title,id\nZzz,{sample_id}\n")
    imported("aliases", f"alias,entity\n某某,{sample_id}\n")
    assert home.store.links.like("Zzz") == [("Zzz", [sample_id])]
    imported("baike", ENTRIES)
    assert (len(home.store.links), len(home.store.aliases)) == (0, 0)


@pytest.mark.parametrize(
    "text",
    [
        '"Heroes"\t英雄\r\nNA\t钠\r\nA broken row\ta\tb\r\n',
        '英雄\t"Heroes"\n钠\tNA\n',
        'Exported titles\n\n中文;English\n英雄;"""Heroes"""\n钠;NA\n',
    ],
)
def test_language_link_tables(store, imported, text):
    imported("langlinks", text)
    assert dict(store.langlinks) == {'"Heroes"': "英雄", "NA": "钠"}


def sql(wiki, name, values):
    text = f"-- Host: db    Database: {wiki}\nINSERT INTO `{name}` VALUES {values};\n"
    return gzip.compress(text.encode(errors="surrogateescape"))


LANGLINKS = (
    "(1,'de','\udce8'),(1,'zh','西安'),(2,'zh','梨'),(3,'zh','Category:梨'),(4,'zh','梨#果')"
)


def test_the_sql_dump_is_named_by_the_page_dump_and_by_imported_articles(
    home, run, write, imported
):
    links = write(sql("enwiki", "langlinks", LANGLINKS), "enwiki-langlinks.sql.gz")
    assert "page.sql.gz" in run(home, "import", "langlinks", links).stderr
    imported("wikipedia", json_lines({"id": 2, "title": "Pear"}, {"id": 4, "title": "Pears"}))
    write(sql("enwiki", "page", "\n(1,0,'Xi\\'an',0),\n(3,14,'Pears',0)"), "enwiki-page.sql.gz")
    run(home, "import", "langlinks", links)
    assert dict(home.store.langlinks) == {"Xi'an": "西安", "Pear": "梨"}


def test_another_wikis_page_ids_are_never_taken_for_english_ones(store, run, home, write, imported):
    imported("wikipedia", json_lines({"id": 2, "title": "Anarchism"}))
    imported("langlinks", sql("avwiki", "langlinks", LANGLINKS + ",(2,'en','Pear')"))
    pages = write(sql("zhwiki", "page", "(2,0,'桃',0)"), "pages")
    run(home, "import", "langlinks", pages, write(sql("zhwiki", "langlinks", "(2,'en','Peach')")))
    assert dict(store.langlinks) == {"Pear": "梨", "Peach": "桃"}


@pytest.mark.slow
def test_the_real_sql_dump(store, run, home, shared):
    run(home, "import", "langlinks", shared / "formats/wikipedia/avwiki-latest-langlinks.sql.gz")
    assert store.langlinks.from_chinese("埃及航空") == [("EgyptAir", "埃及航空")]
