import pytest

from indexer.article import Article
from xref.knowledge.kinds import (
    FEMALE,
    MALE,
    UNKNOWN,
    infer_gender,
    is_particular,
)


@pytest.mark.parametrize(
    ("fields", "gender"),
    [
        ({"summary": "中国内地女演员。"}, FEMALE),
        ({"summary": "导演，他有一个女儿。"}, MALE),
        ({"summary": "导演。", "infobox": {"性别": "女"}}, FEMALE),
        ({"summary": "导演。"}, UNKNOWN),
    ],
)
def test_the_gender_is_read_from_the_text_or_the_infobox(fields, gender):
    assert infer_gender(Article("林某", "1", **fields)) == gender


def test_a_definition_is_not_about_anything_particular():
    assert is_particular("是2010年成立的电子公司。")
    assert not is_particular(",是指生产商品的公司。")
