import json
import shutil

import pytest

from baikelink.home import Home
from baikelink.settings import Settings
from indexer.article import Article
from indexer.errors import HomeError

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


def test_embedding_options_last_until_others_are_given(tmp_path, run):
    home = Home(Settings(tmp_path))
    add(home, "baike", PARIS)
    run(home, "build", "--dimensions", 16)
    assert json.loads(run(home, "build", "--json").stdout)["written"] == []
    assert home.current_build().inputs["embeddings"]["dimensions"] == 16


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
