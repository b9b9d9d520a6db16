import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.article import Article
from indexer.dumps.triple_rows import are_triples
from indexer.dumps.triples import triple_dump
from indexer.files import InputFile, refuse
from indexer.problems import InputError
from tests.indexer.dumps.reading import read

ENTRIES = [
    Article(
        "苹果", sense="水果", summary="果实, 很甜", tags=["食品"], infobox={"产地": "山东、陕西"}
    ),
    Article("苹果", sense="电影", infobox={"年份": "2007"}),
]
OWNTHINK = """实体,属性,值
苹果,歧义关系,苹果[水果]
苹果[水果],描述,"果实, 很甜"
苹果[水果],产地,山\0东
苹果[电影],年份,2007
苹果[水果],标签,食品
苹果[水果],产地,陕西
"""
CN_DBPEDIA = """苹果（水果）\tBaiduCARD\t果实, 很甜
苹果（水果）\t产地\t山东
苹果(电影)\t年份\t2007
苹果（水果）\t产地\t陕西
苹果（水果）\tBaiduTAG\t食品
"""
NLPCC = CN_DBPEDIA.replace("\t", " ||| ").lower()


@pytest.mark.parametrize("text", [OWNTHINK, CN_DBPEDIA, NLPCC])
def test_scattered_triples_are_joined_and_senses_stay_apart(text):
    assert read(text) == ENTRIES


def test_a_header_says_which_column_is_which():
    text = "Export\n\n属性;实体;值;备注\n描述;梨;水果;已核对\n"
    assert read(text) == [Article("梨", summary="水果")]


def test_brackets_that_are_part_of_a_name_stay():
    entries = read("f(x) ||| 公司 ||| <a>SM娱乐</a>\n李娜（球员（退役）） ||| 项目 ||| 网球\n")
    assert entries == [
        Article("f(x)", infobox={"公司": "SM娱乐"}, links=["SM娱乐"]),
        Article("李娜", sense="球员（退役）", infobox={"项目": "网球"}),
    ]


def test_a_stray_quote_or_a_short_row_costs_no_other_row():
    bad = []
    text = '实体,属性,值\n甲,描述,"第一行\n第二行"\n乙\n丙,描述,"没有结尾\n丁,描述,还在\n'
    entries = read(text, on_bad_row=bad.append)
    summaries = {entry.title: entry.summary for entry in entries}
    assert summaries == {"甲": "第一行\n第二行", "丙": '"没有结尾', "丁": "还在"}
    assert [row.line for row in bad] == [4]


@pytest.mark.parametrize(
    "text",
    [
        "title\tsense\tsummary\n苹果\t水果\t甲\n苹果\t电影\t乙\n",
        "id,词条名,简介\n1,苹果,甲\n2,苹果,乙\n",
        "词条名,标签,简介\n苹果,水果,甲\n梨,水果,乙\n",
        "Export,,,\n,,,\nid,title,summary,tags\n1,梨,甲,水果\n2,梨,乙,水果\n",
        "id,sense,title\n1,水果,苹果\n2,水果,梨\n",
    ],
)
def test_another_table_of_three_columns_is_not_taken_for_triples(text):
    assert not are_triples(InputFile(text.encode()))


def test_a_break_comes_after_the_entries_before_it():
    rows = triple_dump([InputFile(gzip.compress(NLPCC.encode())[:-4])], None, refuse).rows
    assert [next(rows).line for _ in ENTRIES] == [1, 3]
    with pytest.raises(InputError, match="cut short"):
        next(rows)


WORD = st.text("甲乙丙", min_size=1, max_size=2)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(WORD, WORD, WORD), min_size=1))
def test_no_triple_is_lost_in_any_order(triples):
    entries = read("".join(" ||| ".join(triple) + "\n" for triple in triples))
    assert len(entries) == len({subject for subject, _, _ in triples})
    assert set(triples) == {
        (entry.title, predicate, value)
        for entry in entries
        for predicate, values in entry.infobox.items()
        for value in values.split("、")
    }
