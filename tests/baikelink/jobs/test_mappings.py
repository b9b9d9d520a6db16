"""The second run: final answers, their formats, what changed, and each row's context."""

import csv
import json
from pathlib import Path

import pandas as pd
import pytest
import rdflib

import baikelink
from tests.indexer.dumps.reading import json_lines

TITLES = "title\nBeijing\nPeking man\nMercury\nQzxv Wkjh\n上海\n"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text(TITLES, "utf-8")


@pytest.fixture
def opened(fresh_home):
    return baikelink.open(fresh_home.folder)


@pytest.fixture
def batch(run, fresh_home):
    def link(output, *options):
        result = run(fresh_home, "link", "--input", "in.csv", "--output", output, *options)
        assert result.exit_code == 0, result.stderr
        return result

    return link


def rows(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_only_a_sure_row_has_a_final_answer(batch, opened):
    opened.set_link("Peking man", ["starter-beijing"])
    batch("out.csv")
    answers = [(row["baike_id"], row["baike_title"]) for row in rows("out.csv")]
    beijing, shanghai = ("starter-beijing", "北京"), ("starter-shanghai", "上海")
    assert answers == [beijing, beijing, ("", ""), ("", ""), shanghai]
    assert [bool(row["baike_url"]) for row in rows("out.csv")] == [True, True, False, False, True]


@pytest.mark.parametrize("name", ["out.nt", "out.ttl"])
def test_rdflib_reads_the_sure_rows_back(batch, opened, name):
    opened.set_link("Peking man", ["starter-beijing"])
    batch(name)
    graph = rdflib.Graph().parse(name)
    assert set(graph.predicates()) == {rdflib.OWL.sameAs}
    pages = sorted(page.removeprefix("https://en.wikipedia.org/wiki/") for page in graph.subjects())
    assert pages == ["Beijing", "Peking_man", "Shanghai"]


def test_sssom_reads_them_back_with_who_decided(batch, opened):
    from sssom.parsers import parse_sssom_table

    opened.set_link("Peking man", ["starter-beijing"])
    batch("out.sssom.tsv")
    table = parse_sssom_table("out.sssom.tsv").df.set_index("subject_label")
    assert table["mapping_justification"].to_dict() == {
        "Beijing": "semapv:CompositeMatching",
        "Peking man": "semapv:ManualMappingCuration",
        "Shanghai": "semapv:CompositeMatching",
    }
    assert table["confidence"].between(0.5, 1).all()


@pytest.mark.parametrize("old", ["old.csv", "old.xlsx", "old.jsonl"])
def test_a_second_run_says_what_changed_and_queues_it(batch, opened, fresh_home, old):
    batch(old)
    assert not any(
        json.loads(batch("same.csv", "--compare", old, "--json").stdout)["changes"].values()
    )
    opened.set_link("Beijing", ["starter-nanjing"])
    opened.set_link("Mercury", ["starter-beijing"])
    opened.set_link("Shanghai", [])
    said = batch("new.csv", "--compare", old, "--review").output
    assert [row["change"] for row in rows("new.csv")] == ["changed", "", "gained", "", "lost"]
    assert rows("new.csv")[0]["previous"] == "starter-beijing"
    # Two of the three are a person's own answers, which need no second look.
    for words in ("1 gained", "1 lost", "1 changed", "review: 1"):
        assert words in said
    assert len(list(fresh_home.settings.reviews.glob("*.json"))) == 1


def test_a_file_that_is_no_output_cannot_be_compared_with(run, fresh_home):
    result = run(fresh_home, "link", "--input=in.csv", "--output=out.csv", "--compare=in.csv")
    assert "nothing to compare with" in result.stderr
    assert not Path("out.csv").exists()


def test_a_row_is_settled_by_its_context_or_left_ambiguous(batch, opened):
    given = [
        {"title": "Mercury", "context": "astronomy"},
        {"title": "Mercury", "context": "a toxic liquid metal that is used in thermometers"},
        {"title": "Mercury", "translation": "汞"},
        {"title": "Mercury", "context": "We talked about it at length over dinner."},
        {"title": "Titanic", "type": "film"},
    ]
    frame = pd.DataFrame(given)
    frame.rename(columns={"context": "note"}).to_csv("in.csv", index=False)
    batch("out.csv", "--context-column", "note")
    answers = ["水星", "汞", "汞", "", "泰坦尼克号"]
    assert [row["baike_title"] for row in rows("out.csv")] == answers
    assert rows("out.csv")[3]["status"] == "ambiguous"
    assert [result["baike_title"] or "" for result in opened.link_many(iter(given))] == answers
    assert opened.link_frame(frame)["baike_title"].fillna("").tolist() == answers


def test_confirming_what_a_context_chose_holds_for_that_meaning_alone(batch, run, fresh_home):
    Path("in.csv").write_text("title,context\nMercury,astronomy\nMercury,\n")
    batch("out.csv")
    filled = pd.read_csv("out.csv", dtype=str)
    filled.loc[0, "confirmed"] = "yes"
    filled.to_csv("out.csv", index=False)
    assert run(fresh_home, "import", "links", "out.csv").exit_code == 0
    batch("again.csv")
    said = [(row["status"], row["source"]) for row in rows("again.csv")]
    assert said == [("matched", "known"), ("ambiguous", "ranker")]
    batch("out.nt")
    assert Path("out.nt").read_text().startswith("<https://en.wikipedia.org/wiki/Mercury_(planet)>")

    Path("in.csv").write_text("title,context\nMercury,\nMercury,astronomy\n")
    assert "0 gained, 0 lost" in batch("moved.csv", "--compare", "again.csv").output


def test_every_confirmed_entry_is_an_edge_and_namesakes_stay_apart(opened):
    opened.set_link("Capital", ["starter-beijing", "starter-nanjing"])
    opened.set_link("Unsinkable", [c["id"] for c in opened.link("Titanic")["candidates"][:2]])
    opened.export(opened.link_many(["Capital", "Unsinkable"], limit=1), "out.ttl")
    assert len(set(rdflib.Graph().parse("out.ttl").objects())) == 4


def test_a_frame_is_read_as_a_sheet_is_and_can_be_linked_again(opened):
    cells = {"translation": ["Pékin", pd.NA], "description": [pd.NA, "astronomy"]}
    linked = opened.link_frame(pd.DataFrame({"title": ["Beijing", "Mercury"], **cells}))
    assert linked["baike_title"].tolist() == ["北京", "水星"]
    opened.set_link("Beijing", [])
    again = opened.link_frame(linked, context_column="")
    assert again.columns.tolist() == linked.columns.tolist()
    assert again["status"].tolist() == ["no_match", "ambiguous"]


def test_a_sentence_chooses_among_a_words_meanings(tmp_path):
    crawl = json_lines(
        {"title": "中风", "summary": "中风，又称脑卒中，是脑血管阻塞或破裂引起的疾病。"},
        {"title": "冲程", "summary": "冲程是发动机活塞从一端到另一端的距离。"},
        {"title": "那不勒斯", "summary": "那不勒斯（Naples）是意大利南部的港口城市。"},
    )
    Path("crawl.jsonl").write_text(crawl, "utf-8")
    opened = baikelink.open(tmp_path / "own")
    opened.import_files("baike", "crawl.jsonl")
    opened.build()
    for title, sentence, answer in [
        ("Stroke", "A blood clot blocked an artery in her brain.", "中风"),
        ("Stroke", "The piston moves down on the intake stroke of the engine.", "冲程"),
        ("Stroke", "Write each stroke of the Chinese character in order.", None),
        ("Naples", "Naples is a port city in southern Italy.", "那不勒斯"),
        ("Naples", "Naples is a city in Florida, United States.", None),
    ]:
        assert opened.link(title, context=sentence)["baike_title"] == answer, sentence


def test_python_reports_progress_and_exports(opened):
    heard = []
    results = opened.link_many(["Beijing", "Qzxv"], progress=lambda *counts: heard.append(counts))
    assert heard == [(1, 2), (2, 2)]
    opened.export(results, "out.csv")
    assert [row["baike_id"] for row in rows("out.csv")] == ["starter-beijing", ""]
    with pytest.raises(baikelink.InputError, match="no column 'name'"):
        opened.link_frame(pd.DataFrame({"title": ["Beijing"]}), "name")


@pytest.mark.parametrize(
    ("title", "context", "status"),
    [
        ("Albert Einstein", "Albert Einstein is an American comedian and actor.", "review"),
        ("Albert Einstein", "American comedian", "review"),
        ("Albert Einstein", "German-born physicist", "matched"),
        ("Beijing", "river", "review"),
        ("Beijing", "city", "matched"),
        ("Beijing", "We flew there in May.", "matched"),
    ],
)
def test_a_description_of_something_else_is_no_match(opened, title, context, status):
    assert opened.link(title, context=context)["status"] == status


def test_what_a_person_wrote_beside_a_match_counts_before_it_is_imported(batch, opened):
    Path("in.csv").write_text("title\nBeijing\nShanghai\nParis\n")
    batch("old.csv")
    filled = pd.read_csv("old.csv", dtype=str).assign(confirmed=["wrong", "none", ""])
    filled.to_csv("old.csv", index=False)
    assert "2 gained" in batch("new.csv", "--compare", "old.csv").output

    filled.to_csv("in.csv", index=False)
    batch("out.csv")
    statuses = ["review", "no_match", "matched"]
    assert [row["status"] for row in rows("out.csv")] == statuses
    assert [result["status"] for result in opened.link_many(filled)] == statuses
    assert opened.link_frame(filled).columns.tolist() == filled.columns.tolist()


@pytest.mark.parametrize("dropped", [[], ["id_1"], ["confirmed"], ["against"]])
def test_our_own_translation_never_comes_back_as_the_users(opened, dropped):
    linked = opened.link_frame(pd.DataFrame({"title": ["valve"], "on": [pd.Timestamp(0)]}))
    for again in (linked.drop(columns=dropped), linked.to_dict("records")):
        assert opened.link_many(again)[0]["translation_source"] == "dictionary"


def test_pandas_rows_are_linked_and_misuse_is_named(opened):
    frame = pd.DataFrame({"title": ["Beijing"]})
    for given in (frame.itertuples(), (row for _, row in frame.iterrows())):
        assert opened.link_many(given)[0]["baike_title"] == "北京"
    assert opened.link_frame(pd.DataFrame(["Beijing"]), 0)["baike_title"].tolist() == ["北京"]
    for misuse, advice in [
        (lambda: opened.link_many({"title": "Beijing"}), "use `link`"),
        (lambda: opened.link_frame(["Beijing"]), "use `link_many`"),
        (lambda: opened.export(opened.link("Beijing"), "out.ttl"), "a list of results"),
        (lambda: opened.import_files("baike", ["in.csv"]), "each path"),
    ]:
        with pytest.raises(baikelink.InputError, match=advice):
            misuse()
