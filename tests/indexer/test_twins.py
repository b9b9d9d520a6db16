import pytest

from indexer.article import Article
from indexer.twins import are_twins

VILLAGE = (
    "东村隶属于云南省的一个乡镇，位于镇政府西边，距离镇政府{}公里，属于山区，海拔{}米，年平均气温{}℃，"
    "适宜种植水稻、玉米等农作物。全村有农户{}户，农民收入主要以种植业和养殖业为主。"
)
LEMMA = "https://baike.baidu.com/item/东村/{}"


def entry(summary="", **fields):
    return Article("东村", summary=summary, **fields)


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        (entry(VILLAGE.format(3, 1200, 18, 45)), entry(VILLAGE.format(3, 1200, 18, 45) + "[1]"), 1),
        (entry(VILLAGE.format(3, 1200, 18, 45)), entry(VILLAGE.format(7, 1650, 15, 92)), 0),
        (entry("东村，韩国男演员。"), entry("东村，韩国男演员。"), 1),
        (entry("东村，韩国男演员。"), entry("东村，韩国男演员。另有一段。"), 0),
        (entry("韩国男演员。", url=LEMMA.format(1)), entry("韩国男演员。", url=LEMMA.format(2)), 0),
        (entry("1970年3月2日生，演员。"), entry("演员，1970年3月2日出生。"), 1),
        (entry("1970年3月2日生，演员。"), entry("1971年3月2日生，演员。"), 0),
        (entry("中国女演员。", sense="女演员"), entry("中国女演员。", sense="中国女演员"), 1),
        (entry("1985年3月生，门将。", sense="球员"), entry("1985年7月生，前锋。", sense="球员"), 0),
        (
            entry("位于昌乐县。" + VILLAGE.format(*"一二三四"), sense="昌乐县下辖村"),
            entry("位于唐河县。" + VILLAGE.format(*"一二三四"), sense="唐河县下辖村"),
            0,
        ),
        (
            entry("教授。", infobox={"出生地": "北京", "专业": "物理"}),
            entry("教授。", infobox={"出生地": "上海", "专业": "文学"}),
            0,
        ),
        (entry("1998年上映。", sense="电影"), entry("2020年上映。", sense="电影"), 0),
        (entry("一部电影。", sense="电影"), entry("一部电影。", sense="小说"), 0),
    ],
)
def test_two_crawls_of_one_entry_are_told_from_namesakes(first, second, same):
    assert are_twins(first, second) == are_twins(second, first) == same
