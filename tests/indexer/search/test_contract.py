"""What every engine must do. The Elasticsearch client talks to OpenSearch through a proxy."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest

from indexer.article import Article
from indexer.problems import HomeError
from indexer.search.engines import choose_engine
from indexer.store import Store
from tests.indexer.search import servers

CLUSTERS = [pytest.param(n, marks=pytest.mark.cluster) for n in ("opensearch", "elasticsearch")]


@pytest.fixture(params=["tantivy", *CLUSTERS])
def engine(request, tmp_path):
    with servers.proxy(request.param) as proxy:
        url = "" if request.param == "tantivy" else servers.cluster_url()
        chosen = choose_engine(proxy.url if request.param == "elasticsearch" else url)
        yield chosen
        for folder in tmp_path.iterdir():
            chosen.discard(folder)


@pytest.fixture
def index(engine, entries, tmp_path):
    engine.write(tmp_path / "first", entries)
    engine.publish(tmp_path / "first")
    return engine.open(tmp_path / "first")


def found(index, entries, text, limit=10):
    rows = [hit.row for hit in index.search(text, limit)]
    return [entries.at([row])[row].id for row in rows]


def test_titles_outweigh_aliases_and_aliases_outweigh_text(index, entries):
    index.check()
    assert found(index, entries, "北京") == ["beijing", "pku", "palace"]
    assert found(index, entries, "燕京") == ["beijing", "palace"]
    assert found(index, entries, "北京", limit=1) == ["beijing"]
    scores = [hit.score for hit in index.search("北京", 10)]
    assert scores[0] > scores[1] > scores[2] > 0


def test_finds_by_any_script_case_part_or_field(index, entries):
    firsts = {
        "北京大學": "pku",
        "冬雨": "zhou",
        "ZHOU DONGYU": "zhou",
        "澳大利亚": "acdc",
        "Ｃ＋＋": "cpp",
        "c": "c",
    }
    assert {text: found(index, entries, text)[0] for text in firsts} == firsts


def test_punctuation_is_never_syntax(index, entries):
    assert found(index, entries, "Mission: Impossible") == ["mi"]
    assert found(index, entries, 'AC/DC AND (NOT "title:*')[0] == "acdc"
    assert "palace" in found(index, entries, "北京 -故宫")
    for nothing in ("", "  ", "*", "-", "？！", "\ud800", "xyzzy", "龘" * 5000):
        assert index.search(nothing, 10) == []


def test_ties_go_to_the_earliest_rows_across_batches_and_updates(engine, entries, tmp_path):
    start = len(entries) + 1
    entries.add(Article("王伟" if n % 10 == 0 else f"条目{n}", f"n{n}") for n in range(2100))
    engine.write(tmp_path / "first", entries)
    entries.add([Article("王伟", "n0", url="https://example.org/")])
    engine.write(tmp_path / "second", entries, tmp_path / "first")
    for name in ("first", "second"):
        hits = engine.open(tmp_path / name).search("王伟", 3)
        assert [hit.row for hit in hits] == [start, start + 10, start + 20]


def test_an_addition_reads_only_the_new_rows(engine, index, entries, tmp_path, monkeypatch):
    entries.add([Article("上海", "shanghai")])
    read, at = [], entries.at
    monkeypatch.setattr(entries, "at", lambda rows: read.extend(rows) or at(rows))
    engine.write(tmp_path / "second", entries, tmp_path / "first")
    assert read == [entries.row_of("shanghai")]
    assert found(engine.open(tmp_path / "second"), entries, "上海") == ["shanghai"]


def test_an_update_leaves_the_old_index(engine, index, entries, tmp_path):
    entries.add([Article("紫禁城", "palace"), Article("上海", "shanghai")])
    engine.write(tmp_path / "second", entries, tmp_path / "first")
    updated = engine.open(tmp_path / "second")
    assert found(updated, entries, "故宫") == []
    assert found(updated, entries, "紫禁城") == ["palace"]
    assert found(updated, entries, "上海") == ["shanghai"]
    assert found(updated, entries, "北京") == ["beijing", "pku"]
    earlier = engine.open(tmp_path / "first")
    assert found(earlier, entries, "故宫") == ["palace"]
    assert found(earlier, entries, "上海") == []


def test_a_lost_previous_index_means_a_full_write(engine, index, entries, tmp_path):
    engine.discard(tmp_path / "first")
    for file in (tmp_path / "first").glob("*/*.term"):
        file.unlink()
    with pytest.raises(HomeError, match="baikelink build"):
        engine.open(tmp_path / "first").check()
    engine.write(tmp_path / "second", entries, tmp_path / "first")
    assert found(engine.open(tmp_path / "second"), entries, "故宫") == ["palace"]


def test_an_empty_collection_gives_an_empty_index(engine, tmp_path):
    engine.write(tmp_path / "index", Store(tmp_path / "empty.sqlite").baike)
    assert engine.open(tmp_path / "index").search("北京", 10) == []


def test_a_folder_without_an_index_says_what_to_run(engine, tmp_path):
    with pytest.raises(HomeError, match="baikelink build"):
        engine.open(tmp_path)


def test_threads_get_the_same_answers(index):
    texts = ["北京", "编程语言", "中国"] * 20
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda text: index.search(text, 10), texts))
    assert answers == [index.search(text, 10) for text in texts]


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_worker_gets_the_same_answers(index):
    expected = index.search("北京", 10)
    context = multiprocessing.get_context("fork")
    answers = context.Queue()
    worker = context.Process(target=lambda: answers.put(index.search("北京", 10)))
    worker.start()
    assert answers.get(timeout=30) == expected == index.search("北京", 10)
    worker.join()


def test_replaced_entries_rank_as_in_a_fresh_index(engine, index, entries, tmp_path):
    entries.add([Article("北京", "beijing", summary="北京是首都，北京很大。")])
    engine.write(tmp_path / "updated", entries, tmp_path / "first")
    engine.write(tmp_path / "fresh", entries)
    updated, fresh = (engine.open(tmp_path / name) for name in ("updated", "fresh"))
    for text in ("北京 首都", "很大"):
        rows = [[hit.row for hit in each.search(text, 10)] for each in (updated, fresh)]
        assert rows[0] == rows[1] != []
