"""Crawls as people publish them, read with no options."""

import io
import json
import shutil
import zipfile
from dataclasses import replace
from functools import partial

import pytest

from baikelink.jobs.importing import paths
from indexer.files import InputFile
from indexer.limits import LIMITS
from tests.indexer.dumps.reading import json_lines

PAGE = """<!DOCTYPE html><html><head><link rel="canonical" href="/item/x">
<script>var title = "<h1>no</h1>";</script></head><body>
<div id="J-vars" data-lemmaid="4021"></div>
<dd class="lemmaWgt-lemmaTitle-title"><h1>热泵</h1><h2>（制热装置）</h2></dd>
<div class="lemma-summary"><div class="para">热泵是一种转移<a href="/item/热能">热能</a>的装置。
<sup class="sup--normal">[1]</sup></div></div>
<div class="basic-info"><dl><dt>外文名</dt><dd>Heat pump</dd>
<dt>分&nbsp;&nbsp;类</dt><dd>空气源<br>地源</dd></dl></div>
<div class="para">它靠压缩机工作。</div></body></html>"""
HOME_PAGE = "<!DOCTYPE html><html><body><h1>百度百科</h1></body></html>"
SQL = """-- MySQL dump 10.13
CREATE TABLE `actor` (`actor_id` int NOT NULL, `actor_chName` text, `actor_bio` text);
INSERT INTO `actor` VALUES (1,'甲一','甲一，演员；他说：\\'好\\');\\n还有。'),(2,'乙二',NULL);
CREATE TABLE `movie` (`movie_id` int, `movie_chName` text, `movie_bio` text);
INSERT INTO `movie` VALUES (1,'某片','《某片》是一部电影。');
INSERT INTO `actor_to_movie` (`id`, `actor_id`, `movie_id`) VALUES (1,1,1);
"""


def stored(home):
    return {entry.title: entry for _, entry in home.store.baike.scan()}


@pytest.fixture
def crawl(home, run):
    def import_path(*arguments):
        result = run(home, "import", "baike", *arguments, "--json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return import_path


@pytest.mark.parametrize("packing", [None, "zip", "gztar"])
def test_a_folder_of_pages_packed_or_not(home, crawl, write, packing):
    write(HOME_PAGE, "pages/a.html")
    folder = write(PAGE, "pages/b.html").parent
    report = crawl(shutil.make_archive(folder, packing, folder) if packing else folder)
    assert (report["read"], report["skipped"]) == (1, 1)
    entry = stored(home)["热泵"]
    assert (entry.id, entry.sense, entry.links) == ("4021", "制热装置", ["热能"])
    assert (entry.summary, entry.body) == ("热泵是一种转移热能的装置。", "它靠压缩机工作。")
    assert entry.infobox == {"外文名": "Heat pump", "分类": "空气源、地源"}


def test_pages_that_hold_no_entry_are_refused(home, run, write):
    result = run(home, "import", "baike", write(HOME_PAGE, "dump.json"))
    assert result.exit_code != 0
    assert "none is a Baike entry" in result.stderr
    assert home.on_starter


def test_a_page_cut_short_is_reported_and_replaces_nothing(home, crawl, write):
    crawl(write(PAGE, "whole.html"))
    write(PAGE.replace("热泵", "水泵").replace("4021", "77"), "pages/a.html")
    report = crawl(write(PAGE.partition("工作")[0], "pages/b.html").parent)
    [bad] = report["bad_rows"]
    assert bad["file"].endswith("b.html")
    assert "stops halfway" in bad["reason"]
    entries = stored(home)
    assert (entries["热泵"].body, entries["水泵"].id) == ("它靠压缩机工作。", "77")


def test_a_mysqldump_joins_its_tables(home, crawl, write):
    assert crawl(write(SQL, "crawl.sql"))["read"] == 3
    entries = stored(home)
    assert entries["甲一"].summary.startswith("甲一，演员；他说：'好');")
    assert (entries["甲一"].links, entries["某片"].links) == (["某片"], ["甲一"])
    assert len({entry.id for entry in entries.values()}) == 3


def test_a_file_with_no_header_says_how_to_name_its_columns(home, run, crawl, write):
    path = write("热泵,热泵是一种装置。\n水泵,水泵是一种机械。\n", "rows.csv")
    refusal = run(home, "import", "baike", path).stderr
    assert refusal.strip().endswith("--map title=1,summary=2")
    assert crawl(path, "--map", "title=1,summary=2")["read"] == 2


@pytest.mark.parametrize("step", [1, -1])
def test_parts_of_one_entry_merge_in_either_order(home, crawl, write, step):
    parts = [
        write("热泵是一种转移热能的装置。\n它靠压缩机工作。", "texts/热泵.txt").parent,
        write("外文名$$Heat pump\n分类$$空气源\n", "boxes/热泵.txt").parent,
        write(json_lines({"title": "热泵", "tags": ["机械"]}), "tags.jsonl"),
    ]
    crawl(*parts[::step])
    [entry] = (entry for _, entry in home.store.baike.scan())
    assert (entry.summary, entry.tags) == ("热泵是一种转移热能的装置。", ["机械"])
    assert entry.infobox["外文名"] == "Heat pump"


def test_a_dry_run_shows_the_shape_and_stores_nothing(home, run, write):
    shown = run(home, "import", "baike", write(PAGE, "a.html"), "--dry-run").stdout
    assert all(text in shown for text in ("saved", "4021", "制热装置", "Heat pump"))
    assert not home.folder.exists()


@pytest.mark.parametrize(
    ("name", "count", "title", "sense", "opening", "facts"),
    [
        ("saved-pages-2019", 3, "杜海涛", "湖南卫视主持人", "杜海涛，1987年", 16),
        ("saved-pages-2022", 2, "刘备", "三国时期蜀汉开国皇帝", "汉昭烈帝刘备", 13),
        ("saved-pages-react", 3, "蜘蛛", "蛛形纲蜘蛛目动物的统称", "节肢动物门", 10),
        ("infobox-text-per-entry", 12, "井柏然", "", "", 17),
        ("triples-dollar.txt", 16, "井柏然", "", "", 17),
        ("text-folder-per-entry", 8, "三杯鸡", "", "三杯鸡是", 7),
        ("mongoexport-array.json", 9, "油松毛虫", "", "油松毛虫，", 14),
        ("mysqldump-actors-movies.sql", 20, "胡歌", "", "胡歌，1982年", 8),
        ("json-keyed-by-title.json", 16, "丁先国", "中华人民共和国开国少将", "", 0),
        ("json-array-scrapy-lists.json", 1, "缝纫机乐队", "", "《缝纫机乐队》是", 15),
        ("json-array-leading-commas-constructed.json", 5, "神舟五号", "", "神舟五号（", 1),
        ("json-array-rows-on-one-line-constructed.json", 5, "神舟五号", "", "神舟五号（", 1),
        ("jsonl-whole-page-text.jsonl", 7, "空间站", "", "空间站（", 1),
        ("spark-output-constructed", 7, "空间站", "", "空间站（", 1),
    ],
)
def test_the_published_samples(home, crawl, shared, name, count, title, sense, opening, facts):
    assert crawl(shared / "formats" / "crawls" / name)["total"] == count
    entry = stored(home)[title]
    assert (entry.sense, len(entry.infobox)) == (sense, facts)
    assert entry.summary.startswith(opening)


@pytest.mark.parametrize("held_bytes", [40, 4000])
def test_an_archive_is_read_as_its_folder_is(home, imported, monkeypatch, held_bytes):
    """Large files are not held in memory."""
    limits = replace(LIMITS, upload_bytes=held_bytes)
    monkeypatch.setattr(paths, "InputFile", partial(InputFile, limits=limits))
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("style.css", "body { color: red }")
        archive.writestr("广州.txt", "中文名$$广州\n别名$$羊城\n")
        archive.writestr("a.json", '[{"title": "北京", "summary": "北京是中国的首都。"}]')
        archive.writestr("b.json", '{"上海": {"title": "上海", "summary": "上海是直辖市。"}}')
    imported("baike", packed.getvalue())
    assert [entry.title for _, entry in home.own.baike.scan()] == ["广州", "北京", "上海"]


def test_a_text_file_is_named_as_a_browser_saves_it_or_is_reported(home, run, write):
    write("苹果是一种果树,春季开花,秋季结果,耐寒,喜光,可食。", "texts/苹果（果树）_百度百科.txt")
    folder = write("一种把热量送往高温处的装置。", "texts/0001.txt").parent
    assert "0001.txt is prose" in run(home, "import", "baike", folder).stderr
    assert [(e.title, e.sense) for _, e in home.own.baike.scan()] == [("苹果", "果树")]
