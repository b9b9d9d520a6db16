"""The cluster engine on a real server, with both clients and injected faults."""

import json
import shutil

import pytest

from indexer.article import Article
from indexer.problems import HomeError, SearchUnavailableError
from indexer.search import bulk
from indexer.search.engines import choose_engine
from tests.indexer.search.servers import ask, cluster_url, forward

pytestmark = pytest.mark.cluster


@pytest.fixture
def engine(proxy, tmp_path, monkeypatch):
    cleaner = choose_engine(cluster_url())
    monkeypatch.setattr(bulk, "_PAUSES", (0, 0, 0))
    yield choose_engine(proxy.url)
    for manifest in tmp_path.rglob("index.json"):
        cleaner.discard(manifest.parent)


def name_of(folder):
    return json.loads((folder / "index.json").read_text())["name"]


def aliases_of(folder):
    aliases = ask("GET", f"/{name_of(folder)}/_alias")[name_of(folder)]["aliases"]
    return [alias for alias in aliases if "used-by" not in alias]


def reject_first_item(status, times):
    remaining = [None] * times

    def intercept(request):
        if "_bulk" not in request.path or not remaining:
            return None
        remaining.pop()
        request.body = request.body.split(b"\n", 2)[2]
        others = forward(request)[1]["items"] if request.body else []
        rejected = {"index": {"status": status, "error": {"reason": "the disk is full"}}}
        return 200, {"items": [rejected, *others]}

    return intercept


def test_each_server_gets_its_own_client(engine, proxy, entries, tmp_path):
    engine.write(tmp_path / "index", entries)
    assert proxy.requests[-1].headers["user-agent"].startswith(f"{proxy.product}-py/")


def test_the_alias_moves_only_on_success(engine, proxy, entries, tmp_path):
    first, failed, second = (tmp_path / name for name in ("first", "failed", "second"))
    engine.write(first, entries)
    engine.publish(first)
    alias = aliases_of(first)
    entries.add([Article("上海", "shanghai")])
    proxy.intercept = reject_first_item(400, times=1)
    with pytest.raises(SearchUnavailableError, match=r"rejected 1 entries .*the disk is full"):
        engine.write(failed, entries, first)
    engine.write(second, entries, first)
    assert len(alias) == 1
    assert [aliases_of(folder) for folder in (first, failed, second)] == [alias, [], []]
    engine.publish(second)
    assert [aliases_of(folder) for folder in (first, second)] == [[], alias]
    engine.discard(failed)
    assert ask("GET", f"/{name_of(failed)}")["status"] == 404


def test_items_that_a_busy_server_turns_away_are_retried(engine, proxy, entries, tmp_path):
    proxy.intercept = reject_first_item(429, times=2)
    engine.write(tmp_path / "index", entries)
    assert engine.open(tmp_path / "index").search("北京", 1)[0].row == entries.row_of("beijing")
    full = 429, {"error": {"reason": "disk usage exceeded flood-stage watermark"}}
    proxy.intercept = lambda request: full if "_bulk" in request.path else None
    with pytest.raises(SearchUnavailableError, match="flood-stage watermark"):
        engine.write(tmp_path / "busy", entries)


def test_items_that_vanish_are_noticed(engine, proxy, entries, tmp_path):
    proxy.intercept = reject_first_item(201, times=1)
    with pytest.raises(SearchUnavailableError, match="8 of the 9"):
        engine.write(tmp_path / "index", entries)


def test_two_homes_and_a_copy_share_a_server(engine, entries, tmp_path):
    ours, theirs, copy = (tmp_path / home / "index" for home in ("ours", "theirs", "copy"))
    for folder in (ours, theirs):
        engine.write(folder, entries)
        engine.publish(folder)
    assert [] != aliases_of(ours) != aliases_of(theirs)
    shutil.copytree(ours, copy)
    engine.discard(copy)
    engine.discard(theirs)
    assert engine.open(ours).search("北京", 1)


def test_shards_and_replicas_are_settings_that_keep_the_ranking(
    engine, proxy, entries, tmp_path, monkeypatch
):
    one, three = tmp_path / "one", tmp_path / "three"
    engine.write(one, entries)
    monkeypatch.setenv("BAIKELINK_SEARCH_SHARDS", "3")
    monkeypatch.setenv("BAIKELINK_SEARCH_REPLICAS", "2")
    sharded = choose_engine(proxy.url)
    assert sharded.identity != engine.identity
    sharded.write(three, entries, one)
    sharded.publish(three)
    settings = ask("GET", f"/{name_of(three)}/_settings")[name_of(three)]["settings"]["index"]
    assert (settings["number_of_shards"], settings["number_of_replicas"]) == ("3", "2")
    assert sharded.open(three).search("中国北京", 10) == engine.open(one).search("中国北京", 10)


def test_scores_agree_with_the_embedded_engine(engine, entries, tmp_path):
    embedded = choose_engine("")
    embedded.write(tmp_path / "embedded", entries)
    engine.write(tmp_path / "cluster", entries)
    ours = embedded.open(tmp_path / "embedded").search("中国北京", 10)
    theirs = engine.open(tmp_path / "cluster").search("中国北京", 10)
    scaled = [{hit.row: hit.score / hits[0].score for hit in hits} for hits in (ours, theirs)]
    assert scaled[0] == pytest.approx(scaled[1], abs=0.01)
    with pytest.raises(HomeError, match="another search engine"):
        embedded.open(tmp_path / "cluster")


def test_a_red_index_is_replaced(engine, proxy, entries, tmp_path):
    engine.write(red := tmp_path / "red", entries)
    lost = 503, {"error": {"type": "no_shard_available_action_exception"}}
    proxy.intercept = lambda request: lost if name_of(red) in request.path else None
    with pytest.raises(SearchUnavailableError, match="baikelink build"):
        engine.open(red).check()
    engine.write(tmp_path / "new", entries, red)
    assert engine.open(tmp_path / "new").search("北京", 1)


def test_an_index_outlives_one_of_two_machines_at_the_same_path(
    engine, entries, tmp_path, monkeypatch
):
    engine.write(folder := tmp_path / "index", entries)
    with monkeypatch.context() as patch:
        patch.setattr("socket.gethostname", lambda: "the other machine")
        (theirs := engine.open(folder)).check()
    engine.discard(folder)
    assert theirs.search("北京", 1)
    ask("DELETE", f"/{name_of(folder)}")


def test_counts_are_sent_only_when_set(engine, proxy, entries, tmp_path):
    engine.write(tmp_path / "index", entries)
    engine.publish(tmp_path / "index")
    assert not any(b"number_of_" in request.body for request in proxy.requests)
