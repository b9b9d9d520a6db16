"""A released format's home, as a backup holds it, opens whole. Never remake these fixtures."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import baikelink
from baikelink.home import starter
from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from indexer.store import Store
from indexer.store.views import KnownLink
from tests.webapp.conftest import TOKEN, signed_in
from tests.xref.linking import given, titles
from webapp.app import create_app
from webapp.context import Reviewing


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released") / "home"
    shutil.copytree(Path(__file__).with_name("homes") / "format-1", folder)
    home = Home(Settings(folder))
    home.build()
    return home


def test_every_table_is_there(home, run):
    status = json.loads(run(home, "status", "--json").stdout)
    assert status["counts"] == {
        "baike": 44,
        "wikipedia": 45,
        "links": 2,
        "langlinks": 1,
        "glossary": 0,
        "headlines": 1,
        "aliases": 1,
    }
    assert (status["build"], status["article_model"]) == ("ready", "trained")
    assert home.store.baike.get("starter-albert-einstein").infobox["外文名"] == "Albert Einstein"


def test_the_trained_ranker_and_the_corrections_answer(home):
    asked = ["Albert Einstein", "The Northern Capital", "Zzyzx"]
    ranked, corrected, rejected = home.linkers().articles.link_many(asked)
    assert (ranked["source"], ranked["candidates"][0]["id"]) == (
        "ranker",
        "starter-albert-einstein",
    )
    assert (corrected["source"], corrected["candidates"][0]["id"]) == ("known", "starter-beijing")
    assert (rejected["source"], rejected["status"]) == ("known", "no_match")


def test_the_trained_comment_model_and_the_aliases_answer(home):
    linker = home.linkers().comments
    assert linker.model.name.startswith("trained-")
    taught, imported = titles(linker, [given("听大喇叭怎么说", "大喇叭"), "支持小钢炮儿"])
    assert taught["大喇叭"] == imported["小钢炮儿"] == {"冯小刚"}


def test_what_it_stored_is_one_earlier_import(home, run):
    [earlier] = json.loads(run(home, "imports", "list", "--json").stdout)
    assert (earlier["kind"], earlier["read"]) == ("earlier", 91)


def test_its_twins_are_merged_by_the_next_build(tmp_path):
    shutil.copytree(Path(__file__).with_name("homes") / "format-1", tmp_path / "home")
    store = Home(Settings(tmp_path / "home")).own
    (_, first), (_, second), *_ = store.baike.scan()
    # As if two crawls had given one entry.
    store.baike.put({2: replace(first, id=second.id, url="")})
    opened = baikelink.open(tmp_path / "home")
    built = opened.build()
    assert built["merged"] == 1
    assert any(first.title in notice for notice in built["notices"])
    assert store.baike.get(second.id).id == first.id
    assert opened.build()["merged"] == 0


def test_the_review_queue_keeps_its_sheet(home):
    reviews = home.folder / "reviews"
    client = signed_in(create_app(home.linkers, reviewing=Reviewing(home.settings, TOKEN)))
    [queue] = reviews.glob("*.json")
    assert "Mercury" in client.get(f"/review/{queue.stem}").text
    assert "Mercury,which?" in client.get(f"/review/{queue.stem}?download=csv").text


def test_decisions_kept_beside_the_starter_pass_to_the_users_store(fresh_home):
    url = "https://baike.baidu.com/item/北京"
    beside = Store(fresh_home.folder / "starter" / "store.sqlite")
    beside.links.add(KnownLink(*pair) for pair in starter.known_pairs().items())
    beside.links.add([KnownLink("Old Peking", ["starter-beijing"]), KnownLink("Water", [])])
    fresh_home.own.links.add([KnownLink("Old Peking", [url]), KnownLink("Removed", [])])

    store = fresh_home.store
    assert dict(store.links) == {"Old Peking": ["starter-beijing"], "Water": []}
    [moved] = store.links.like("Old Peking")
    assert (moved.targets[0].written, len(beside.corrections)) == (url, 0)
    store.corrections.undo(moved.step)
    assert dict(store.links) == {"Water": []}
