import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.text import fold
from indexer.text.names import NameMatcher

NAMES = [("七月", 1), ("七月与安生", 2), ("安生", 3), ("iPad", 4), ("苹果", 6), ("蘋果", 5)]


@pytest.fixture(scope="module")
def matcher(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    NameMatcher.write(folder, NAMES)
    return NameMatcher(folder)


def test_the_longest_name_wins_unless_all_are_asked_for(matcher):
    assert matcher.find("看七月与安生") == [(1, 6, [2])]
    assert [hit.rows for hit in matcher.find("七月与安生", overlapping=True)] == [[2], [1], [3]]


def test_a_latin_word_is_never_split(matcher):
    assert matcher.find("iPadOS和ＩＰＡＤ") == [(7, 11, [4])]


def test_namesakes_come_in_the_order_of_their_rows(matcher):
    assert matcher.rows("苹果") == [5, 6]
    assert matcher.rows("苹") == []
    assert dict(matcher.starting_with("七")) == {"七月": [1], "七月与安生": [2]}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(["安生", "蘋果", "İ", "😀", "ﬁ", " "]) | st.text(max_size=3)))
def test_offsets_point_at_the_name_in_the_text_as_given(matcher, pieces):
    text = "".join(pieces) + "安生"
    hits = matcher.find(text)
    assert hits[-1].end == len(text)
    assert {fold(text[start:end]) for start, end, _ in hits} <= {fold(name) for name, _ in NAMES}
