"""Baike's API as a source of candidates, against a local server."""

import json

import pytest

from clal.online import baike as client
from tests.clal.online import servers
from tests.clal.online.servers import page, translated

google, wikipedia, baike = servers.google, servers.wikipedia, servers.baike
KEY = "bce-v3/secret-key"
SENSES = [
    {"lemma_id": 2, "lemma_title": "热泵", "lemma_desc": "2010年出版的图书", "is_default": 0},
    {"lemma_id": "1", "lemma_title": "热泵", "lemma_desc": "制热装置", "is_default": 1},
]
TEXTS = {
    "1": "热泵（Heat pump）是一种将热能从低温处转移到高温处的装置[1]。",
    "2": "《热泵》是2010年机械工业出版社出版的图书。",
}


def documented(asked):
    if "lemma_title" in asked:
        return {"request_id": "r", "result": SENSES}
    entry = {"abstract_plain": TEXTS[asked["search_key"]], "content_plain": None, "classify": []}
    return {"request_id": "r", "code": 0, "result": entry}


@pytest.fixture
def link(run, fresh_home, google, wikipedia, baike, monkeypatch):
    monkeypatch.setenv("BAIKELINK_BAIKE_KEY", KEY)
    monkeypatch.setattr(client, "SECONDS_BETWEEN_CALLS", 0)
    google.reply, baike.reply = lambda _: translated("热泵"), documented
    wikipedia.reply = lambda asked: page(asked["titles"], missing="")

    def invoke(title="Heat pump", switch="--online"):
        result = run(fresh_home, switch, "link", title, "--json")
        assert result.exit_code == 0, result.stderr
        assert KEY not in result.output
        return json.loads(result.stdout)

    yield invoke
    files = (path for path in fresh_home.folder.rglob("*") if path.is_file())
    assert not any(KEY.encode() in path.read_bytes() for path in files)


def test_its_entries_are_ranked_and_kept(link, baike, run, fresh_home):
    result = link()
    assert (result["baike_id"], result["baike_title"]) == ("1", "热泵")
    assert result["candidates"][0]["summary"].endswith("装置。")
    assert {request["key"] for request in baike.requests} == {f"Bearer {KEY}"}
    assert baike.requests[0]["path"] == "/lemma/get_list_by_title"
    baike.requests.clear()
    assert link()["baike_id"] == "1"
    assert run(fresh_home, "build").exit_code == 0
    assert link(switch="--offline")["baike_id"] == "1"
    assert link("Beijing")["baike_title"] == "北京"
    assert not baike.requests


def test_it_is_not_asked_offline_or_without_a_key(link, baike, monkeypatch):
    link(switch="--offline")
    monkeypatch.delenv("BAIKELINK_BAIKE_KEY")
    assert link()["baike_id"] is None
    assert not baike.requests


@pytest.mark.parametrize(
    ("status", "reply", "said"),
    [
        (401, {"code": 216003, "message": f"bad key {KEY}"}, "refused the key"),
        (200, {"code": "InvalidApiKey", "message": "API key not found"}, "refused the key"),
        (200, {"error_code": 18, "error_msg": "qps request limit reached"}, "is limiting"),
        (429, {}, "is limiting"),
        (200, {"code": "QPSLimit", "message": "too many requests"}, "is limiting"),
        (200, {"code": KEY, "message": KEY}, "reported the error"),
        (200, "<html>Sign in</html>", "did not send JSON"),
        (500, {}, "500"),
    ],
)
def test_a_failure_is_said_and_not_remembered(link, baike, status, reply, said):
    baike.status, baike.reply = status, lambda _: reply
    result = link()
    assert said in result["notices"][0]
    assert result["degraded"]
    baike.status, baike.reply = 200, documented
    assert link()["baike_id"] == "1"
