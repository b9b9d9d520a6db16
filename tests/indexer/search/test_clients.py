"""Settings, secrets and outages, against local stand-ins that need no search server."""

import logging
import shutil
import subprocess
import threading
import traceback
from base64 import b64encode

import pytest

from indexer.problems import InputError, SearchUnavailableError
from indexer.search.engines import choose_engine
from indexer.search.manifest import Manifest
from tests.indexer.search import servers

VERSION = (200, {"version": {"number": "8.19.0"}})
WHOLE = {"timed_out": False, "_shards": {"total": 2, "successful": 2}}


@pytest.fixture
def open_index(tmp_path):
    Manifest("cluster", 1, "index").save(tmp_path)
    return lambda url: choose_engine(url).open(tmp_path)


def answer_searches(proxy, answer):
    proxy.intercept = lambda request: VERSION if request.path == "/" else answer()


def test_a_server_that_is_down_is_unavailable(open_index, entries, tmp_path):
    url = servers.closed_url()
    with pytest.raises(SearchUnavailableError, match=f"{url} cannot be reached"):
        open_index(url).search("北京", 10)
    with pytest.raises(SearchUnavailableError):
        choose_engine(url).write(tmp_path / "new", entries)


def test_a_slow_server_is_given_up_on_and_then_used_again(open_index, proxy, monkeypatch):
    monkeypatch.setenv("BAIKELINK_SEARCH_TIMEOUT", "0.5")
    index, recovered = open_index(proxy.url), threading.Event()
    answer_searches(proxy, lambda: recovered.wait(30) and (200, WHOLE))
    with pytest.raises(SearchUnavailableError, match="in time"):
        index.check()
    assert len(proxy.requests) == 2
    recovered.set()
    assert index.search("北京", 10) == []


@pytest.mark.parametrize(
    "answer",
    [
        (200, WHOLE | {"timed_out": True}),
        (200, WHOLE | {"_shards": {"total": 2, "successful": 1}}),
        (200, {}),
        (200, "a login page"),
        (429, {"error": {"type": "rejected", "reason": "queue is full"}}),
        (502, {"message": "Bad Gateway"}),
    ],
)
def test_a_partial_or_failed_search_is_never_an_empty_one(open_index, proxy, answer):
    answer_searches(proxy, lambda: answer)
    with pytest.raises(SearchUnavailableError):
        open_index(proxy.url).search("北京", 10)


def test_another_kind_of_server_is_named_as_such(open_index, proxy):
    proxy.intercept = lambda _request: (200, {"hello": "world"})
    with pytest.raises(SearchUnavailableError, match="neither Elasticsearch nor OpenSearch"):
        open_index(proxy.url).check()


@pytest.mark.parametrize(
    ("userinfo", "variables", "header"),
    [
        ("me:s%40cret@", {"API_KEY": "unused"}, "Basic " + b64encode(b"me:s@cret").decode()),
        ("", {"USER": "me", "PASSWORD": "s@cret"}, "Basic " + b64encode(b"me:s@cret").decode()),
        ("", {"API_KEY": "s@cret"}, "ApiKey s@cret"),
    ],
)
def test_secrets_reach_the_server_and_nothing_else(
    proxy, entries, tmp_path, monkeypatch, caplog, userinfo, variables, header
):
    caplog.set_level(logging.DEBUG)
    for name, value in variables.items():
        monkeypatch.setenv(f"BAIKELINK_SEARCH_{name}", value)
    answer_searches(proxy, lambda: (401, {}))
    engine = choose_engine(proxy.url.replace("//", f"//{userinfo}"))
    with pytest.raises(SearchUnavailableError, match="BAIKELINK_SEARCH_USER") as caught:
        engine.write(tmp_path / "index", entries)
    assert [request.headers["authorization"] for request in proxy.requests] == [header] * 2
    stored = (tmp_path / "index" / "index.json").read_text()
    seen = "".join(
        [engine.identity, stored, caplog.text, *traceback.format_exception(caught.value)]
    )
    assert "cret" not in seen.replace("test_secrets", "")
    assert header.split()[1] not in seen


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
@pytest.mark.parametrize("product", ["opensearch", "elasticsearch"])
def test_a_private_certificate_needs_the_ca_file(open_index, product, tmp_path, monkeypatch):
    command = (
        "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -keyout key.pem "
        "-out ca.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    both = tmp_path / "both.pem"
    both.write_text((tmp_path / "key.pem").read_text() + (tmp_path / "ca.pem").read_text())
    with servers.proxy(product, both) as proxy:
        answer_searches(proxy, lambda: (200, WHOLE))
        with pytest.raises(SearchUnavailableError, match="CA_FILE"):
            open_index(proxy.url).check()
        monkeypatch.setenv("BAIKELINK_SEARCH_CA_FILE", str(tmp_path / "ca.pem"))
        assert open_index(proxy.url).search("北京", 10) == []


@pytest.mark.parametrize(
    "url",
    ["localhost:9200", "ftp://localhost:21", "http://", "http://me:12/secret@localhost:9200"],
)
def test_a_bad_url_is_explained_without_being_quoted(url):
    with pytest.raises(InputError, match="must look like") as caught:
        choose_engine(url)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    ("name", "value"),
    [("SHARDS", "0"), ("REPLICAS", "many"), ("TIMEOUT", "nan"), ("CA_FILE", "absent.pem")],
)
def test_a_bad_setting_is_named(name, value, monkeypatch):
    monkeypatch.setenv(f"BAIKELINK_SEARCH_{name}", value)
    with pytest.raises(InputError, match=f"BAIKELINK_SEARCH_{name}"):
        choose_engine(servers.closed_url())


def test_a_refusal_gives_the_servers_own_reason(open_index, proxy):
    reason = "action [cluster:monitor/main] is unauthorized for API key"
    proxy.intercept = lambda _request: (403, {"error": {"reason": reason}})
    with pytest.raises(SearchUnavailableError, match="cluster:monitor/main"):
        open_index(proxy.url).check()
