import pytest

from indexer.article import Article
from indexer.kinds import Kind, infer_kind


@pytest.mark.parametrize(
    ("title", "summary", "kind"),
    [
        ("林某", "林某，1980年出生于上海，中国内地女演员。", Kind.PERSON),
        ("周某", "周某是法国小说家。", Kind.PERSON),
        ("远山", "《远山》是由王某编剧，李某主演的剧情片。", Kind.FILM),
        ("长河", "《长河》是根据同名小说改编，由王某执导的电视剧。", Kind.SERIES),
        ("晚风", "《晚风》是张某演唱的歌曲。", Kind.MUSIC),
        ("青云X2", "青云X2是青云公司推出的智能手机。", Kind.PRODUCT),
        ("青云", "青云是一家生产手机的公司。", Kind.ORGANISATION),
        ("青州", "青州是山东省的县级市。", Kind.PLACE),
    ],
)
def test_the_kind_is_read_from_the_opening(title, summary, kind):
    assert infer_kind(Article(title, "1", summary=summary)) is kind
