import numpy as np
import pytest

from clal.language.topics import Topics, shipped_topics, topic_words


def test_a_text_is_its_known_words_directions_by_their_lengths(tmp_path):
    books = np.array([[[3.0, 0], [0, 1]], [[0, 4], [0, 0]]])
    Topics.save(tmp_path, ["star", "moon"], np.array([1, 0.2]), np.array([[0, 0], [1, 1]]), books)
    found = Topics(tmp_path).of([["star", "quux"], ["star", "moon"], ["quux"], []])
    both = np.array([0.6, 1.0]) / np.hypot(0.6, 1.0)
    assert found == pytest.approx(np.array([[0.6, 0.8], both, [0, 0], [0, 0]]), abs=0.01)


def test_a_topic_is_alike_in_both_languages():
    texts = ("a disease of the blood vessels", "血管的疾病", "足球比赛的裁判")
    english, same, other = shipped_topics().of(map(topic_words, texts))
    assert english @ same > 0.5 > 0.15 > english @ other
