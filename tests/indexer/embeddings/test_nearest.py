import numpy as np
import pytest

from indexer.embeddings.contexts import context_vectors
from indexer.embeddings.nearest import Nearest, quantised, write_nearest
from indexer.embeddings.vectors import unit

VECTORS = quantised(unit(np.random.default_rng(0).normal(size=(3000, 96))))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("向量")
    write_nearest(folder, 96, [(np.arange(1, 3001), VECTORS)])
    return folder


def test_a_full_search_is_exact(folder):
    products = VECTORS[:5].astype(int) @ VECTORS.T.astype(int)
    expected = (np.argsort(-products, kind="stable")[:, :4] + 1).tolist()
    assert list(map(list, Nearest(folder, 3000).search(VECTORS[:5], 4))) == expected


def test_a_vectors_neighbours_do_not_depend_on_its_block(folder):
    nearest = Nearest(folder, 500)
    together = nearest.search(VECTORS[:40], 6)
    assert together == [nearest.search(vector[None], 6)[0] for vector in VECTORS[:40]]
    assert [next(iter(found)) for found in together] == list(range(1, 41))


def test_items_in_like_contexts_get_like_vectors():
    texts = [[0, 2], [1, 2], [3, 5], [4, 5]] * 5
    sequence = np.array([item for text in texts for item in [*text, -1]])
    vectors = unit(context_vectors(sequence, 7, 1, 8))
    assert vectors[0] @ vectors[1] > 0.9 > vectors[0] @ vectors[3]
    assert not vectors[6].any()
