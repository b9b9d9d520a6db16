from urllib.parse import quote

from indexer.article import Article
from indexer.store.views import KnownLink
from tests.webapp.conftest import soup
from webapp.app import create_app
from webapp.facts import mark, shared_facts


def search(client, title, **more):
    return soup(client.get("/", query_string={"q": title, **more}))


def test_the_two_articles_stand_side_by_side(client):
    page = search(client, "albert_einstein")
    english, chinese = page.select(".side")
    assert english.select_one("h2[lang=en]").text == "Albert Einstein"
    assert chinese.select_one("h2[lang=zh-Hans]").text == "阿尔伯特·爱因斯坦"
    assert english.a["href"] == "https://en.wikipedia.org/wiki/Albert_Einstein"
    assert chinese.a["href"].startswith("https://baike.baidu.com/item/")
    for side in (english, chinese):
        assert side.select_one(".infobox") and side.select_one(".body")
        assert "model-written sample" in side.select_one(".credit").text
        assert "1879" in [marked.text for marked in side("mark")]
    assert len(page.select("#candidates a")) == 10
    assert "the entry gives this English name as its own" in page.select_one(".evidence").text
    assert page.select(".features dd")


def test_another_candidate_has_its_own_url_and_is_not_called_a_match(client):
    second = search(client, "Albert Einstein").select("#candidates a")[1]
    page = soup(client.get(second["href"]))
    assert page.select_one(".baike h2").text.startswith(second.select_one(".name").text)
    assert not page.select(".badge.matched")


def test_a_chinese_title_finds_the_english_article(client):
    assert search(client, "范冰冰").select_one(".wikipedia h2").text == "Fan Bingbing"


def test_an_ambiguous_title_offers_its_senses(client):
    senses = {link.b.text: link["href"] for link in search(client, "Mercury").select(".senses a")}
    assert "水星" in soup(client.get(senses["Mercury (planet)"])).select_one(".baike h2").text


def test_a_misspelling_is_kept_and_gets_suggestions(client):
    page = search(client, "Albert Einstien")
    assert page.select_one("#q")["value"] == "Albert Einstien"
    assert "Albert Einstein" in [link.text for link in page.select(".chips a")]


def test_a_miss_says_what_to_do(client, starter_home):
    page = search(client, "Qzxv Wkjh", translation="饕餮")
    advice = page.select(".side.empty")[1]
    assert not page.select(".baike")
    assert advice.a["href"] == "https://baike.baidu.com/item/" + quote("饕餮")
    for words in ("unchecked", str(starter_home.linkers().sample_size), "Add your own data"):
        assert words in advice.text


def test_an_overlong_title_gets_a_page_that_says_so(client):
    response = client.get("/?q=" + "a" * 501)
    assert response.status_code == 400
    assert "longer than 500" in soup(response).select_one("[role=alert]").text


def test_titles_complete(client):
    assert "Beijing" in client.get("/complete?q=beij").json
    assert client.get("/complete?q=+").json == []


def test_stored_and_typed_text_stays_text(fresh_home):
    markup = '"><script>alert(1)</script>'
    entry = Article(markup, "x", markup, "javascript:alert(1)", markup, markup, [markup])
    entry.infobox = {markup: markup}
    store = fresh_home.linkers().store
    store.baike.add([entry])
    store.links.add([KnownLink(markup, ["x"])])
    client = create_app(fresh_home.linkers).test_client()
    for page in (
        search(client, markup, translation=markup),
        soup(client.get("/reconcile/preview?id=x")),
    ):
        assert markup in page.text
        assert not page.select("script:not([src]), [href^=javascript]")


def test_only_whole_names_and_years_agree():
    english = Article("Titanic (1997 film)", summary="Set in 1912, it ran for 2000 days.")
    chinese = Article(
        "泰坦尼克号", summary="《泰坦尼克号》（TITANIC），1997年上映，写1912年，12000人。"
    )
    assert shared_facts(english, chinese) == ["Titanic", "1912", "1997"]
    assert mark("<C++> C++x", ["c++"]) == "&lt;<mark>C++</mark>&gt; C++x"


def test_searching_again_does_not_make_our_guess_the_users(client):
    first = search(client, "Screwdriver")
    guess = first.select_one("[name=translation]")["value"]
    again = search(client, "Screwdriver", translation=guess)
    assert guess
    assert again.select_one("#candidates").text == first.select_one("#candidates").text


def test_the_evidence_against_a_candidate_is_shown_in_either_language(client):
    against = search(client, "iPhone 14", pick="starter-iphone-13").select_one(".against")
    assert "the titles have different numbers" in against.text
    page = client.get("/?q=iPhone 14&pick=starter-iphone-13", headers={"Accept-Language": "zh"})
    assert "numbers" not in soup(page).select_one(".against").text
