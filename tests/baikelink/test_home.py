import json
import shutil

import pytest

import baikelink
from baikelink.home import drift
from baikelink.home.folder import Home
from baikelink.home.linkers import FROM_STARTER
from baikelink.home.settings import Settings
from benchmarks.homes import write_records
from indexer.article import Article
from indexer.problems import HomeError

PARIS = Article("巴黎", id="1", summary="巴黎（Paris）是法国的首都。")


def add(home, side, *articles):
    home.own.collection(side).add(articles)


def status(run, home):
    return json.loads(run(home, "status", "--json").stdout)


def test_status_leads_from_the_starter_to_a_served_home(fresh_home, run):
    assert status(run, fresh_home)["starter"]
    add(fresh_home, "wikipedia", Article("Paris"))
    assert "Baike side is empty" in run(fresh_home, "status").stdout
    add(fresh_home, "baike", PARIS)
    assert status(run, fresh_home)["next"] == "baikelink build"
    assert "baikelink build" in run(fresh_home, "link", "Paris").stderr
    run(fresh_home, "build")
    assert status(run, fresh_home)["next"] == "baikelink serve"
    add(fresh_home, "baike", Article("伦敦", id="2"))
    assert status(run, fresh_home)["build"] == "out of date"


def test_a_running_home_keeps_the_starter_until_the_first_build_and_never_mixes(fresh_home):
    assert fresh_home.linkers().sample_size > 400
    add(fresh_home, "baike", PARIS)
    assert fresh_home.linkers().sample_size > 400
    Home(fresh_home.settings).build()
    assert fresh_home.linkers().sample_size is None
    found = fresh_home.linkers().articles.link("Paris")["candidates"]
    assert [candidate["id"] for candidate in found] == ["1"]


def test_unchanged_parts_are_reused_even_in_a_moved_home(tmp_path):
    home = Home(Settings(tmp_path / "home"))
    add(home, "baike", PARIS)
    everything = home.build()
    add(home, "wikipedia", Article("Paris"))
    assert "titles" in (again := home.build())
    assert {"text", "entries", "dictionary"} <= set(everything) - set(again)
    shutil.copytree(home.folder, tmp_path / "moved")
    assert Home(Settings(tmp_path / "moved")).build() == []


def test_a_small_import_is_only_added_to_the_indexes(tmp_path, monkeypatch):
    monkeypatch.setattr(drift, "_LEAST_ENTRIES", 10)
    home, opened = Home(Settings(tmp_path)), baikelink.open(tmp_path)
    add(home, "baike", PARIS, *(Article(f"第{n}号", id=f"n{n}") for n in range(60)))
    opened.build()
    add(home, "baike", Article("周冬雨", id="2", summary="周冬雨（Zhou Dongyu），中国女演员。"))
    assert set(opened.build()["written"]) == {"text", "entries", "comment-names"}
    assert [opened.link(title)["baike_id"] for title in ("Paris", "Zhou Dongyu")] == ["1", "2"]
    assert list(opened.link_comments("周冬雨演得真好")["entities"]) == ["2"]
    assert opened.build()["written"] == []
    assert "vectors" in opened.build(full=True)["written"]


def test_embedding_options_last_until_others_are_given(tmp_path, run):
    home = Home(Settings(tmp_path))
    add(home, "baike", PARIS)
    run(home, "build", "--dimensions", 16)
    assert json.loads(run(home, "build", "--json").stdout)["written"] == []
    assert home.linkers().build.inputs["embeddings"]["dimensions"] == 16


def test_a_damaged_model_is_named_and_no_build_deletes_it(tmp_path):
    home = Home(Settings(tmp_path))
    add(home, "baike", PARIS)
    home.build()
    home.install_model("article-model", home.linkers().articles.forward.scorer.ranker.save)
    (model,) = tmp_path.glob("models/*/ranker.json")
    model.write_text("{")
    home.build()
    with pytest.raises(HomeError, match="trained model"):
        Home(home.settings).linkers()
    assert model.exists()


def test_every_front_says_when_the_starter_answers(starter_home, run, tmp_path):
    (sheet := tmp_path / "in.txt").write_text("Beijing\n")
    batch = ("--input", sheet, "--output", tmp_path / "out.csv")
    for command in (
        ["link", "Beijing"],
        ["comments", "你好"],
        ["link", *batch],
        ["comments", *batch],
    ):
        assert FROM_STARTER in run(starter_home, *command).stderr
    opened = baikelink.open(starter_home.folder)
    assert opened.link("Beijing")["notices"] == [FROM_STARTER]
    assert opened.link_comments("你好")["notices"] == [FROM_STARTER]


@pytest.fixture(scope="module")
def addressed(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("addressed")
    item = "https://baike.baidu.com/item/"
    entries = [
        {"id": "a", "title": "[bā lí] 巴黎", "url": f"{item}巴黎市/858", "summary": PARIS.summary},
        {"id": "1988", "title": "票房"},
        {"id": "c", "title": "红楼梦", "sense": "1987年电视剧", "url": f"{item}红楼梦/2"},
    ]
    run(folder / "home", "import", "baike", write_records(folder / "baike.jsonl", entries))
    home = Home(Settings(folder / "home"))
    add(home, "wikipedia", Article("Paris", id="22989"))
    home.build()
    return home.linkers().articles


@pytest.mark.parametrize(
    "pasted",
    [
        "巴黎",
        "https://baike.baidu.com/item/巴黎市/858",
        "https://m.baike.baidu.com/item/%E5%B7%B4%E9%BB%8E/858?fromModule=search",
        "https://zh.wikipedia.org/zh-tw/%E5%B7%B4%E9%BB%8E",
    ],
)
def test_a_pasted_address_finds_its_entry(addressed, pasted):
    result = addressed.link(pasted)
    assert (result["resolved_title"], result["candidates"][0]["title"]) == ("巴黎", "Paris")


def test_a_page_id_finds_its_article_or_is_an_error(addressed):
    known, unknown = addressed.link_many(
        [f"https://en.wikipedia.org/?curid={n}" for n in (22989, 5)]
    )
    assert (known["resolved_title"], unknown["status"]) == ("Paris", "error")


def test_a_year_in_brackets_is_not_another_entrys_id(addressed):
    assert addressed.link("红楼梦（1988）")["resolved_title"] != "票房"


def test_a_removed_entry_is_no_answer_before_a_build_or_after(tmp_path):
    home = Home(Settings(tmp_path))
    actor = Article("范冰冰", id="2", summary="范冰冰（Fan Bingbing）是中国女演员。")
    add(home, "baike", PARIS, actor, Article("伦敦", id="3"))
    add(home, "wikipedia", Article("Fan Bingbing"), Article("Paris"))
    home.build()
    home.own.baike.put({2: None})
    home.own.wikipedia.put({1: None})
    assert (len(home.own.baike), home.own.baike.titled("范冰冰")) == (2, [])
    for _ in range(2):
        opened = baikelink.open(tmp_path)
        assert "2" not in [each["id"] for each in opened.link("Fan Bingbing")["candidates"]]
        assert opened.link_comments("范冰冰真棒")["entities"] == {}
        assert opened.link("Paris")["candidates"][0]["id"] == "1"
        home.build()
    add(home, "baike", actor)
    home.build()
    assert baikelink.open(tmp_path).link("Fan Bingbing")["candidates"][0]["id"] == "2"
