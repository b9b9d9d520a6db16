import io
import threading
from contextlib import contextmanager

import pytest
from bs4 import BeautifulSoup
from werkzeug.serving import make_server

from baikelink.home.folder import Home
from webapp.app import create_app
from webapp.context import Reviewing

# A disambiguation page and nonsense are doubtful whatever the ranker learns.
SHEET = "title,note\nBeijing,capital\nMercury,which?\nQzxv Wkjh,nonsense\n"
TOKEN = "sesame"


def signed_in(app):
    client = app.test_client()
    client.get(f"/review/token?token={TOKEN}")
    return client


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def texts(page, selector):
    return [" ".join(element.text.split()) for element in page.select(selector)]


def press(client, page, selector, **more):
    """Sends a button's form as a browser would, and follows the redirect."""
    button = page.select_one(selector)
    form = page.find(id=button["form"]) if button.get("form") else button.find_parent("form")
    own = {button["name"]: button["value"]} if button.get("name") else {}
    return client.post(form["action"], data=hidden_fields(form) | own | more, follow_redirects=True)


def upload(content, name="titles.csv", **fields):
    packed = content if isinstance(content, bytes) else content.encode()
    return {"file": (io.BytesIO(packed), name), **fields}


def hidden_fields(form):
    return {field["name"]: field["value"] for field in form.select("input[type=hidden]")}


@contextmanager
def running(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=(0.02,))
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        thread.join()


@pytest.fixture(scope="session")
def app(starter_home):
    return create_app(starter_home.linkers)


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture(scope="session")
def url(app):
    with running(app) as address:
        yield address


@pytest.fixture
def writable_app(fresh_home):
    return create_app(fresh_home.linkers, reviewing=Reviewing(fresh_home.settings, TOKEN))


@pytest.fixture
def reviewer(writable_app):
    return signed_in(writable_app)


@pytest.fixture
def other_worker(fresh_home):
    """Another person, served by another process's linkers."""
    reviewing = Reviewing(fresh_home.settings, TOKEN)
    return signed_in(create_app(Home(fresh_home.settings).linkers, reviewing=reviewing))


def answer(client, title):
    """The status, the source and, if it is sure, the first candidate."""
    result = client.get("/api/link", query_string={"title": title}).json
    first = result["candidates"][0]["id"] if result["status"] == "matched" else None
    return result["status"], result["source"], first
