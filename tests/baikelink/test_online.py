"""`--online` from the command line, against local servers."""

import json

import pytest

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
    assert (result["translation"], result["notices"]) == ("北京", [])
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
    assert online | {"notices": online["notices"][2:]} == offline


def test_a_batch_asks_a_failing_service_once(run, fresh_home, google, wikipedia, tmp_path):
    google.status = wikipedia.status = 429
    titles, output = tmp_path / "titles.txt", tmp_path / "linked.jsonl"
    titles.write_text("Teacup\nSaucer\nKettle\n")
    assert run(fresh_home, "--online", "link", "--input", titles, "--output", output).exit_code == 0
    assert [bool(json.loads(line)["notices"]) for line in output.read_bytes().splitlines()] == [
        1
    ] * 3
    assert len(google.requests) == len(wikipedia.requests) == 1
