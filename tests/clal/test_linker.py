import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baikelink.home import starter
from clal.features import PAPER_FEATURES
from clal.linker import Title
from clal.ranking.decide import Thresholds
from clal.results import REASONS
from indexer.article import Article
from indexer.problems import InputError
from indexer.store.views import KnownLink


def titles(result):
    return [candidate["title"] for candidate in result["candidates"]]


def test_a_result_has_ten_candidates_best_first_with_their_features(linker):
    result = linker.link("Albert Einstein")
    scores = [candidate["score"] for candidate in result["candidates"]]
    best = result["candidates"][0]
    assert (result["status"], result["source"]) == ("matched", "ranker")
    assert best["title"] == result["translation"] == "阿尔伯特·爱因斯坦"
    assert len(scores) == 10
    assert scores == sorted(scores, reverse=True)
    assert sum(scores) <= 1.001
    assert set(PAPER_FEATURES) <= set(best["features"])
    assert {"quoted_name", "same_year"} <= set(best["reasons"]) <= set(REASONS)


def test_the_limit_cuts_the_list_and_changes_no_score(linker):
    assert linker.link("Apple", limit=3)["candidates"] == linker.link("Apple")["candidates"][:3]


def test_the_ranker_finds_the_starter_pairs_that_are_not_known(linker):
    pairs = [pair for pair in starter.records("pairs") if not pair["known"]]
    results = list(linker.link_many([pair["title"] for pair in pairs]))
    right = [
        r["candidates"][0]["id"] in p["baike_ids"] for p, r in zip(pairs, results, strict=True)
    ]
    assert {result["source"] for result in results} == {"ranker"}
    assert sum(right) >= 0.9 * len(pairs)


@pytest.mark.parametrize(
    ("title", "entry"),
    [
        ("Mercury (planet)", "水星"),
        ("Mercury (element)", "汞"),
        ("Apple", "苹果"),
        ("Apple Inc.", "苹果公司"),
        ("C++", "C++"),
        ("AC/DC", "AC/DC乐队"),
        ("Mission: Impossible", "碟中谍"),
        ("Dongyu Zhou", "周冬雨"),
    ],
)
def test_namesakes_punctuation_and_name_order(linker, title, entry):
    assert titles(linker.link(title))[0] == entry


@pytest.mark.parametrize("title", ["xqzvkjw", "asdfgh qwrty", "???", "😀", "a" * 500])
def test_nonsense_has_no_match(linker, title):
    assert linker.link(title)["status"] == "no_match"


@pytest.mark.parametrize("title", ["", " \u200b ", "a" * 501, None])
def test_a_bad_title_raises_alone_and_is_an_error_in_a_list(linker, title):
    with pytest.raises(InputError):
        linker.link(title)
    assert [r["status"] for r in linker.link_many([title, "Beijing"])] == ["error", "matched"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(st.characters(), max_size=30))
def test_any_text_gets_a_result(linker, text):
    (result,) = linker.link_many([text])
    assert all(0 <= candidate["score"] <= 1 for candidate in result["candidates"])


def test_an_edited_translation_leads_to_its_entry(linker):
    result = linker.link(Title("Beijing", "上海"))
    assert result["translation"] == titles(result)[0] == "上海"
    assert result["status"] == "review"


def test_a_hint_separates_namesakes(linker):
    def score(hints):
        candidates = linker.link(Title("Titanic", details=hints))["candidates"]
        return next(c["score"] for c in candidates if "电影" in c["sense"])

    assert score(["1997", "film"]) > 5 * score([])


def test_a_higher_precision_accepts_fewer_titles(linker):
    judge, ranker = linker.forward.scorer.judge, linker.forward.scorer.ranker
    loose, strict = (Thresholds.reaching(wanted, judge, ranker) for wanted in (0.9, 0.98))
    assert loose.review < loose.matched < strict.matched <= 1


def test_an_answer_does_not_depend_on_the_rest_of_its_batch(linker):
    asked = [pair["title"] for pair in starter.records("pairs")][::9]
    asked += ["James Dean", "mri", "范冰冰", "Mercury", "???", asked[0]]
    alone = [linker.link(title) for title in asked]
    assert list(linker.link_many(asked)) == alone
    assert list(linker.link_many(asked[::-1])) == alone[::-1]


def test_a_correct_language_link_never_lowers_its_entry(fresh_home):
    linker, store = fresh_home.linkers().articles, fresh_home.store
    pairs = [pair for pair in starter.records("pairs") if not pair["known"]][::4]

    def places():
        for pair in pairs:
            ids = [c["id"] for c in linker.link(pair["title"], limit=50)["candidates"]]
            yield min((ids.index(id_) for id_ in pair["baike_ids"] if id_ in ids), default=99)

    before = list(places())
    store.langlinks.add((p["title"], store.baike.get(p["baike_ids"][0]).title) for p in pairs)
    assert all(new <= old for new, old in zip(places(), before, strict=True))


def test_a_language_link_in_traditional_script_finds_what_nothing_else_would(fresh_home):
    fresh_home.store.langlinks.add([("The Northern Capital", "北京 (城市)"), ("Zqx", "馮小剛")])
    linker = fresh_home.linkers().articles
    assert titles(linker.link("the northern capital"))[0] == "北京"
    assert titles(linker.link("Zqx"))[0] == "冯小刚"


def test_corrections_apply_at_once_in_both_directions(fresh_home):
    linker, store = fresh_home.linkers().articles, fresh_home.store
    added = Article("燕京", id="new")
    store.baike.add([added])
    store.links.add([KnownLink("beijing", ["new"]), KnownLink("Apple", [])])
    for title in ("Beijing", "Peking"):
        result = linker.link(title)
        assert (result["status"], result["source"], titles(result)[0]) == (
            "matched",
            "known",
            "燕京",
        )
    assert (linker.link("Apple")["status"], linker.link("Apple")["source"]) == ("no_match", "known")
    assert linker.counterpart("new")["title"] == "Beijing"
    assert "Apple" not in titles(linker.link("苹果"))


def test_a_correction_keeps_to_its_own_article(fresh_home):
    linker = fresh_home.linkers().articles
    fresh_home.store.links.add([KnownLink("Seat", []), KnownLink("Spirited Away", [])])
    assert linker.link("SEAT")["source"] == linker.link("Chihiro Ogino")["source"] == "ranker"


def test_a_correction_to_a_missing_entry_is_noticed(fresh_home):
    fresh_home.store.links.add([KnownLink("Beijing", ["gone"])])
    result = fresh_home.linkers().articles.link("Beijing")
    assert (result["source"], titles(result)[0]) == ("ranker", "北京")
    assert "gone" in result["notices"][0]


def test_titles_complete_in_either_language(linker):
    assert linker.complete("albert e", 5) == ["Albert Einstein"]
    assert "范冰冰" in linker.complete("范", 5)
    assert linker.complete(" ", 5) == []
