import numpy as np
import pytest

from indexer.embeddings.metrics import alignment_metrics
from indexer.embeddings.vectors import EntityVectors, save_aligned, save_side
from indexer.problems import InputError


@pytest.fixture
def vectors(tmp_path):
    """Baike rows 3 and 4 are equal, and row 5 has no vector on either side."""
    rows = np.arange(1, 5)
    save_side(tmp_path, "wikipedia", rows, np.array([[1, 0], [1, 0.1], [0, -1], [0, -1]]))
    save_side(tmp_path, "baike", rows, np.array([[1, 0], [1, 1], [0, -1], [0, -1]]))
    save_aligned(tmp_path, np.zeros((0, 2), int))
    return EntityVectors(tmp_path)


def test_ranks_among_the_gold_entries_only(vectors):
    both = alignment_metrics(vectors, [(1, [1]), (2, [2]), (3, [])])
    assert both == {"hits1": 0.5, "hits10": 1, "mrr": 0.75}
    assert alignment_metrics(vectors, [(2, [2])])["hits1"] == 1


def test_a_tie_is_no_hit_unless_both_are_right(vectors):
    assert alignment_metrics(vectors, [(3, [3]), (4, [4])])["hits1"] == 0
    assert alignment_metrics(vectors, [(3, [3, 4])])["hits1"] == 1


@pytest.mark.parametrize("pair", [(5, [1]), (1, [5]), (0, [0])])
def test_a_missing_vector_is_a_miss(vectors, pair):
    assert alignment_metrics(vectors, [pair]) == {"hits1": 0, "hits10": 0, "mrr": 0}


def test_gold_without_answers_is_refused(vectors):
    with pytest.raises(InputError, match="nothing to rank"):
        alignment_metrics(vectors, [(1, [])])
