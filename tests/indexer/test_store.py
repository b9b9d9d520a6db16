import sqlite3
from contextlib import closing

import pytest

from indexer.article import Article
from indexer.problems import ConflictError, HomeError
from indexer.store import Store
from indexer.store.views import KnownLink

FRUIT = Article(
    "苹果", "5670", "水果", "https://baike.baidu.com/item/苹果/5670", aliases=["平安果"]
)
FILM = Article("苹果", "film", "电影", "https://baike.baidu.com/view/99.htm")


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "store.sqlite")
    store.baike.add([FRUIT, FILM])
    return store


def test_adding_the_same_articles_changes_nothing(store):
    revision = store.baike.revision
    assert store.baike.add([FILM, FRUIT]) == 0
    assert (len(store.baike), store.baike.revision) == (2, revision)


def test_a_changed_article_keeps_its_row_and_loses_its_old_names(store):
    revision = store.baike.revision
    assert store.baike.add([Article("沙果", "5670"), Article("梨", "pear")]) == 2
    assert store.baike.rows_changed_since(revision) == [1, 3]
    assert (store.baike.titled("苹果"), store.baike.titled("沙果")) == ([2], [1])
    assert store.baike.aliased("平安果") == []


@pytest.mark.parametrize(
    ("reference", "rows"),
    [
        ("film", [2]),
        ("蘋果", [1, 2]),
        ("苹果（水果）", [1]),
        ("https://baike.baidu.com/item/别名/5670", [1]),
        ("https://baike.baidu.com/view/99.htm", [2]),
        ("https://baike.baidu.com/view/5670.htm", []),
        ("梨", []),
    ],
)
def test_references_to_an_entry(store, reference, rows):
    assert store.baike.referred_to(reference) == rows


def test_wikipedia_titles_that_differ_in_case_are_two_articles(store):
    store.wikipedia.add([Article("SEAT"), Article("Seat"), Article("Seattle")])
    assert store.wikipedia.titled("seat") == [1, 2]
    assert store.wikipedia.starting_with("seatt", 5) == [3]
    assert list(store.wikipedia.at([3, 9, 1])) == [3, 1]


def test_a_failed_transaction_stores_nothing_of_its_inner_ones(store):
    with pytest.raises(KeyboardInterrupt), store.database.transaction():
        store.baike.add([Article("梨", "pear")])
        raise KeyboardInterrupt
    assert (len(store.baike), store.baike.titled("梨")) == (2, [])


def test_undoing_restores_what_a_step_replaced_and_never_loses_a_later_one(store):
    store.links.add([KnownLink("Apple", [id_]) for id_ in ("film", "5670", "gone")])
    assert [each.ids for each in store.links.like("APPLE")] == [["gone"]]
    with pytest.raises(ConflictError):
        store.corrections.undo(2)
    store.corrections.undo(3)
    assert [each.text for each in store.corrections.naming(1, "5670")] == ["Apple"]
    store.corrections.undo(2)
    assert (store.links.get("Apple"), store.corrections.naming(1, "5670")) == (["film"], [])
    store.corrections.undo(1)
    assert len(store.corrections) == 0


def test_a_correction_never_passes_to_another_entry_that_takes_its_id(store):
    store.links.add([KnownLink("Apple", ["5670"])])
    store.baike.put({store.baike.row_of("5670"): None})
    store.baike.add([Article("梨", "5670")])
    assert store.corrections.entries(*store.links.like("Apple")) == {}
    assert list(store.links.usable()) == []


def test_language_links_are_found_from_either_side(store):
    assert store.langlinks.add([("Apple_Inc.", "蘋果 (公司)")] * 2) == 1
    pair = [("Apple Inc.", "蘋果 (公司)")]
    assert (
        store.langlinks.from_english("apple inc.") == store.langlinks.from_chinese("苹果") == pair
    )


def test_a_full_disk_says_what_to_do_and_loses_nothing(store):
    store.database.rows("PRAGMA max_page_count = 1")
    with pytest.raises(HomeError, match="free space"):
        store.baike.add([Article("长", "long", body="长" * 100_000)])
    assert [entry for _, entry in store.baike.scan()] == [FRUIT, FILM]


def test_a_store_from_a_newer_version_is_refused(store):
    with closing(sqlite3.connect(store.database.path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(HomeError, match="Upgrade"):
        Store(store.database.path)


def test_a_damaged_store_says_what_to_do(tmp_path):
    (path := tmp_path / "damaged.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(HomeError, match="backup"):
        Store(path)
