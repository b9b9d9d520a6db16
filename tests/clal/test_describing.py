import pytest

from clal.indexes.profile import describe_entries, pack_entry, unpack_entry
from clal.language.definitions import english_kind, hypernym
from clal.language.numbers import dates_in_chinese, numbers_in, years_in
from clal.language.spelling import as_pinyin, letters
from indexer.article import Article


@pytest.mark.parametrize(
    ("lead", "qualifier", "noun", "kind"),
    [
        ("Up is a 2009 animated film directed by Pete Docter.", "", "film", "film"),
        ("Lyon is the second-largest city of France.", "", "city", "place"),
        ("Ann Lee (born 4 May 1970) is a British chef.", "", "chef", "person"),
        ("Names are a group of insects.", "", "group", ""),
        ("", "1999 album", "album", "music"),
        ("", "", "", ""),
    ],
)
def test_the_hypernym_comes_from_the_lead_or_else_the_qualifier(lead, qualifier, noun, kind):
    assert (hypernym(lead, qualifier), english_kind("Name", qualifier, lead)) == (noun, kind)


def test_numbers_read_alike_in_both_languages():
    assert numbers_in("Louis XIV") == numbers_in("路易十四") == ["14"]
    assert numbers_in("Second Punic War") == numbers_in("第二次布匿战争") == ["2"]
    assert years_in("生于1879年,海拔1955米,卒于1955年") == [1879, 1955]
    assert dates_in_chinese("14 March 1879 to April 18, 1955") == ["1879年3月14日", "1955年4月18日"]


def test_spellings():
    assert letters("Beyoncé's  C++") == "beyoncec++"
    assert as_pinyin("xiaogang") == ("xiao", "gang")
    assert as_pinyin("smith") == ()


def test_an_entry_tells_its_own_names_from_other_peoples():
    summary = "《飞屋环游记》（Up），又名《天外奇迹》，是2009年的电影。它的导演是Pete Docter。"
    article = Article("飞屋环游记", summary=summary, infobox={"外文名": "Là-haut"})
    [entry] = describe_entries({7: article})
    assert entry.names == ["飞屋环游记", "天外奇迹"]
    assert entry.own_names == ["up", "lahaut"]
    assert entry.other_quotes == ["petedocter"]
    assert unpack_entry(pack_entry(entry)) == entry
