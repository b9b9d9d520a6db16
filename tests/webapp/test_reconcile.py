import json
from urllib.parse import quote

import pytest
from jsonschema import Draft7Validator
from referencing import Registry
from referencing.jsonschema import DRAFT7

EINSTEIN = "starter-albert-einstein"
EXTENSION = {
    "ids": [EINSTEIN, "missing"],
    "properties": [{"id": name} for name in ("url", "summary", "职业", "english_title")],
}


def reconcile(client, **queries):
    reply = client.post("/reconcile", data={"queries": json.dumps(queries)}).json
    return {key: answer["result"] for key, answer in reply.items()}


def test_only_a_matched_leader_is_marked_and_a_blank_cell_stops_nothing(client):
    found = reconcile(
        client, a={"query": "Albert Einstein", "limit": 3}, b={"query": " "}, c={"query": "Mercury"}
    )
    assert found["a"][0]["id"] == EINSTEIN
    assert [candidate["match"] for candidate in found["a"]] == [True, False, False]
    assert found["b"] == []
    assert not any(candidate["match"] for candidate in found["c"])


@pytest.mark.parametrize("cell", ["北京", "https://baike.baidu.com/item/北京"])
def test_chinese_titles_and_baike_urls_give_entries_too(client, cell):
    assert reconcile(client, q={"query": cell})["q"][0]["id"] == "starter-beijing"


def test_a_property_tells_namesakes_apart(client):
    def leader(value):
        query = {"query": "Mercury", "properties": [{"pid": "kind", "v": value}]}
        return reconcile(client, q=query)["q"][0]["name"]

    assert leader("planet") == "水星"
    assert leader([{"id": "Q11344", "name": "chemical element"}]) == "汞"


def test_data_extension(client):
    rows = client.post("/reconcile", data={"extend": json.dumps(EXTENSION)}).json["rows"]
    assert rows[EINSTEIN]["url"][0]["str"].startswith("https://baike.baidu.com/item/")
    assert rows[EINSTEIN]["职业"] == [{"str": "物理学家"}]
    assert rows[EINSTEIN]["english_title"] == [{"str": "Albert Einstein"}]
    assert rows["missing"]["summary"] == []
    assert {"id": "职业", "name": "职业"} in client.get("/reconcile/properties").json["properties"]


@pytest.mark.parametrize("prefix", ["阿尔伯特", "Albert Ein", EINSTEIN])
def test_entities_are_suggested_in_either_language(client, prefix):
    reply = client.get("/reconcile/suggest/entity", query_string={"prefix": prefix}).json
    assert reply["result"][0]["id"] == EINSTEIN


def test_the_preview_alone_may_be_framed(client):
    preview = client.get(f"/reconcile/preview?id={EINSTEIN}")
    assert "爱因斯坦" in preview.text
    assert "frame-ancestors" not in preview.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in client.get("/").headers["Content-Security-Policy"]
    assert client.get(f"/reconcile/view?id={EINSTEIN}").location.endswith(quote("爱因斯坦"))
    assert client.get("/reconcile/preview?id=missing").status_code == 404


def test_urls_follow_the_proxy(client):
    forwarded = {"Proto": "https", "Host": "example.org", "Prefix": "/baike"}
    headers = {f"X-Forwarded-{name}": value for name, value in forwarded.items()}
    manifest = client.get("/reconcile", headers=headers).json
    assert manifest["preview"]["url"] == "https://example.org/baike/reconcile/preview?id={{id}}"
    assert manifest["suggest"]["entity"]["service_url"] == "https://example.org/baike/reconcile"


@pytest.mark.parametrize("queries", ["{", "[]", '{"q": 1}', '{"q": {"properties": [{"v": {}}]}}'])
def test_errors_are_readable_from_another_origin(client, queries):
    openrefine = "http://127.0.0.1:3333"
    response = client.post("/reconcile", data={"queries": queries}, headers={"Origin": openrefine})
    assert (response.status_code, response.access_control_allow_origin) == (400, openrefine)


def test_replies_fit_the_protocols_schemas(client, shared):
    folder = shared / "formats" / "reconciliation"
    schemas = {path.stem: json.loads(path.read_bytes()) for path in folder.glob("schemas/*.json")}
    registry = Registry().with_resources(
        (schema.get("$id") or schema["id"], DRAFT7.create_resource(schema))
        for schema in schemas.values()
    )
    batches = [path.read_text() for path in folder.glob("examples/*query-batch/valid/*.json")]
    requests = [
        ("manifest", "", {}),
        ("suggest-entities-response", "/suggest/entity", {"prefix": "北"}),
        ("suggest-properties-response", "/suggest/property", {"prefix": "year"}),
        ("data-extension-property-proposal", "/properties", {"type": "entry", "limit": 9}),
        ("data-extension-response", "", {"extend": json.dumps(EXTENSION)}),
        ("reconciliation-result-batch", "", {"queries": '{"q": {"query": "Beijing"}}'}),
        *(("reconciliation-result-batch", "", {"queries": batch}) for batch in batches),
    ]
    for name, path, query in requests:
        response = client.get(f"/reconcile{path}", query_string=query)
        assert response.status_code == 200
        Draft7Validator(schemas[name], registry=registry).validate(response.json)


def test_a_third_party_client_reconciles_a_column(url):
    import pandas
    import reconciler

    table = pandas.DataFrame({"title": ["Albert Einstein", "Mercury"], "kind": ["1879", "planet"]})
    found = reconciler.reconcile(
        table["title"],
        type_id="entry",
        property_mapping={"detail": table["kind"]},
        reconciliation_endpoint=f"{url}/reconcile",
    )
    assert list(found["name"]) == ["阿尔伯特·爱因斯坦", "水星"]


def test_candidates_carry_their_kind_and_a_type_restricts_them(client):
    def types(candidate):
        return {each["id"] for each in candidate["type"]} - {"entry"}

    found = reconcile(
        client,
        plain={"query": "Beijing"},
        company={"query": "Apple", "type": "organisation"},
        person={"query": "Beijing", "type": "person"},
    )
    assert types(found["plain"][0]) == {"place"}
    assert found["company"][0]["name"] == "苹果公司"
    assert all(types(candidate) == {"person"} for candidate in found["person"])
    assert not any(candidate["match"] for candidate in found["person"])
