import pytest

from baikelink.home.settings import Settings
from indexer.article import Article
from tests.indexer.tables.workbooks import workbook
from tests.webapp.conftest import SHEET, TOKEN, answer, press, signed_in, soup, texts, upload
from tests.webapp.test_titles import table
from webapp.app import create_app
from webapp.context import Reviewing

EINSTEIN, BEIJING = "starter-albert-einstein", "starter-beijing"
MERCURIES = "title,note\nMercury,in a thermometer\nMercury,nearest the sun\n"


def start(client, sheet=SHEET, **options):
    return client.post("/review", data=upload(sheet), **options)


def opened(client, address):
    return soup(client.get(address, follow_redirects=True))


def download(client, item):
    return client.get(item.rpartition("/")[0] + "?download=csv")


def test_decisions_apply_at_once_in_every_worker_and_reach_the_table(reviewer, other_worker):
    first = start(
        reviewer, "title,note\nBeijing,capital\nBejing,slip\nQzxv Wkjh,nonsense\n"
    ).location
    assert "Title 1 of 2" in opened(reviewer, first).text
    second = reviewer.post(first, data={"accept": EINSTEIN}).location
    assert answer(other_worker, "Bejing") == ("matched", "known", EINSTEIN)
    overview = reviewer.post(second, data={"reject": "1"}).location
    assert answer(other_worker, "Qzxv Wkjh") == ("no_match", "known", None)

    assert "Nothing is left to review" in reviewer.get(overview).text
    assert [(row["note"], row["confirmed"]) for row in table(download(reviewer, first))] == [
        ("capital", ""),
        ("slip", EINSTEIN),
        ("nonsense", "none"),
    ]


def test_a_second_decision_is_told_of_the_first_and_chooses(reviewer, other_worker):
    item = start(reviewer, "title\nBejing\n").location
    ours, theirs = opened(reviewer, item), opened(other_worker, item)
    assert "Someone else has this row open" in theirs.text
    press(reviewer, ours, "#decision [name=accept]")
    told = press(other_worker, theirs, "[name=reject]")
    assert (told.status_code, "北京" in told.text) == (409, True)
    assert answer(reviewer, "Bejing")[2] == BEIJING
    press(other_worker, soup(told), "form.card button")
    assert answer(reviewer, "Bejing") == ("no_match", "known", None)


def test_two_people_are_not_sent_to_one_title_and_one_sheet_is_one_queue(reviewer, other_worker):
    first, second = start(reviewer).location, start(other_worker).location
    assert (first[-2:], second[-2:], first[:-2]) == ("/1", "/2", second[:-2])
    assert start(reviewer).location == first
    assert len(opened(reviewer, "/review").select("tbody tr")) == 1


def test_each_row_of_an_ambiguous_title_gets_its_own_sense(reviewer, fresh_home, run, tmp_path):
    first = start(reviewer, MERCURIES).location
    page = opened(reviewer, first)
    for note, sense in (("thermometer", "(element)"), ("sun", "(planet)")):
        assert note in page.select_one(".cells").text
        [link] = [each for each in page.select(".senses a") if f"Mercury {sense}" in each.b.text]
        page = soup(press(reviewer, opened(reviewer, link["href"]), "#decision [name=accept]"))
    assert answer(reviewer, "Mercury") == ("ambiguous", "ranker", None)
    assert answer(reviewer, "汞") == ("matched", "known", "Mercury (element)")

    meant = [("Mercury (element)", "汞", "row"), ("Mercury (planet)", "水星", "row")]
    saved = download(reviewer, first)
    again = reviewer.post("/", data=upload(MERCURIES, download="csv"))
    (tmp_path / "saved.csv").write_bytes(saved.data)
    (tmp_path / "in.csv").write_text(MERCURIES)
    run(fresh_home, "links", "remove", "Mercury (element)", "Mercury (planet)")
    for step in [each.step for each in fresh_home.store.corrections.newest_first()]:
        run(fresh_home, "corrections", "undo", step)
    assert "stay" in run(fresh_home, "import", "links", tmp_path / "saved.csv").stderr
    assert len(fresh_home.store.corrections) == 0
    for rows in (table(saved), table(again)):
        assert [(r["confirmed_as"], r["title_1"], r["confirmed_for"]) for r in rows] == meant


def test_rows_of_one_title_share_a_decision_unless_one_is_set_apart(reviewer):
    first = start(reviewer, "title,note\nBejing,a\nBejing,b\nBejing,c\n").location
    second = reviewer.post(first, data={"reject": "1", "only_row": "on"}).location
    assert reviewer.post(second, data={"accept": BEIJING}).location == first[:-2]
    assert [r["confirmed"] for r in table(download(reviewer, first))] == ["none", BEIJING, BEIJING]


def test_another_entry_is_searched_for_in_place_and_the_last_decision_is_undone(reviewer):
    reviewer.post("/api/links", json={"title": "Beijing", "baike_ids": [BEIJING]})
    first = start(reviewer, "title\nQzxv Wkjh\nBeijing\n").location
    assert reviewer.post(first, data={"accept": "no such entry"}).status_code == 400
    page = opened(reviewer, f"{first}?find=爱因斯坦")
    overview = soup(press(reviewer, page, "#found button"))
    assert answer(reviewer, "Qzxv Wkjh")[2] == EINSTEIN
    assert "阿尔伯特·爱因斯坦" in overview.select_one(".last").text
    assert press(reviewer, overview, ".last button").request.path == first
    assert answer(reviewer, "Qzxv Wkjh")[1] == "ranker"

    [spot_check] = [a["href"] for a in overview.select(".actions a") if "spot" in a["href"]]
    assert opened(reviewer, spot_check).select(".table")
    known = opened(reviewer, first[:-1] + "2")
    overview = soup(press(reviewer, known, "[name=reject]"))
    press(reviewer, overview, ".last button")
    assert answer(reviewer, "Beijing") == ("matched", "known", BEIJING)


def test_a_matched_row_can_be_spot_checked(reviewer):
    overview = opened(reviewer, start(reviewer, "title\nBeijing\n").location)
    page = opened(reviewer, overview.select(".actions a")[2]["href"])
    assert "Spot check 1 of 1" in page.text
    press(reviewer, page, "[name=reject]")
    assert answer(reviewer, "Beijing") == ("no_match", "known", None)


def test_the_page_shows_what_was_really_decided(reviewer):
    first = start(reviewer, "title\nBejing\n").location
    assert "confirmed" not in opened(reviewer, "/?q=Beijing").select_one(".evidence").text
    reviewer.post(first, data={"accept": BEIJING})
    page = opened(reviewer, first)
    assert texts(page, "#decision .badge") == ["Corrected"]
    other = opened(reviewer, page.select("#candidates a")[1]["href"])
    assert texts(other, "#decision .badge") == ["Previewing a candidate"]
    press(reviewer, page, "[name=reject]")
    page = opened(reviewer, first)
    assert "No counterpart" in page.select_one(".decided:not(.last)").text
    assert not page.select("#decision [name=accept]")


def test_chinese_titles_are_reviewed_and_what_is_left_out_is_said(reviewer):
    book = workbook(One=[["title"], ["某不存在之物"]], Notes=[["Ask", "Li"]])
    first = reviewer.post("/review", data=upload(book, "two.xlsx", titles="Mercury")).location
    page = opened(reviewer, f"{first}?find=Beijing")
    assert "'Notes'" in page.text and "pasted text was left out" in page.text
    assert "粘贴" in opened(reviewer, f"{first}?lang=zh").text
    press(reviewer, page, "#found button")
    assert answer(reviewer, "某不存在之物") == ("matched", "known", "Beijing")
    assert table(download(reviewer, first))[0]["confirmed"] == "Beijing"


def test_an_output_uploaded_again_keeps_one_set_of_columns_and_its_filled_cells(reviewer):
    first = start(reviewer, "title,status\nBejing,a\nQzxv Wkjh,b\nZzyzx Qq,c\n").location
    reviewer.post(first, data={"accept": BEIJING})
    rows = table(download(reviewer, first))
    rows[1]["confirmed"], rows[2]["confirmed"] = EINSTEIN, "ask Li"
    edited = ",".join(rows[0]) + "".join(
        "\n" + ",".join(f'"{c}"' for c in r.values()) for r in rows
    )
    reviewer.post("/api/links", json={"title": "Bejing", "baike_ids": []})

    linked = table(reviewer.post("/", data=upload(edited, download="csv")))
    assert answer(reviewer, "Qzxv Wkjh")[1] == "ranker"
    queued = table(download(reviewer, start(reviewer, edited).location))
    assert answer(reviewer, "Qzxv Wkjh")[2] == EINSTEIN
    for again in (linked, queued):
        assert list(again[0]) == list(rows[0])
        assert [(r["status"], r["confirmed"], r["baikelink_status"]) for r in again] == [
            ("a", "none", "no_match"),
            ("b", EINSTEIN, "matched"),
            ("c", "ask Li", "no_match"),
        ]


def test_deciding_a_section_leaves_its_article_alone(reviewer, fresh_home):
    fresh_home.store.wikipedia.add([Article("Beijing cuisine", redirect="Beijing#Food")])
    first = reviewer.post("/review", data={"titles": "Beijing cuisine"}).location
    reviewer.post(first, data={"reject": "1"})
    assert answer(reviewer, "Beijing cuisine") == ("no_match", "known", None)
    assert answer(reviewer, "Beijing")[0] == "matched"


def test_deleting_a_queue_asks_first_and_its_decisions_stay(reviewer):
    first = start(reviewer, "title\nBejing\n").location
    reviewer.post(first, data={"reject": "1"})
    overview = opened(reviewer, "/review").select_one("td a")["href"]
    assert reviewer.get(overview + "/3").status_code == 404
    assert "Delete this queue?" in reviewer.get(overview + "/delete").text
    assert reviewer.get(first).status_code == 200
    reviewer.post(overview + "/delete")
    assert reviewer.get(first).status_code == 404
    assert answer(reviewer, "Bejing") == ("no_match", "known", None)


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
    client = signed_in(
        create_app(starter_home.linkers, reviewing=Reviewing(Settings(tmp_path), TOKEN))
    )
    assert start(client, headers=headers).status_code == 403
    assert not list(tmp_path.iterdir())
    assert start(client, headers={"Origin": "http://localhost"}).status_code == 303


def test_looking_local_as_behind_a_proxy_grants_nothing(writable_app):
    assert start(writable_app.test_client()).status_code == 403


def test_decisions_on_a_new_home_are_in_its_store_and_outlive_the_starter(
    reviewer, fresh_home, run
):
    first = start(reviewer, "title\nBejing\nQzxv Wkjh\n").location
    second = reviewer.post(first, data={"accept": EINSTEIN}).location
    reviewer.post(second, data={"reject": "1"})
    assert dict(fresh_home.own.links) == {"Bejing": [EINSTEIN], "Qzxv Wkjh": []}
    entries = fresh_home.folder.parent / "entries.csv"
    entries.write_text("id,title,summary\n9,阿尔伯特·爱因斯坦,物理学家，提出了相对论。\n", "utf-8")
    run(fresh_home, "import", "baike", entries)
    assert dict(fresh_home.store.links) == {"Bejing": ["9"], "Qzxv Wkjh": []}


def test_writing_is_off_unless_it_was_turned_on(client):
    assert "BAIKELINK_TOKEN" in client.get("/review").text
    assert start(client).status_code == 403
    assert client.post("/review/token", data={"token": ""}).status_code == 403


def test_a_token_opens_the_queue_from_anywhere(starter_home, tmp_path):
    app = create_app(starter_home.linkers, reviewing=Reviewing(Settings(tmp_path), "芝麻 sesame"))
    client, remote = app.test_client(), {"base_url": "https://example.org"}
    assert start(client).status_code == 403
    assert client.post("/review/token", data={"token": "guess"}, **remote).status_code == 403

    entered = client.post("/review/token", data={"token": "芝麻 sesame"}, **remote)
    cookie = entered.headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "Secure" in cookie and "sesame" not in cookie
    assert start(client, **remote).status_code == 303
    assert start(client, headers={"Sec-Fetch-Site": "cross-site"}, **remote).status_code == 403


def test_a_queue_comes_likeliest_first(reviewer):
    asked = ["Qzxv Wkjh", "Bejing", "Beijing#History"]
    first = reviewer.post("/review", data={"titles": "\n".join(asked)}).location
    assert texts(opened(reviewer, first[:-2]), "td a") == asked[::-1]
