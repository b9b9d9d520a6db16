import os
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests

from indexer.problems import InputError
from webapp.serving import application, listen

ROOT = Path(__file__).parents[2]
SERVE = ("-m", "baikelink", "serve", "--port", "0", "--workers", "2")
WAITRESS = """
from webapp import serving
from baikelink.home import settings
listener = serving.listen("127.0.0.1", 0)
print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
serving.run_waitress(serving.application(settings.Settings.from_environment()), listener, 1)
"""


@contextmanager
def server(home, *arguments):
    environment = os.environ | {"BAIKELINK_HOME": str(home), "BAIKELINK_TOKEN": ""}
    with subprocess.Popen(
        [sys.executable, *arguments], cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        finally:
            process.terminate()


def test_a_port_in_use_is_one_clear_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(
            InputError, match=f"^Cannot listen on 127.0.0.1 port {port}: .*in use.$"
        ):
            listen("127.0.0.1", port)


@pytest.mark.parametrize(("token", "shown"), [("", "BAIKELINK_TOKEN"), ("secret", 'name="token"')])
def test_looking_local_is_not_enough_to_write(starter_home, monkeypatch, token, shown):
    monkeypatch.setenv("BAIKELINK_TOKEN", token)
    client = application(starter_home.settings, loopback=True).test_client()
    assert shown in client.get("/review").text
    assert client.post("/review", data={"titles": "Mercury"}).status_code == 403


@pytest.mark.parametrize(("hosts", "status"), [("", 403), ("a.example, wiki.example:80", 200)])
def test_a_loopback_server_answers_only_to_named_hosts(starter_home, monkeypatch, hosts, status):
    monkeypatch.setenv("BAIKELINK_HOSTS", hosts)
    client = application(starter_home.settings, loopback=True).test_client()
    headers = {"Host": "wiki.example", "X-Forwarded-Host": "localhost"}
    assert client.get("/api/link?title=Beijing", headers=headers).status_code == status


@pytest.mark.parametrize(
    ("origin", "is_allowed"),
    [
        ("http://127.0.0.1:3333", True),
        ("https://refine.example", True),
        ("https://x.example", False),
    ],
)
def test_only_local_and_named_pages_may_read(starter_home, monkeypatch, origin, is_allowed):
    monkeypatch.setenv("BAIKELINK_ORIGINS", "https://refine.example/")
    client = application(starter_home.settings).test_client()
    allowed = client.get("/reconcile", headers={"Origin": origin}).access_control_allow_origin
    assert allowed == (origin if is_allowed else None)


def test_a_script_may_send_the_token(starter_home, monkeypatch):
    monkeypatch.setenv("BAIKELINK_TOKEN", "secret")
    client = application(starter_home.settings).test_client()
    assert 'name="file"' in client.get("/review", headers={"Authorization": "Bearer secret"}).text


@pytest.mark.slow
def test_serve_builds_the_starter_and_gives_many_clients_the_same_answers(tmp_path):
    def ask(_number):
        thread = {"article": "范冰冰获奖", "comments": ["她真棒"]}
        linked = requests.post(f"{url}/api/comments", json=thread)
        return requests.get(f"{url}/api/link?title=Beijing").json(), linked.json()

    with server(tmp_path / "home", *SERVE) as url, ThreadPoolExecutor(16) as clients:
        answers = list(clients.map(ask, range(48)))
        assert answers[0][0]["status"] == "matched"
        assert answers == [ask(0)] * 48
        overlong = requests.get(f"{url}/api/link", params={"title": "长" * 2000})
        assert overlong.json()["status"] == 400
        token = (tmp_path / "home" / "token").read_text()
        assert 'name="file"' in requests.Session().get(f"{url}/review/token?token={token}").text


@pytest.mark.slow
def test_serve_prints_its_addresses_and_stops_when_its_terminal_closes(starter_home):
    with subprocess.Popen(
        [sys.executable, *SERVE],
        cwd=ROOT,
        env=os.environ | {"BAIKELINK_HOME": str(starter_home.folder)},
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        try:
            printed = process.stdout.readline() + process.stdout.readline()
            assert "identifierSpace" in requests.get(re.search(r"\S+/reconcile", printed)[0]).text
            process.send_signal(signal.SIGHUP)
            assert process.wait(60) == 0
        finally:
            process.terminate()


@pytest.mark.slow
def test_waitress_serves_the_same_app(starter_home):
    with server(starter_home.folder, "-c", WAITRESS) as url:
        assert requests.get(f"{url}/api/link?title=Beijing").json()["status"] == "matched"
        manifest = requests.get(f"{url}/reconcile", headers={"X-Forwarded-Proto": "https"}).json()
        assert manifest["view"]["url"].startswith("https://")


@pytest.mark.slow
def test_plain_gunicorn_serves_wsgi_py_read_only(starter_home):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url, descriptor = f"http://127.0.0.1:{listener.getsockname()[1]}", listener.fileno()
        command = [sys.executable, "-m", "gunicorn", "--no-control-socket", "wsgi:app"]
        environment = os.environ | {"BAIKELINK_HOME": str(starter_home.folder)}
        process = subprocess.Popen(
            [*command, f"--bind=fd://{descriptor}"],
            cwd=ROOT,
            env=environment,
            pass_fds=[descriptor],
        )
    with process:
        try:
            assert "北京" in requests.get(f"{url}/?q=Beijing").text
            assert requests.post(f"{url}/review", data={"titles": "Mercury"}).status_code == 403
        finally:
            process.terminate()
