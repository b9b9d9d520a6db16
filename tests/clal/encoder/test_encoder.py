import numpy as np
import pytest

from clal.encoder.examples import training_pairs
from clal.encoder.model import TitleEncoder, shipped_encoder
from clal.encoder.readings import learn_readings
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
    english, chinese = (encoder.names(pair[side] for pair in PAIRS) for side in (0, 1))
    return (english @ chinese.T).argmax(axis=1).tolist()


def test_the_shipped_encoder_reads_transliterations_pinyin_and_words():
    assert nearest(shipped_encoder()) == [0, 1, 2, 3, 4]
    assert sum(file.stat().st_size for file in WEIGHTS.glob("encoder-*")) < 25_000_000


def test_script_does_not_matter_and_punctuation_has_no_vector():
    encoder = shipped_encoder()
    assert np.array_equal(*encoder.names(["馮小剛", "冯小刚"]))
    assert not encoder.names(["?!"]).any()


def test_training_learns_its_pairs(tmp_path):
    train_encoder(PAIRS, tmp_path, passes=5)
    assert nearest(TitleEncoder(tmp_path)) == [0, 1, 2, 3, 4]


def test_spellings_are_learned_from_the_names_that_use_them():
    hangul = {"朴": "박", "智": "지", "星": "성", "民": "민"}
    unihan = [f"U+{ord(character):X}\tkHangul\t{sound}:0E" for character, sound in hangul.items()]
    links = [
        ("Park Ji-sung", "朴智星"),
        ("Park Ji-min", "朴智民"),
        ("Park Sung-min", "朴星民"),
        ("Park Min-ji", "朴民智"),
    ]
    korean = learn_readings(unihan, links)["korean"]
    assert korean["characters"]["bag"] == "朴"
    assert korean["spellings"]["park"] == ["bag"]


@pytest.mark.slow
def test_names_and_qualifiers_are_learned_apart():
    pairs = set(training_pairs([("Quuxton, Ohio", "夸克斯頓 (俄亥俄州)")], seed=0))
    assert {("Quuxton", "夸克斯顿"), ("Ohio", "俄亥俄州"), ("apple", "苹果")} <= pairs
