import pytest

from indexer.article import Article
from xref.knowledge.kinds import (
    FEMALE,
    MALE,
    UNKNOWN,
    Kind,
    infer_gender,
    infer_kind,
    is_particular,
)


@pytest.mark.parametrize(
    ("title", "summary", "kind"),
    [
        ("林某", "林某，1980年出生于上海，中国内地女演员。", Kind.PERSON),
        ("周某", "周某是法国小说家。", Kind.PERSON),
        ("远山", "《远山》是由王某编剧，李某主演的剧情片。", Kind.SCREEN),
        ("晚风", "《晚风》是张某演唱的歌曲。", Kind.WORK),
        ("青云X2", "青云X2是青云公司推出的智能手机。", Kind.PRODUCT),
        ("青云", "青云是一家生产手机的公司。", Kind.ORGANISATION),
        ("青州", "青州是山东省的县级市。", Kind.OTHER),
    ],
)
def test_the_kind_is_read_from_the_opening(title, summary, kind):
    assert infer_kind(Article(title, "1", summary=summary)) is kind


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
