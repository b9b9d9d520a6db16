import pytest

from baikelink.home.folder import Home
from baikelink.jobs.queues import Queues
from indexer.article import Article
from tests.webapp.conftest import SHEET, TOKEN, signed_in, soup, upload
from tests.webapp.test_titles import table
from webapp.app import create_app
from webapp.context import Reviewing

EINSTEIN = "starter-albert-einstein"


@pytest.fixture
def reviewer(writable_app):
    return signed_in(writable_app)


def start(client, **options):
    return client.post("/review", data=upload(SHEET), **options)


def answer(client, title):
    result = client.get("/api/link", query_string={"title": title}).json
    return result["status"], result["source"]


def test_decisions_apply_at_once_in_every_worker_and_reach_the_table(reviewer, fresh_home):
    reviewing = Reviewing(fresh_home.folder / "reviews", TOKEN)
    other_worker = signed_in(create_app(Home(fresh_home.settings).linkers, reviewing=reviewing))
    first = start(reviewer).location
    page = soup(other_worker.get(first))
    assert "Title 1 of 2" in page.text
    chosen = page.select("#candidates button")[1]["value"]

    second = other_worker.post(first, data={"accept": chosen}).location
    assert answer(reviewer, "Mercury") == ("matched", "known")
    overview = reviewer.post(second, data={"reject": "1"}).location
    assert answer(other_worker, "Qzxv Wkjh") == ("no_match", "known")

    assert "Nothing is left to review" in reviewer.get(overview).text
    rows = table(reviewer.get(overview + "?download=csv"))
    assert [(row["note"], row["confirmed"]) for row in rows] == [
        ("capital", ""),
        ("which?", chosen),
        ("nonsense", "none"),
    ]


def test_a_decision_can_name_any_entry_and_be_undone(reviewer):
    first = start(reviewer).location
    assert reviewer.post(first, data={"accept": "no such entry"}).status_code == 400
    reviewer.post(first, data={"accept": "https://baike.baidu.com/item/阿尔伯特·爱因斯坦"})
    assert reviewer.get("/api/link?title=Mercury").json["candidates"][0]["id"] == EINSTEIN
    assert reviewer.post(first, data={"undo": "1"}).location == first
    assert answer(reviewer, "Mercury") == ("ambiguous", "ranker")


def test_deciding_a_section_leaves_its_article_alone(reviewer, fresh_home):
    fresh_home.store.wikipedia.add([Article("Beijing cuisine", redirect="Beijing#Food")])
    first = reviewer.post("/review", data={"titles": "Beijing cuisine"}).location
    reviewer.post(first, data={"reject": "1"})
    assert answer(reviewer, "Beijing cuisine") == ("no_match", "known")
    assert answer(reviewer, "Beijing")[0] == "matched"


def test_a_queue_is_listed_until_deleted_and_its_decisions_stay(reviewer):
    first = start(reviewer).location
    reviewer.post(first, data={"reject": "1"})
    overview = soup(reviewer.get("/review")).select_one("td a")["href"]
    assert reviewer.get(overview + "/3").status_code == 404
    reviewer.post(overview + "/delete")
    assert reviewer.get(first).status_code == 404
    assert answer(reviewer, "Mercury") == ("no_match", "known")


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Origin": "http://localhost:9"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Host": "rebound.example", "Sec-Fetch-Site": "same-origin"},
        {"Host": "rebound.example", "X-Forwarded-Host": "localhost"},
    ],
    ids=str,
)
def test_other_sites_cannot_write(starter_home, tmp_path, headers):
    client = signed_in(create_app(starter_home.linkers, reviewing=Reviewing(tmp_path, TOKEN)))
    assert start(client, headers=headers).status_code == 403
    assert not list(tmp_path.iterdir())
    assert start(client, headers={"Origin": "http://localhost"}).status_code == 303


def test_looking_local_as_behind_a_proxy_grants_nothing(writable_app):
    assert start(writable_app.test_client()).status_code == 403


def test_decisions_on_a_new_home_are_in_its_store_and_outlive_the_starter(
    reviewer, fresh_home, run
):
    first = start(reviewer).location
    second = reviewer.post(first, data={"accept": EINSTEIN}).location
    reviewer.post(second, data={"reject": "1"})
    assert dict(fresh_home.own.links) == {"Mercury": [EINSTEIN], "Qzxv Wkjh": []}
    entries = fresh_home.folder.parent / "entries.csv"
    entries.write_text("id,title,summary\n9,阿尔伯特·爱因斯坦,物理学家，提出了相对论。\n", "utf-8")
    run(fresh_home, "import", "baike", entries)
    assert dict(fresh_home.store.links) == {"Mercury": ["9"], "Qzxv Wkjh": []}


def test_writing_is_off_unless_it_was_turned_on(client):
    assert "BAIKELINK_TOKEN" in client.get("/review").text
    assert start(client).status_code == 403
    assert client.post("/review/token", data={"token": ""}).status_code == 403


def test_a_token_opens_the_queue_from_anywhere(starter_home, tmp_path):
    app = create_app(starter_home.linkers, reviewing=Reviewing(tmp_path, "芝麻 sesame"))
    client, remote = app.test_client(), {"base_url": "https://example.org"}
    assert start(client).status_code == 403
    assert client.post("/review/token", data={"token": "guess"}, **remote).status_code == 403

    entered = client.post("/review/token", data={"token": "芝麻 sesame"}, **remote)
    cookie = entered.headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "Secure" in cookie and "sesame" not in cookie
    assert start(client, **remote).status_code == 303
    assert start(client, headers={"Sec-Fetch-Site": "cross-site"}, **remote).status_code == 403


def test_a_queue_comes_likeliest_first(reviewer, fresh_home):
    asked = ["Qzxv Wkjh", "Bejing", "Beijing#History"]
    reviewer.post("/review", data={"titles": "\n".join(asked)})
    [queue] = Queues(fresh_home.folder / "reviews").newest_first()
    assert queue.titles == asked[::-1]
