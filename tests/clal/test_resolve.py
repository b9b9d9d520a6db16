import pytest

from clal.language.titles import is_disambiguation, split_title
from indexer.article import Article


@pytest.mark.parametrize(
    ("typed", "resolved"),
    [
        ("albert EINSTEIN", "Albert Einstein"),
        (" Albert_\u00a0Einstein\u200b", "Albert Einstein"),
        ("https://en.m.wikipedia.org/wiki/Mercury_%28planet%29#Orbit", "Mercury (planet)"),
        ("Peking", "Beijing"),
        ("SEAT", "SEAT"),
        ("Seat", "Seat"),
        ("seat", "Seat"),
    ],
)
def test_titles_as_people_type_them(linker, typed, resolved):
    result = linker.link(typed)
    assert (result["title"], result["resolved_title"]) == (typed, resolved)
    assert result["article"]["title"] == resolved


def test_a_disambiguation_page_offers_its_senses(linker):
    result = linker.link("Mercury")
    assert result["status"] == "ambiguous"
    assert {"Mercury (planet)", "Mercury (element)"} <= set(result["senses"])


def test_several_qualified_titles_make_a_bare_one_ambiguous(fresh_home):
    fresh_home.store.wikipedia.add([Article("Quux (band)"), Article("Quux, Ohio")])
    result = fresh_home.linkers().articles.link("quux")
    assert (result["status"], result["senses"]) == ("ambiguous", ["Quux (band)", "Quux, Ohio"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Bejing", "Beijing"),
        ("Albert Einstien", "Albert Einstein"),
        ("Lbert Einstein", "Albert Einstein"),
    ],
)
def test_a_misspelling_gets_suggestions_and_is_never_accepted(linker, typed, meant):
    result = linker.link(typed)
    assert (result["resolved_title"], result["article"]) == (typed, None)
    assert result["suggestions"][0] == meant
    assert result["status"] != "matched"


@pytest.mark.parametrize("title", ["Chihiro Ogino", "Beijing#History"])
def test_a_section_is_at_best_review(linker, title):
    result = linker.link(title)
    assert result["status"] == "review"
    assert "section" in result["notices"][0]


def test_redirects_that_loop_or_lead_nowhere_end(fresh_home):
    redirects = {"Ping": "Pong", "Pong": "Ping", "Lost": "Nowhere"}
    fresh_home.store.wikipedia.add(Article(a, redirect=b) for a, b in redirects.items())
    linker = fresh_home.linkers().articles
    assert linker.link("Ping")["article"] is None
    assert linker.link("Lost")["resolved_title"] == "Nowhere"


@pytest.mark.parametrize(
    ("lead", "expected"),
    [
        ("Ring may refer to:", True),
        ("Ring may refer to a band or a sound.", True),
        ("A ring is a circle. Ring may also refer to: rings in algebra", True),
        ("A ring is a circle. The word can also refer to a boxing ring.", False),
    ],
)
def test_a_lead_can_show_a_disambiguation_page(lead, expected):
    assert is_disambiguation(Article("Ring", summary=lead)) is expected


@pytest.mark.parametrize(
    ("title", "parts"),
    [
        ("Weed, California", ("Weed", "California")),
        ("Up (2009 film)", ("Up", "2009 film")),
        ("Nike, Inc.", ("Nike, Inc.", "")),
        ("Guns, Germs, and Steel", ("Guns, Germs, and Steel", "")),
    ],
)
def test_qualifiers(title, parts):
    assert split_title(title) == parts
