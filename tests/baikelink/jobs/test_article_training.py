import json
import subprocess
import sys

import pytest

from baikelink.home import starter
from indexer.store.lists import KnownLink


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def evaluated(run, home, what, gold):
    return json.loads(run(home, "evaluate", what, gold, "--json").stdout)


@pytest.fixture
def pairs(tmp_path):
    return write(tmp_path / "pairs.jsonl", list(starter.records("pairs"))[::8])


def test_training_takes_corrections_too_and_its_model_outlives_a_build(fresh_home, run, pairs):
    def score():
        return fresh_home.linkers().articles.link("Beijing")["candidates"][0]["score"]

    shipped = score()
    report = json.loads(run(fresh_home, "train", "articles", pairs, "--json").stdout)
    assert report["titles"] > len(fresh_home.store.links)
    trained = score()
    assert 0.9 < trained != shipped
    fresh_home.build()
    assert score() == trained
    assert evaluated(run, fresh_home, "articles", pairs)["hits1"] > 0.9


def test_corrections_never_answer_in_an_evaluation(fresh_home, run, tmp_path):
    wrong = KnownLink("Beijing", ["starter-albert-einstein"])
    fresh_home.store.links.add([wrong])
    gold = write(tmp_path / "gold.jsonl", [wrong._asdict()])
    assert evaluated(run, fresh_home, "articles", gold)["hits1"] == 0


def test_embeddings_are_scored_by_cosine_alone(starter_home, run, pairs):
    scores = evaluated(run, starter_home, "embeddings", pairs)
    assert 0.3 < scores["hits1"] <= scores["mrr"] <= scores["hits10"]


def test_pairs_with_unknown_ids_are_refused_and_change_nothing(
    fresh_home, run, tmp_path, monkeypatch
):
    monkeypatch.setattr(starter, "known_pairs", dict)
    pairs = write(tmp_path / "pairs.jsonl", [{"title": "Beijing", "baike_ids": ["404"]}])
    result = run(fresh_home, "train", "articles", pairs)
    assert result.exit_code == 2
    assert "404" in result.stderr
    assert not fresh_home.corpus.models.current()


@pytest.mark.slow
def test_the_shipped_weights_hold_their_floor_on_dev(shared, run, tmp_path):
    data, home, output = shared / "data" / "articles", tmp_path / "home", tmp_path / "out.jsonl"
    run(home, "import", "baike", data / "baike.jsonl.gz")
    run(home, "import", "wikipedia", data / "wikipedia.jsonl.gz")
    run(home, "build")
    scores = evaluated(run, home, "articles", data / "dev.jsonl")
    assert scores["mrr"] >= 0.86
    assert scores["matched_precision"] >= 0.93
    assert scores["matched_recall"] >= 0.65

    run(home, "link", "--input", data / "dev.jsonl", "--output", output)
    reference = [sys.executable, shared / "bin" / "score", "articles", data / "dev.jsonl", output]
    assert json.loads(subprocess.check_output(reference)) == scores
