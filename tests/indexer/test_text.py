import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.text import bigrams, clean_title, fold, name_key, split_qualifier, title_key, words

# Characters whose usual normal forms are longer, invisible or not encodable.
AWKWARD = st.sampled_from("İßﬁ㈱½\u0301\u200b\ufeff\ud83d_ \u3000乾臺Ａe")
ANY_TEXT = st.text(st.characters() | AWKWARD, max_size=30)
seeded = settings(derandomize=True, max_examples=150, deadline=None)


@seeded
@given(ANY_TEXT, ANY_TEXT)
def test_folding_moves_no_offset(first, second):
    assert len(fold(first)) == len(first)
    assert fold(first + second) == fold(first) + fold(second)


@seeded
@given(ANY_TEXT)
def test_a_clean_title_is_storable_and_stays_clean(text):
    title = clean_title(text)
    assert clean_title(title) == title.encode().decode()


@seeded
@given(ANY_TEXT)
def test_stray_spaces_and_underscores_never_change_a_key(text):
    assert title_key(f"\u200b {text.replace(' ', '_')}\u3000") == title_key(text)


def test_keys_ignore_case_width_and_script():
    assert title_key("ＩＰｈｏｎｅ  臺灣") == title_key("iphone 台湾")
    assert name_key("阿尔伯特•爱因斯坦") == name_key("阿尔伯特 爱因斯坦")


def test_keys_keep_what_tells_names_apart():
    assert len({name_key(name) for name in ("C", "C++", "C#", "!", "!!")}) == 5


@pytest.mark.parametrize(
    ("title", "parts"),
    [
        ("Mercury (planet)", ("Mercury", "planet")),
        ("苹果（水果）", ("苹果", "水果")),
        ("f(x)", ("f(x)", "")),
        ("(Untitled)", ("(Untitled)", "")),
    ],
)
def test_a_qualifier_is_split_off(title, parts):
    assert split_qualifier(title) == parts


def test_tokens_are_folded_and_hold_no_punctuation():
    assert words("北京，Python！") == ["北京", "python"]
    assert bigrams("小米6手機") == ["小米", "米6", "6手", "手机"]
    assert bigrams("米") == ["米"]
