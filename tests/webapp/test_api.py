import socket
from dataclasses import fields
from pathlib import Path

import pytest
import requests
from jsonschema import validate

from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from baikelink.jobs.titles import link_title
from indexer.limits import LIMITS, MEGABYTE, Limits
from indexer.problems import HomeError
from tests.webapp.conftest import running
from webapp.app import create_app
from webapp.schemas import openapi

ARTICLE = "范冰冰错失金马影后被冯小刚怼"


def check_schema(value, name):
    validate(value, {"$ref": f"#/components/schemas/{name}", "components": openapi()["components"]})


def assert_problem(response, status):
    assert (response.status_code, response.mimetype) == (status, "application/problem+json")
    check_schema(response.json, "Problem")
    assert response.json["status"] == status


def test_a_title_gives_the_linkers_own_result(client, starter_home):
    result = client.get("/api/link?title=Beijing&limit=3&translation=&direction=").json
    assert result == link_title(starter_home.linkers(), "Beijing", limit=3)
    assert result["candidates"][0]["title"].startswith("北京")


@pytest.mark.parametrize("title", ["Albert Einstein", "Mercury", "Qzxv Wkjh", "AC/DC", "范冰冰"])
def test_every_kind_of_answer_fits_the_openapi_file(client, title):
    response = client.get("/api/link", query_string={"title": title})
    assert response.status_code == 200
    check_schema(response.json, "LinkResult")


def test_a_title_may_bring_its_context(client):
    assert client.get("/api/link?title=Mercury&context=astronomy").json["baike_title"] == "水星"
    titles = ["Mercury", {"title": "Mercury", "context": "chemistry"}]
    results = client.post("/api/link", json={"titles": titles}).json["results"]
    assert [result["baike_title"] for result in results] == [None, "汞"]


def test_a_given_translation_is_used(client):
    result = client.get("/api/link?title=Qzxv&translation=上海").json
    assert result["translation"] == "上海"
    assert result["candidates"][0]["title"].startswith("上海")


@pytest.mark.parametrize(
    "query",
    [
        "",
        "title=%20%E2%80%8B",
        "title=" + "a" * (LIMITS.title_characters + 1),
        "title=Beijing&limit=0",
        "title=Beijing&limit=ten",
        f"title=Beijing&limit={LIMITS.candidates + 1}",
        "title=Beijing&direction=up",
    ],
    ids=lambda query: query[:30],
)
def test_a_bad_query_is_a_400(client, query):
    assert_problem(client.get("/api/link?" + query), 400)


def test_a_batch_keeps_its_order_and_goes_on_past_bad_titles(client):
    body = r'{"titles": ["Beijing", " ", 1984, NaN, "\ud83d", "Mercury"], "limit": 2}'
    results = client.post("/api/link", data=body).json["results"]
    assert [r["title"] for r in results] == ["Beijing", " ", "1984", "", "\ufffd", "Mercury"]
    assert [r["status"] == "error" for r in results] == [False, True, False, True, False, False]
    assert len(results[0]["candidates"]) == 2
    for result in results:
        check_schema(result, "LinkResult")


@pytest.mark.parametrize("route", ["/api/link", "/api/comments"])
@pytest.mark.parametrize(
    "body",
    [b"", b"\xff", b"[]", b"{}", b"[" * 100_000, b'{"titles": "x", "comments": []}'],
    ids=lambda body: repr(body[:12]),
)
def test_a_malformed_body_is_a_400(client, route, body):
    assert_problem(client.post(route, data=body), 400)


def test_comments_are_linked_and_explained(client):
    thread = {"id": 7, "article": ARTICLE, "comments": [{"text": "😀范冰冰加油"}]}
    result = client.post("/api/comments?explain=true", json=thread).json
    check_schema(result, "ThreadResult")
    mention = result["comments"][0]["mentions"][0]
    assert (result["id"], mention["start"], mention["end"]) == (7, 1, 4)
    assert result["entities"][mention["entities"][0]]["english"]["title"] == "Fan Bingbing"
    assert len(mention["attention"]["characters"]) == 6


def test_a_span_outside_its_text_is_named(client):
    comment = {"text": "她", "mentions": [{"start": 0, "end": 2}]}
    response = client.post("/api/comments", json={"comments": [comment]})
    assert_problem(response, 400)
    assert "outside its text" in response.json["detail"]


def test_requests_past_a_limit_are_refused_before_any_linking():
    limits = Limits(batch_titles=2, batch_comments=2, upload_bytes=200)
    client = create_app(pytest.fail, limits).test_client()
    assert_problem(client.post("/api/link", json={"titles": list("abc")}), 413)
    assert_problem(client.post("/api/comments", json={"comments": list("abc")}), 413)
    assert_problem(client.post("/api/link", json={"titles": ["a" * 200]}), 413)
    with running(client.application) as url:
        assert requests.post(f"{url}/api/link", data=iter([b" " * 201])).status_code == 413


def test_unknown_routes_and_methods_are_problems_too(client):
    assert_problem(client.get("/api/nothing"), 404)
    assert_problem(response := client.get("/api/comments"), 405)
    assert "POST" in response.allow


def test_health_does_not_need_the_home_but_readiness_does(client):
    def unbuilt():
        raise HomeError("not_built")

    assert client.get("/readyz").json == {"status": "ok"}
    broken = create_app(unbuilt).test_client()
    assert broken.get("/healthz").status_code == 200
    assert_problem(broken.get("/readyz"), 503)
    page = broken.get("/?q=Beijing")
    assert page.status_code == 503
    assert "baikelink build" in page.text


@pytest.mark.slow
def test_a_search_server_that_is_down_is_a_503(tmp_path):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        search_url = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        client = create_app(Home(Settings(tmp_path, search_url)).linkers).test_client()
        assert_problem(client.get("/api/link?title=Beijing"), 503)
        assert_problem(client.post("/reconcile", data={"queries": '{"q": {"query": "C"}}'}), 503)


def test_the_openapi_file_covers_every_api_route(app, client):
    routes = {rule.rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("api.")}
    assert set(client.get("/api/openapi.json").json["paths"]) == routes - {"/api/openapi.json"}
    assert openapi()["components"]["schemas"]["Limit"]["maximum"] == LIMITS.candidates


@pytest.mark.parametrize("name", [field.name for field in fields(Limits)])
def test_each_limit_is_documented(name):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    value = getattr(LIMITS, name)
    shown = f"{value:,}" if value % MEGABYTE else f"{value // MEGABYTE:,} MB"
    assert f"| `{name}` | {shown} |" in manual


def test_an_explanation_grows_with_the_comment_and_no_faster(client):
    def size(repeats):
        thread = {"article": ARTICLE, "comments": ["范冰冰真是好看，大家都这么说。" * repeats]}
        return len(client.post("/api/comments?explain=true", json=thread).data)

    assert size(120) <= 5 * size(30)


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/api/link", {"titles": ["a"] * 3000, "limit": 50}),
        ("/api/comments", {"comments": ["长" * 9000] * 120}),
    ],
)
def test_costly_requests_are_refused_before_any_linking(route, body):
    assert_problem(create_app(pytest.fail).test_client().post(route, json=body), 413)
