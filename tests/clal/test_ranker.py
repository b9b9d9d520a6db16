import json

import pytest

from clal.language.spelling import WEIGHTS
from clal.ranking.ranker import RANKER_FILE, Ranker
from indexer.problems import HomeError
from tests.conftest import CHECKOUT

RELEASED = CHECKOUT / "tests/baikelink/homes/format-1/models/article-model.000001"


def test_a_released_ranker_keeps_every_weight_and_drops_only_its_thresholds():
    old, ranker = json.loads((RELEASED / RANKER_FILE).read_bytes()), Ranker.load(RELEASED)
    assert ranker.svm.weights.tolist() == old["svm"]
    assert ranker.network.hidden.tolist() == old["hidden"]
    assert (ranker.features, ranker.thresholds) == (old["features"], [])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"bm25"', '"shoe_size"', "shoe_size"), ('"format":2', '"format":3', "newer")],
)
def test_a_ranker_that_this_version_cannot_run_is_refused(tmp_path, old, new, cause):
    (tmp_path / RANKER_FILE).write_text((WEIGHTS / RANKER_FILE).read_text().replace(old, new))
    with pytest.raises(HomeError, match=cause):
        Ranker.load(tmp_path)
