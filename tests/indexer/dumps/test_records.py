import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.article import FIELDS, Article
from indexer.dumps.identity import stable_id
from indexer.problems import InputError
from indexer.tables import write_table
from tests.indexer.dumps.reading import json_lines, read

URL = "https://baike.baidu.com/item/%E8%8B%B9%E6%9E%9C/5670"
RECORDS = [{"title": "苹果", "tags": ["水果"]}, {"title": "1984", "summary": "小说[1]"}]


@pytest.mark.parametrize(
    "text",
    [
        json_lines(*RECORDS),
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        "".join(json.dumps(record, indent=2) for record in RECORDS),
        "[\n" + ",\n".join(map(json.dumps, RECORDS)) + "\n]",
        "[" + ",\n".join(map(json.dumps, RECORDS)) + "]",
    ],
)
def test_any_layout_of_json_gives_the_records_unchanged(text):
    assert [entry.to_record() for entry in read(text)] == RECORDS


def test_563w():
    sections = [
        {"title": "形态", "content": "落叶乔木。[1-2]"},
        {"title": "产地", "content": "山东"},
    ]
    record = {"title": "苹果", "summary": None, "sections": sections, "tags": ["水果"], "url": URL}
    body = "形态\n\n落叶乔木。\n\n产地\n\n山东"
    assert read(json_lines(record)) == [Article("苹果", url=URL, body=body, tags=["水果"])]


def test_xlore():
    record = {
        "title": {"h1": "苹果", "h2": "（水果）"},
        "url": URL,
        "description": "[[蔷薇科|/item/蔷薇科]]的果实",
        "infobox": {"产\xa0\xa0地": ["山东", "陕西"]},
        "content": "落叶乔木。",
        "tags": ["水果"],
        "links": ["/item/%E6%A2%A8/1", {"text": "桃", "url": "/item/桃"}],
    }
    assert read(json_lines(record))[0].to_record() == {
        "title": "苹果",
        "sense": "水果",
        "url": URL,
        "summary": "蔷薇科的果实",
        "body": "落叶乔木。",
        "infobox": {"产地": "山东、陕西"},
        "tags": ["水果"],
        "links": ["梨", "桃", "蔷薇科"],
    }


def test_duel():
    facts = [("摘要", "唐代诗人。"), ("义项描述", "诗人"), ("标签", "人物"), ("字", "太白")]
    record = {
        "subject_id": "7",
        "subject": "李白",
        "alias": ["李白", "诗仙"],
        "type": ["Thing", "Human"],
        "data": [{"predicate": name, "object": value} for name, value in facts],
    }
    (entry,) = read(json_lines(record))
    assert (entry.id, entry.sense, entry.summary, entry.type) == (
        "7",
        "诗人",
        "唐代诗人。",
        "person",
    )
    assert (entry.aliases, entry.tags, entry.infobox) == (["诗仙"], ["人物"], {"字": "太白"})


def test_parquet(tmp_path):
    import pyarrow.parquet

    row = {
        "title": "苹果",
        "subtitle": "水果",
        "content": "果实。",
        "base_url": URL,
        "timestamp": 1,
    }
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([row]), path := tmp_path / "part")
    assert read(path) == [Article("苹果", sense="水果", url=URL, body="果实。")]
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="cut short"):
        read(path)


def test_a_scrapy_export_that_was_stopped_and_resumed_loses_only_the_broken_rows():
    item = {
        "itemTitle": "苹果",
        "itemSummary": "果实[1]\xa0\n。",
        "itemUrls": URL + "?fromtitle=柰",
    }
    line, bad = json.dumps(item), []
    entries = read(f"[\n{line},\n{line[:30]}[\n{line},\n{line[:9]}", on_bad_row=bad.append)
    assert [(entry.summary, entry.aliases) for entry in entries] == [("果实。", ["柰"])] * 2
    assert [row.line for row in bad] == [3, 5]


@pytest.mark.parametrize("kind", ["csv", "tsv", "xlsx"])
def test_an_unknown_table_gets_the_map_that_then_reads_it(kind):
    write_table(
        stream := io.BytesIO(), kind, [["词条名", "简介", "标签"], ["007", "特工", "电影、人物"]]
    )
    with pytest.raises(InputError, match="Fields found: 词条名, 简介, 标签") as refusal:
        read(stream.getvalue())
    field_map = refusal.value.message.values["map"]
    expected = Article("007", summary="特工", tags=["电影", "人物"])
    assert read(stream.getvalue(), field_map=field_map) == [expected]


def test_a_map_reaches_into_objects_and_keeps_the_fields_it_does_not_name():
    text = json_lines({"lemma": {"Name": ["苹果"]}, "id": 5, "intro": "果实"})
    entries = read(text, field_map="title=lemma.Name，summary＝INTRO")
    assert entries == [Article("苹果", "5", summary="果实")]


@pytest.mark.parametrize(
    ("content", "field_map", "message"),
    [
        (json_lines(*RECORDS), "summary=简介", "no field `简介`. Fields found: title, tags"),
        (json_lines(*RECORDS), "词条名=title", "FIELD=COLUMN"),
        (" \n", "", "is empty"),
        ("version https://git-lfs.github.com/spec/v1\n", "", "git lfs pull"),
        ("INSERT INTO `langlinks` VALUES (1,'zh','一');", "", "import langlinks"),
        ("<mediawiki></mediawiki>", "", "import wikipedia"),
        (json.dumps(RECORDS, indent=2)[:-9], "", "cut short .* after record 1"),
    ],
)
def test_a_refusal_names_the_cause(content, field_map, message):
    with pytest.raises(InputError, match=message):
        read(content, field_map=field_map)


def test_ids_follow_the_sense_and_not_the_text():
    assert stable_id(Article("苹果", url=URL + "?fr=aladdin")) == "5670"
    assert stable_id(Article("苹果", sense="水果", summary="新的摘要")) == "h8835fdfc6e5bc2b8"
    old_pages = [Article("苹果", url=f"http://baike.baidu.com/view/{n}.htm") for n in (1, 2)]
    assert (
        len(set(map(stable_id, [*old_pages, Article("苹果"), Article("苹果", sense="电影")]))) == 4
    )


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["h1", "name"]), inner)
    ),
    max_leaves=4,
)
NAMES = [*FIELDS, "sections", "subject", "data", "name", "identifier", "redirects", "text"]


@settings(derandomize=True, max_examples=120, deadline=None)
@given(
    st.dictionaries(st.sampled_from(NAMES), JSON_VALUES), st.sampled_from(["baike", "wikipedia"])
)
def test_any_record_gives_a_sound_article_or_a_message(record, side):
    try:
        articles = read(json_lines({"title": "题", **record}), side)
    except InputError as error:
        assert "upload" in str(error)
    else:
        assert articles == [Article.from_record(article.to_record()) for article in articles]


def test_the_real_baike_samples(shared):
    bad = []
    duel, nlpcc, scrapy = (
        read(shared / "formats/baike" / name, on_bad_row=bad.append)
        for name in ("duel-kb_data", "nlpcc-triples.txt", "scrapy-export.json")
    )
    assert (len(duel), len(nlpcc), len(scrapy), len(bad)) == (801, 2202, 410, 11)
    assert all(entry.id for entry in duel)
    assert all(entry.url for entry in scrapy)
