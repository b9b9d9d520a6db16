import numpy as np
import pytest

from indexer.embeddings.metrics import alignment_metrics
from indexer.embeddings.settings import METHODS, EmbeddingSettings
from indexer.problems import InputError

EVERY_ROW = np.arange(1, 301)


def hits(vectors, pairs):
    return alignment_metrics(vectors, [(english, [baike]) for english, baike in pairs])["hits1"]


def test_self_training_aligns_the_graphs_from_a_few_seeds(twins, train):
    english, baike, pairs = twins
    seeds, unknown = pairs[:30], pairs[30:]
    plain, trained = train(english, baike, seeds, rounds=0), train(english, baike, seeds)
    assert 0.1 < hits(plain, unknown) < 0.8
    assert hits(trained, unknown) > 0.95
    rows, partners = np.array(unknown).T
    assert not plain.aligned(rows).any()
    assert np.mean(trained.aligned(rows) == partners) > 0.95


def test_the_skip_gram_aligns_the_graphs(twins, train):
    english, baike, pairs = twins
    vectors = train(english, baike, pairs[:150], method="skipgram", dimensions=64, epochs=30)
    assert hits(vectors, pairs[150:]) > 0.6
    assert np.linalg.norm(vectors.of("baike", EVERY_ROW), axis=1) == pytest.approx(1, abs=1e-4)


def test_a_wrong_seed_does_not_vouch_for_itself(twins, train):
    english, baike, pairs = twins
    wrong = (pairs[200][0], pairs[201][1])
    vectors = train(english, baike, [*pairs[:100], wrong])
    assert vectors.cosines([wrong[0]], [wrong[1]])[0] < 0.3
    assert vectors.cosines([pairs[0][0]], [pairs[0][1]])[0] > 0.8


def test_unrelated_graphs_are_not_self_trained(linked, train):
    random = np.random.default_rng(0)
    english, baike = (linked(1500, random.integers(1, 1501, (3000, 2))) for _ in range(2))
    vectors = train(english, baike, [(row, row) for row in range(1, 1001)])
    assert not vectors.aligned(range(1001, 1501)).any()


@pytest.mark.parametrize("method", METHODS)
def test_the_random_seed_decides_the_vectors(twins, train, method):
    english, baike, pairs = twins
    first, again, other = (
        train(english, baike, pairs[:50], method=method, epochs=2, rounds=2, seed=seed)
        for seed in (1, 1, 2)
    )
    assert np.array_equal(first.of("baike", EVERY_ROW), again.of("baike", EVERY_ROW))
    assert not np.array_equal(first.of("baike", EVERY_ROW), other.of("baike", EVERY_ROW))


def test_baike_alone_gets_vectors_that_follow_its_links(linked, train):
    baike = linked(6, [(1, 2), (3, 2), (4, 5)])
    vectors = train(linked(0, []), baike, []).of("baike", range(7))
    cosines = vectors @ vectors.T
    assert min(cosines[1, 2], cosines[1, 3], cosines[4, 5]) > 0.4
    assert abs(cosines[1, 4]) < 0.2
    assert not vectors[[0, 6]].any()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("english", "baike", "seeds"),
    [([], [], [(1, 1)]), ([(1, 2)], [], [(1, 1)]), ([(1, 2)], [(1, 2)], [])],
)
def test_with_nothing_to_join_the_sides_the_cosine_is_missing(
    linked, train, method, english, baike, seeds
):
    vectors = train(linked(2, english), linked(2, baike), seeds, method=method, epochs=1)
    assert vectors.cosines([1, 1], [1, 2]).tolist() == [-1, -1]


def test_one_seed_is_enough(linked, train):
    graph = linked(2, [(1, 2)])
    assert train(graph, graph, [(1, 1)]).cosines([2], [2])[0] > 0.9


def test_a_row_keeps_its_first_seed_even_without_links(linked, train):
    graph = linked(3, [])
    vectors = train(graph, graph, [(1, 2), (1, 3), (2, 2), (3, 1)])
    assert vectors.aligned([0, 1, 2, 3, 99]).tolist() == [0, 2, 0, 1, 0]


@pytest.mark.parametrize("limit", [{"min_links": 2}, {"max_entities": 3}])
def test_only_the_best_linked_entities_get_a_vector(linked, train, limit):
    graph = linked(4, [(2, 3), (3, 4), (4, 2), (1, 2)])
    vectors = train(graph, graph, [(2, 2)], **limit)
    assert (vectors.cosines([3] * 5, [1, 2, 3, 4, 99]) == -1).tolist() == [1, 0, 0, 0, 1]


@pytest.mark.parametrize(
    "bad", [{"method": "magic"}, {"dimensions": 0}, {"seed": -1}, {"learning_rate": float("nan")}]
)
def test_a_bad_setting_is_named(bad):
    with pytest.raises(InputError, match=next(iter(bad)).replace("_", " ")):
        EmbeddingSettings(**bad)
