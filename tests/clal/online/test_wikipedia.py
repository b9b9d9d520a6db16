import gzip
import json
import time
from types import SimpleNamespace

import pytest

from clal.online import guard
from clal.online.errors import OnlineError
from tests.clal.online.servers import page


@pytest.fixture
def replay(shared, wikipedia):
    """Serves the recorded reply to the page request that holds this title or page id."""
    packed = (shared / "formats/mediawiki-api/recorded-requests.json.gz").read_bytes()
    recorded = json.loads(gzip.decompress(packed))["http://en.wikipedia.org/w/api.php"]

    def serve(subject):
        wikipedia.reply = lambda _: next(
            reply
            for request, reply in recorded.items()
            if "info|pageprops" in request and subject in dict(json.loads(request)).values()
        )

    return serve


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        ("area", ("Area", False, "")),
        ("castor", ("Castor", True, "")),
        (24337758, ("BPP (complexity)", False, "BPP (complexity)#Problems")),
    ],
)
def test_recorded_pages(connect, replay, subject, expected):
    replay(subject)
    article = connect().article(str(subject))
    assert (article.title, article.disambiguation, article.redirect) == expected
    assert article.url == "https://en.wikipedia.org/wiki/" + article.title.replace(" ", "_")


def test_recorded_error(connect, wikipedia, shared):
    error = json.loads((shared / "formats/mediawiki-api/api_error.json").read_bytes())
    wikipedia.reply = lambda _: error
    with pytest.raises(OnlineError, match="unknown_action"):
        connect().article("Area")


def test_an_article_is_split_into_summary_and_body_and_fetched_once(connect, wikipedia):
    extract = "Suzhou is a city.\n\n\n== History ==\n\n=== Wu ===\nIt is old."
    wikipedia.reply = lambda _: page("Suzhou", extract=extract, links=[{"title": "Jiangsu"}])
    services = connect()
    article = services.article("Suzhou")
    assert (article.summary, article.body) == ("Suzhou is a city.", "History\n\nWu\n\nIt is old.")
    assert article.links == ["Jiangsu"]
    assert services.article("Suzhou") == article
    assert [request["titles"] for request in wikipedia.requests] == ["Suzhou"]


def test_a_redirect_to_a_section_is_marked(connect, wikipedia):
    steps = [{"from": "A", "to": "B"}, {"from": "B", "to": "Film", "tofragment": "Cast"}]
    wikipedia.reply = lambda _: page("Film", steps)
    article = connect().article("A")
    assert (article.title, article.redirect) == ("Film", "Film#Cast")


@pytest.mark.parametrize(
    "reply",
    [
        page("Nothing", missing=""),
        {"query": {"pages": {"-1": {"title": "<", "invalid": ""}}}},
        page("Talk:Area", ns=1),
        {"query": {"interwiki": [{"title": "fr:Paris", "iw": "fr"}]}},
    ],
)
def test_what_is_no_article_is_none(connect, wikipedia, reply):
    wikipedia.reply = lambda _: reply
    assert connect().article("Anything") is None


@pytest.mark.parametrize("title", ["Beijing|Paris", "F#"])
def test_a_title_that_the_api_would_misread_is_not_sent(connect, wikipedia, title):
    assert connect().article(title) is None
    assert not wikipedia.requests


def test_the_operator_is_named_in_the_user_agent(connect, wikipedia):
    wikipedia.reply = lambda _: page("Area")
    connect(contact="运营 ops@example.org").article("Area")
    assert wikipedia.requests[0]["agent"].startswith(
        "baikelink (%E8%BF%90%E8%90%A5 ops@example.org)"
    )


@pytest.mark.parametrize(
    ("status", "reply", "reason"),
    [
        (200, {"error": {"code": "maxlag"}}, "is busy"),
        (429, "Too many requests", "BAIKELINK_CONTACT"),
        (503, "Down", "HTTP status 503"),
        (200, "<p>Welcome</p>", "did not send JSON"),
    ],
)
def test_a_refusal_pauses_for_as_long_as_asked(
    connect, wikipedia, monkeypatch, status, reply, reason
):
    wikipedia.status, wikipedia.reply = status, lambda _: reply
    wikipedia.headers = {"Retry-After": "20"}
    services = connect()
    for title in ("First", "Second"):
        with pytest.raises(OnlineError, match=reason):
            services.article(title)
    assert len(wikipedia.requests) == 1

    wikipedia.status, wikipedia.reply = 200, lambda _: page("First")
    monkeypatch.setattr(guard, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 21))
    assert services.article("First").title == "First"


def test_a_server_that_is_down(connect, wikipedia):
    wikipedia.shutdown()
    wikipedia.server_close()
    with pytest.raises(OnlineError, match="Wikipedia could not be reached"):
        connect().article("Area")
