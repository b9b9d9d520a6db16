"""The commands and the API with the text index on a real search server."""

import json

import pytest

from baikelink.home.settings import Settings
from benchmarks.homes import write_records
from indexer.search.engines import choose_engine
from tests.indexer.search import servers
from webapp.serving import application

pytestmark = pytest.mark.cluster

BEIJING = {"id": "beijing", "title": "北京", "summary": "北京（Beijing）是中国的首都。"}


@pytest.fixture(params=["opensearch", "elasticsearch"])
def proxy(request):
    servers.cluster_url()
    with servers.proxy(request.param) as server:
        yield server


@pytest.fixture
def home(tmp_path):
    yield tmp_path / "home"
    for part in (tmp_path / "home" / "builds").glob("text.*"):
        choose_engine(servers.cluster_url()).discard(part)


@pytest.fixture
def clustered(run, home, proxy):
    """Runs a command on a built home, with a password in the search URL."""

    def invoke(*arguments):
        return run(home, "--search-url", proxy.url.replace("//", "//me:hunter2@"), *arguments)

    add(invoke, home, BEIJING)
    built = invoke("build")
    assert built.exit_code == 0, built.stderr
    return invoke


def add(clustered, home, entry):
    dump = write_records(home.parent / "entries.jsonl", [entry])
    assert clustered("import", "baike", dump).exit_code == 0


def best(clustered, title):
    return json.loads(clustered("link", title, "--json").stdout)["candidates"][0]["id"]


def indexes(home):
    """The home's indexes on the server, with the one under its alias first."""
    name = json.loads(next(home.glob("builds/text.*/index.json")).read_text())["name"]
    alias = name.rpartition("-")[0]
    found = servers.ask("GET", f"/{alias}-*/_alias")
    return sorted(found, key=lambda index: alias not in found[index]["aliases"])


def test_rebuilds_move_the_alias_and_free_old_indexes(clustered, home):
    live = indexes(home)
    for title, english in [("上海", "Shanghai"), ("广州", "Guangzhou")]:
        add(clustered, home, {"id": english, "title": title})
        assert clustered("build").exit_code == 0
        assert best(clustered, english) == english
        assert indexes(home)[1:] == live[:1]
        live = indexes(home)
    assert "hunter2" not in clustered("status").output + clustered("status", "--json").output
    assert not any(b"hunter2" in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_a_failed_or_lost_index_is_mended_by_building_again(clustered, home, proxy):
    live = indexes(home)
    add(clustered, home, {"id": "shanghai", "title": "上海"})
    proxy.intercept = lambda request: (507, {}) if "_bulk" in request.path else None
    assert clustered("build").exit_code == 5
    assert indexes(home)[:1] == live
    assert best(clustered, "Beijing") == "beijing"

    proxy.intercept = lambda _request: None
    assert clustered("build").exit_code == 0
    assert indexes(home)[1:] == live
    servers.ask("DELETE", f"/{indexes(home)[0]}")
    assert "baikelink build" in clustered("link", "Shanghai").stderr
    assert clustered("build").exit_code == 0
    assert best(clustered, "Shanghai") == "shanghai"


def test_an_outage_is_a_503_and_never_no_match(clustered, run, home, proxy):
    down = servers.closed_url()
    refused = run(home, "--search-url", down, "link", "Beijing")
    assert (refused.exit_code, refused.stdout) == (5, "")

    client = application(Settings(home, proxy.url)).test_client()
    assert client.get("/api/link?title=Beijing").status_code == 200
    proxy.intercept = lambda _request: (503, {})
    for unlucky in (client, application(Settings(home, down)).test_client()):
        for path in ("/api/link?title=Beijing", "/?q=Beijing", "/readyz"):
            assert unlucky.get(path).status_code == 503
        assert unlucky.post("/api/link", json={"titles": ["Beijing"]}).status_code == 503
        assert unlucky.get("/healthz").status_code == 200
    proxy.intercept = lambda _request: None
    assert client.get("/readyz").status_code == 200
