"""Local stand-ins for Google Translate, the Wikipedia API and Baike's."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from deep_translator.constants import BASE_URLS


class Service(ThreadingHTTPServer):
    """Answers with `reply(parameters)`: a page of HTML, a JSON object, or None to hang."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.status, self.headers = 200, {}
        self.reply = lambda _parameters: ""
        self.requests = []
        self.closing = threading.Event()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parameters = dict(parse_qsl(urlsplit(self.path).query))
        sent = {"agent": self.headers["User-Agent"], "key": self.headers["Authorization"]}
        self.server.requests.append({**parameters, **sent, "path": urlsplit(self.path).path})
        reply = self.server.reply(parameters)
        if reply is None:
            self.server.closing.wait()
            return
        is_page = isinstance(reply, str)
        kind = "text/html; charset=utf-8" if is_page else "application/json"
        self.send_response(self.server.status)
        for name, value in {"Content-Type": kind, **self.server.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((reply if is_page else json.dumps(reply)).encode())

    def log_message(self, *_):
        pass


def translated(text):
    return f'<div class="result-container">{text}</div>'


def page(title, redirects=(), **fields):
    return {"query": {"redirects": redirects, "pages": {"1": {"ns": 0, "title": title, **fields}}}}


@contextmanager
def _serving(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Service() as service:
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        yield service
        service.closing.set()
        service.shutdown()


@pytest.fixture
def google(monkeypatch):
    with _serving(monkeypatch) as service:
        monkeypatch.setitem(BASE_URLS, "GOOGLE_TRANSLATE", service.url)
        yield service


@pytest.fixture
def wikipedia(monkeypatch):
    with _serving(monkeypatch) as service:
        monkeypatch.setenv("BAIKELINK_WIKIPEDIA_API", service.url)
        yield service


@pytest.fixture
def baike(monkeypatch):
    with _serving(monkeypatch) as service:
        monkeypatch.setenv("BAIKELINK_BAIKE_API", service.url)
        yield service
