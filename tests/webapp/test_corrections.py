"""Correcting a title on the search page and through the API, and the page that lists it all."""

import shutil

import pytest

from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from tests.webapp.conftest import TOKEN, answer, press, signed_in, soup, texts, upload
from tests.webapp.test_comments import card
from tests.webapp.test_review import BEIJING, EINSTEIN, MERCURIES, start
from tests.webapp.test_search import search
from webapp.app import create_app
from webapp.context import Reviewing

BEARER = {"Authorization": f"Bearer {TOKEN}"}


def test_a_candidate_is_chosen_holds_in_every_front_and_is_undone(reviewer, other_worker):
    page = search(reviewer, "Beijing")
    chosen = page.select("#candidates button")[1]["value"]
    page = soup(press(reviewer, page, "#candidates li:nth-child(2) button"))
    title = page.select_one("#candidates .name").text
    assert (texts(page, "#decision .badge"), title in page.select_one(".decided").text) == (
        ["Corrected"],
        True,
    )
    assert answer(other_worker, "Beijing") == ("matched", "known", chosen)
    assert answer(other_worker, f"{title}（{chosen}）") == ("matched", "known", "Beijing")
    assert answer(other_worker, "北京")[2] != "Beijing"
    refined = other_worker.post("/reconcile", data={"queries": '{"q": {"query": "Beijing"}}'}).json
    assert [refined["q"]["result"][0][name] for name in ("id", "match")] == [chosen, True]

    press(reviewer, page, ".decided button")
    assert answer(other_worker, "Beijing") == ("matched", "ranker", BEIJING)


@pytest.mark.parametrize("typed", ["爱因斯坦", "Albert Einstein", EINSTEIN, "相对论 物理学家"])
def test_an_entry_is_found_by_a_part_a_translation_its_id_or_its_text(reviewer, typed):
    page = search(reviewer, "Qzxv Wkjh", find=typed)
    link = page.select_one(f"#found li:has([value={EINSTEIN}]) a")
    preview = soup(reviewer.get(link["href"]))
    assert preview.select_one(".baike h2").text == "阿尔伯特·爱因斯坦"
    press(reviewer, preview, "#decision [name=accept]")
    assert answer(reviewer, "Qzxv Wkjh")[2] == EINSTEIN


def test_what_is_said_from_chinese_holds_from_english_too(reviewer):
    page = soup(press(reviewer, search(reviewer, "北京"), "[name=reject]"))
    assert answer(reviewer, "北京") == ("no_match", "known", None)
    assert answer(reviewer, "Beijing") == ("review", "ranker", None)

    reviewer.post("/api/links", json={"title": "Shanghai", "baike_ids": ["starter-shanghai"]})
    page = soup(press(reviewer, search(reviewer, "北京", find="Shanghai"), "#found button"))
    assert answer(reviewer, "北京") == ("matched", "known", "Shanghai")
    assert answer(reviewer, "上海") == ("matched", "known", "Shanghai")
    assert answer(reviewer, "Beijing")[0] == "review"
    press(reviewer, page, ".decided button")
    assert answer(reviewer, "北京") == ("no_match", "known", None)


def test_an_entry_is_never_linked_to_the_page_that_lists_the_senses(reviewer):
    mercury = answer(reviewer, "Mercury (element)")[2]
    reviewer.post("/api/links", json={"title": "Mercury", "baike_ids": [mercury]})
    assert answer(reviewer, "汞")[2] == "Mercury (element)"
    assert not search(reviewer, "Mercury").select(".senses")


def test_a_changed_title_leaves_the_old_ones_translation_and_direction_behind(client):
    def asked(**changed):
        sent = {"q": "Beijing", "was": "Beijing", "direction": "en-zh", "had": "北京"}
        reply = client.get(
            "/", query_string=sent | {"translation": "北京"} | changed, follow_redirects=True
        )
        return reply.request.args.to_dict()

    assert asked(q="上海") == {"q": "上海"}
    assert asked(q="Shanghai", translation="沪") == {"q": "Shanghai", "translation": "沪"}
    assert asked(translation="燕京")["direction"] == "en-zh"


def test_the_api_sets_and_removes_links_and_aliases(writable_app, other_worker):
    api = writable_app.test_client()
    link = api.post(
        "/api/links", json={"title": "beijing", "baike_ids": [EINSTEIN]}, headers=BEARER
    )
    assert (link.json["title"], answer(other_worker, "Peking")[2]) == ("Beijing", EINSTEIN)
    api.post("/api/aliases", json={"alias": "大喇叭", "entity": "冯小刚"}, headers=BEARER)
    thread = {"article": "大喇叭的新片", "comments": ["大喇叭来了"]}
    assert list(other_worker.post("/api/comments", json=thread).json["entities"]) == [
        "starter-feng-xiaogang"
    ]
    for address in ("/api/links?title=Beijing", "/api/aliases?alias=大喇叭"):
        assert [api.delete(address, headers=BEARER).status_code for _ in "12"] == [200, 404]
    assert answer(other_worker, "Beijing")[1] == "ranker"
    assert other_worker.post("/api/comments", json=thread).json["entities"] == {}


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("links", {"title": "Beijing"}),
        ("links", {"title": " ", "baike_ids": []}),
        ("links", {"title": "北京", "baike_ids": [BEIJING]}),
        ("links", {"title": "Beijing", "baike_ids": BEIJING}),
        ("links", {"title": "Beijing", "baike_ids": [BEIJING, "404"]}),
        ("links", {"title": "Beijing", "baike_ids": [""]}),
        ("aliases", {"alias": "帝都", "entity": "404"}),
        ("aliases", {"alias": "帝都", "entity": "own:animal:帝都"}),
        ("aliases", {"alias": "她", "entity": BEIJING}),
        ("aliases", {"alias": "长" * 61, "entity": BEIJING}),
        ("aliases", []),
    ],
    ids=str,
)
def test_a_bad_body_changes_nothing(reviewer, fresh_home, route, body):
    assert reviewer.post(f"/api/{route}", json=body).status_code == 400
    assert fresh_home.store.corrections.revision == 0


def test_only_the_tokens_holder_on_our_own_pages_may_write(writable_app, reviewer, fresh_home):
    visitor, elsewhere = writable_app.test_client(), {"Sec-Fetch-Site": "cross-site"}
    for client, headers in ((visitor, {}), (reviewer, elsewhere)):
        replies = [
            client.post("/api/links", json={"title": "A", "baike_ids": []}, headers=headers),
            client.post("/api/aliases", json={"alias": "甲乙", "entity": "none"}, headers=headers),
            client.delete("/api/links?title=A", headers=headers),
            client.delete("/api/aliases?alias=甲乙", headers=headers),
            client.post("/correct", data={"q": "A", "reject": "1"}, headers=headers),
            client.post("/corrections/undo", data={"step": "1"}, headers=headers),
        ]
        assert {reply.status_code for reply in replies} == {403}
    assert visitor.get("/corrections/export").status_code == 403
    assert not search(visitor, "Beijing").select("[name=accept], [name=reject]")
    assert fresh_home.store.corrections.revision == 0
    assert reviewer.get(f"/review/token?token={TOKEN}&back=//example.org").location == "/review"


@pytest.fixture
def corrected(reviewer):
    """One correction of every kind."""
    reviewer.post("/api/links", json={"title": "=Old Peking", "baike_ids": [BEIJING]})
    reviewer.post("/api/aliases", json={"alias": "大峰子", "entity": "own:person:郑晓峰"})
    press(reviewer, search(reviewer, "上海"), "[name=reject]")
    reviewer.post(start(reviewer, MERCURIES).location, data={"accept": EINSTEIN})
    page = soup(
        reviewer.post("/comments", data={"article": "新片", "comments": ' 范冰冰说"<b>好</b>"'})
    )
    press(reviewer, card(reviewer, page, "范冰冰"), "[value=none]")
    return reviewer


def test_one_page_lists_searches_and_undoes_them(corrected):
    page = soup(corrected.get("/corrections"))
    assert texts(page, ".corrections b") == ["范冰冰", "Mercury", "上海", "大峰子", "=Old Peking"]
    assert len(page.select(".corrections time")) == 5
    page = soup(corrected.get("/corrections?q=北京"))
    assert texts(page, ".corrections b") == ["=Old Peking"]
    assert "No correction matches" in press(corrected, page, "[name=step]").text
    assert answer(corrected, "=Old Peking")[1] == "ranker"


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl"])
def test_an_export_imports_into_another_home_as_it_is(corrected, starter_home, tmp_path, suffix):
    shutil.copytree(starter_home.folder, tmp_path / "other")
    home = Home(Settings(tmp_path / "other"))
    other = signed_in(create_app(home.linkers, reviewing=Reviewing(home.settings, TOKEN)))
    export = corrected.get(f"/corrections/export?download={suffix}").data
    assert (
        "5 new or changed, 0 left out"
        in other.post("/corrections", data=upload(export, f"all.{suffix}")).text
    )
    whole = "/corrections/export?download=jsonl"
    assert other.get(whole).data == corrected.get(whole).data
    thread = other.post(
        "/api/comments", json={"article": "新片", "comments": ['范冰冰说"<b>好</b>"']}
    )
    assert thread.json["comments"][0]["mentions"][0]["source"] == "known"
