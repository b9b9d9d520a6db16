import pytest
from safetensors.numpy import load

from indexer import kinds
from indexer.article import Article
from indexer.kinds import KNOWN, Kind, infer_kind, training


@pytest.mark.parametrize(
    ("title", "summary", "kind"),
    [
        ("林某", "林某，1980年出生于上海，中国内地女演员。", Kind.PERSON),
        ("周某", "周某是法国小说家。", Kind.PERSON),
        ("远山", "《远山》是由王某编剧，李某主演的剧情片。", Kind.FILM),
        ("长河", "《长河》是根据同名小说改编，由王某执导的电视剧。", Kind.SERIES),
        ("晚风", "《晚风》是张某演唱的歌曲。", Kind.MUSIC),
        ("青云X2", "青云X2是青云公司推出的智能手机。", Kind.PRODUCT),
        ("青云", "青云是一家生产手机的公司，成立于2010年。", Kind.ORGANISATION),
        ("青州", "青州是山东省的县级市。", Kind.PLACE),
        ("寒食节", "寒食节是中国传统节日，相传为纪念生于春秋时期的一位名臣。", Kind.CONCEPT),
        ("行业协会", "行业协会是指同一行业的企业自愿组成的一类组织。", Kind.CONCEPT),
        ("青莲草", "青莲草是菊科多年生草本植物，果实生于枝顶。", Kind.SPECIES),
    ],
)
def test_the_kind_is_read_from_the_opening(title, summary, kind):
    assert infer_kind(Article(title, "1", summary=summary)) is kind


def test_a_records_own_type_decides():
    assert infer_kind(Article("青州", summary="青州是山东省的县级市。", type="Song")) is Kind.MUSIC


@pytest.mark.slow
def test_training_learns_from_labels(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "WEIGHTS", tmp_path / "weights.safetensors")
    entries = [Article(f"甲{n}", f"{kind}{n}", summary=kind) for kind in KNOWN for n in range(6)]
    labels = {entry.id: Kind(entry.summary) for entry in entries if not entry.id.endswith("5")}
    training.train_kinds(entries, labels)
    model = load((tmp_path / "weights.safetensors").read_bytes())
    monkeypatch.setattr(kinds, "_model", lambda: model)
    assert [infer_kind(entry) for entry in entries[5::6]] == KNOWN
