"""`--online` from the command line, against local servers."""

import json

import pytest

from baikelink.home.linkers import FROM_STARTER
from clal.online import guard
from tests.clal.online import servers
from tests.clal.online.servers import page, translated

google, wikipedia = servers.google, servers.wikipedia


@pytest.fixture
def link(run, fresh_home, google, wikipedia):
    google.reply = lambda _: translated("北京")
    wikipedia.reply = lambda asked: page(asked["titles"], missing="")

    def invoke(title, switch="--online"):
        result = run(fresh_home, switch, "link", title, "--json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return invoke


def test_offline_nothing_is_sent(link, google, wikipedia):
    assert link("Khanbaliq", "--offline")["article"] is None
    assert google.requests == wikipedia.requests == []


def test_a_title_that_the_store_lacks_is_fetched_and_translated(link, wikipedia, monkeypatch):
    monkeypatch.setenv("BAIKELINK_CONTACT", "ops@example.org")
    wikipedia.reply = lambda _: page("Khanbaliq", extract="Khanbaliq was a capital city of China.")
    result = link("khanbaliq")
    assert result["resolved_title"] == "Khanbaliq"
    assert result["article"]["summary"] == "Khanbaliq was a capital city of China."
    assert (result["translation"], result["notices"]) == ("北京", [FROM_STARTER])
    assert result["candidates"][0]["title"].startswith("北京")
    assert "ops@example.org" in wikipedia.requests[0]["agent"]


def test_a_stored_article_is_not_fetched(link, wikipedia):
    assert link("Beijing")["article"]["title"] == "Beijing"
    assert not wikipedia.requests


def test_a_live_disambiguation_page_offers_its_senses(link, wikipedia):
    senses = [{"title": "Castor (star)"}, {"title": "Castor oil"}]
    wikipedia.reply = lambda _: page("Castor", pageprops={"disambiguation": ""}, links=senses)
    result = link("Castor")
    assert result["status"] == "ambiguous"
    assert "Castor (star)" in result["senses"]


def test_a_live_redirect_to_a_section_is_at_best_for_review(link, wikipedia):
    steps = [{"from": "Old Peking", "to": "Beijing", "tofragment": "History"}]
    wikipedia.reply = lambda _: page("Beijing", steps, extract="Beijing is the capital of China.")
    result = link("Old Peking")
    assert (result["resolved_title"], result["status"]) == ("Beijing", "review")


def test_an_outage_gives_the_offline_answer_with_notices(link, google, wikipedia):
    google.status = wikipedia.status = 503
    online, offline = link("Teacup"), link("Teacup", "--offline")
    assert [notice.split()[0] for notice in online["notices"][:2]] == ["Wikipedia", "Google"]
    assert online.pop("degraded")
    assert online | {"notices": online["notices"][2:]} == offline


def test_googles_error_page_is_never_cached(link, google):
    google.reply = lambda _: translated("Error 500 (Server Error)!!1500.That’s an error.")
    assert link("Teacup")["degraded"]
    google.reply = lambda _: translated("茶杯")
    assert link("Teacup")["translation"] == "茶杯"


def test_comments_make_no_request(run, fresh_home, google, wikipedia):
    result = run(fresh_home, "--online", "comments", "范冰冰和周杰伦去了华为", "--json")
    assert "Fan Bingbing" in result.stdout
    assert google.requests == wikipedia.requests == []


@pytest.fixture
def batch(run, link, fresh_home, tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "RETRY_SECONDS", (0, 0))
    monkeypatch.setattr(guard, "LIMIT_SECONDS", (0, 0))
    titles, output = tmp_path / "titles.txt", tmp_path / "linked.jsonl"
    titles.write_text("Teacup\nSaucer\nKettle\n")

    def invoke():
        result = run(fresh_home, "--online", "link", "--input", titles, "--output", output)
        return result, [json.loads(line) for line in output.read_bytes().splitlines()]

    return invoke


def test_a_batch_waits_out_a_rate_limit(batch, google):
    def limited_once(_asked):
        google.status = 429 if len(google.requests) == 2 else 200
        return translated("茶杯")

    google.reply = limited_once
    assert [row["translation"] for row in batch()[1]] == ["茶杯"] * 3


def test_rows_that_still_fail_are_errors_and_a_rerun_does_only_them(batch, google):
    google.reply = lambda asked: translated("" if asked["q"] == "Saucer" else "茶杯")
    result, rows = batch()
    assert [row["status"] == "error" for row in rows] == [False, True, False]
    assert "failed for 1 of the rows" in result.stderr
    google.reply = lambda _: translated("茶碟")
    result, rows = batch()
    assert "Resuming after 2 of 3" in result.stderr
    assert [row["translation"] for row in rows] == ["茶杯", "茶碟", "茶杯"]


def test_a_live_language_link_is_used_before_google(link, wikipedia, google):
    wikipedia.reply = lambda _: page("Cambaluc", langlinks=[{"lang": "zh", "*": "北京"}])
    result = link("Cambaluc")
    assert (result["translation"], result["translation_source"]) == ("北京", "language_link")
    assert "langlinks" in wikipedia.requests[0]["prop"]
    assert not google.requests
