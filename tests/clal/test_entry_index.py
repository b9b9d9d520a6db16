from clal.encoder.model import shipped_encoder
from clal.indexes.entries import EntryIndex, write_entry_index
from indexer.article import Article
from indexer.embeddings.nearest import quantised
from indexer.store import Store

LONDON = quantised(shipped_encoder().names(["London"]))


def written(folder, store, previous=None):
    folder.mkdir()
    write_entry_index(folder, store.baike, previous)
    return EntryIndex(folder)


def test_an_update_gives_what_a_fresh_index_would(tmp_path):
    store = Store(tmp_path / "store.sqlite")
    store.baike.add([Article("北京", id="1"), Article("上海", id="2")])
    written(tmp_path / "old", store)
    store.baike.add([Article("巴黎", id="2", summary="巴黎（Paris）"), Article("伦敦", id="3")])
    updated, fresh = (
        written(tmp_path / "new", store, tmp_path / "old"),
        written(tmp_path / "all", store),
    )
    assert [updated.at(row) for row in (1, 2, 3)] == [fresh.at(row) for row in (1, 2, 3)]
    assert updated.keyed(["beijing", "paris", "shanghai"], 5) == [[1], [2], []]
    assert list(updated.nearest.search(LONDON, 1)[0]) == [3]


def test_an_empty_collection_finds_nothing(tmp_path):
    index = written(tmp_path / "index", Store(tmp_path / "store.sqlite"))
    assert index.nearest.search(LONDON, 5) == [{}]
    assert index.keyed(["london"], 5) == [[]]
