import numpy as np
import pytest

from clal.encoder.examples import training_pairs
from clal.encoder.model import TitleEncoder, shipped_encoder
from clal.encoder.training import train_encoder
from clal.language.spelling import WEIGHTS

PAIRS = [
    ("Frederick Morrison", "弗雷德里克·莫里森"),
    ("Zhao Mingyuan", "赵明远"),
    ("Xiuying Huang", "黄秀英"),
    ("Solar water pump", "太阳能水泵"),
    ("Qingshan railway station", "青山站"),
]


def nearest(encoder):
    english, chinese = (np.array([encoder.name(pair[side]) for pair in PAIRS]) for side in (0, 1))
    return (english @ chinese.T).argmax(axis=1).tolist()


def test_the_shipped_encoder_reads_transliterations_pinyin_and_words():
    assert nearest(shipped_encoder()) == [0, 1, 2, 3, 4]
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 25_000_000


def test_script_does_not_matter_and_punctuation_has_no_vector():
    encoder = shipped_encoder()
    assert np.array_equal(encoder.name("馮小剛"), encoder.name("冯小刚"))
    assert not encoder.name("?!").any()


def test_training_learns_its_pairs(tmp_path):
    train_encoder(PAIRS, tmp_path, passes=5)
    assert nearest(TitleEncoder(tmp_path)) == [0, 1, 2, 3, 4]


@pytest.mark.slow
def test_names_and_qualifiers_are_learned_apart():
    pairs = set(training_pairs([("Quuxton, Ohio", "夸克斯頓 (俄亥俄州)")], seed=0))
    assert {("Quuxton", "夸克斯顿"), ("Ohio", "俄亥俄州"), ("apple", "苹果")} <= pairs
