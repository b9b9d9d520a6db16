from itertools import count, islice

import pytest

from indexer.parallel import batched, core_count, parallel_map


def test_batches_keep_the_remainder():
    assert list(batched(range(5), 2)) == [[0, 1], [2, 3], [4]]


@pytest.mark.parametrize("size", [0, 1, 50])
def test_results_keep_their_order(size):
    assert list(parallel_map(str, range(size))) == [str(number) for number in range(size)]


def test_only_a_few_jobs_are_read_ahead():
    jobs = count()
    assert list(islice(parallel_map(abs, jobs), 3)) == [0, 1, 2]
    assert next(jobs) <= 2 * core_count() + 4


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(ValueError, match="three"):
        list(parallel_map(int, ["1", "2", "three"]))
