"""The page that imports: who may use it, and what it says of a bad file."""

import time

import pytest

from tests.webapp.conftest import soup, texts, upload


def finished(client, response):
    for _ in range(600):
        if "Refresh" not in (page := client.get(response.location)).headers:
            return soup(page)
        time.sleep(0.1)
    raise TimeoutError


@pytest.mark.parametrize("path", ["import", "download", "imports/1/remove"])
def test_only_a_writer_may_change_the_data(writable_app, fresh_home, path):
    sent = upload("en,zh\npump,泵\n", kind="glossary")
    assert writable_app.test_client().post(f"/data/{path}", data=sent).status_code == 403
    assert not (fresh_home.folder / "tasks").exists()


def test_a_refused_file_is_explained_without_a_command_line(reviewer, fresh_home):
    sent = upload("热泵,热泵是一种装置。\n", "../../rows.csv", kind="baike")
    page = finished(reviewer, reviewer.post("/data/import", data=sent))
    assert page.h1.text == "That did not work"
    assert "title=1,summary=2" in page.text
    assert "--map" not in page.text
    assert fresh_home.on_starter
    assert not list(fresh_home.folder.parent.rglob("rows.csv"))


def test_senses_that_only_language_links_know_are_shown_with_their_terms(reviewer):
    links = "Spring\tSpring\nSpring (device)\t彈簧\nSpring (season)\t春季\n"
    finished(reviewer, reviewer.post("/data/import", data=upload(links, kind="langlinks")))
    senses = texts(soup(reviewer.get("/?q=spring")), "a.card b")
    assert senses == ["Spring (device) ⇄ 弹簧", "Spring (season) ⇄ 春季"]
