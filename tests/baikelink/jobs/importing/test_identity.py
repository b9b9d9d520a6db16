"""One lemma is one entry, and an import never puts another thing in an entry's place."""

import json

import pytest

from tests.indexer.dumps.reading import json_lines

ITEM = "https://baike.baidu.com/item/"
TEA = {"id": "7", "title": "绿茶", "sense": "饮品", "summary": "不发酵的茶。", "tags": ["茶"]}


def by_id(home):
    return {entry.id: entry for _, entry in home.store.baike.scan()}


def test_two_files_that_count_from_one_keep_both_and_their_corrections(home, imported):
    lakes = json_lines({"id": 1, "title": "太湖", "summary": "江苏的淡水湖。"})
    peaks = json_lines({"id": 1, "title": "泰山", "summary": "山东的名山。"})
    imported("baike", lakes)
    imported("links", "title,confirmed\nLake Tai,1\n")
    assert "泰山" in " ".join(imported("baike", peaks)["notices"])
    assert imported("baike", peaks)["changed"] == imported("baike", lakes)["changed"] == 0
    assert sorted(entry.title for entry in by_id(home).values()) == ["太湖", "泰山"]
    assert home.store.baike.get(home.store.links.get("Lake Tai")[0]).title == "太湖"


def test_a_second_crawl_under_other_ids_makes_no_twins(home, imported):
    page = {"title": "太湖", "url": f"{ITEM}太湖/41", "summary": "江苏的淡水湖。"}
    imported("baike", json_lines({"id": "a1", **page}))
    imported("baike", json_lines({"id": "b9", **page, "tags": ["湖泊"]}))
    imported("links", "title,confirmed\nLake Tai,b9\n")
    assert {key: entry.tags for key, entry in by_id(home).items()} == {"a1": ["湖泊"]}
    assert home.store.links.get("Lake Tai") == ["a1"]


@pytest.mark.parametrize("url", [f"{ITEM}太湖/41", "baike.baidu.com/item/太湖/41", "/item/太湖/41"])
def test_the_lemma_id_beats_a_databases_own(home, imported, url):
    imported("baike", json_lines({"_id": {"$oid": "65a0" * 6}, "title": "太湖", "url": url}))
    assert list(by_id(home)) == ["41"]


def test_fields_that_a_file_lacks_stay(home, imported):
    imported("baike", json_lines(TEA))
    imported("baike", "id,title,aliases\n7,绿茶,苦茗\n")
    entry = by_id(home)["7"]
    assert (entry.summary, entry.sense, entry.tags) == (TEA["summary"], "饮品", ["茶"])
    assert entry.aliases == ["苦茗"]


def test_unused_columns_are_named(imported):
    sheet = "叫法,说法,产地\n绿茶,不发酵的茶,浙江\n"
    report = imported("baike", sheet, "--map", "title=叫法,summary=说法")
    assert "产地" in " ".join(report["notices"])


def test_a_mostly_bad_file_changes_nothing(home, run, imported, write):
    imported("baike", json_lines(TEA))
    good = json_lines(*({"id": n, "title": f"词条{n}"} for n in range(10, 14)))
    assert run(home, "import", "baike", write(good + "{oops\n" * 40)).exit_code == 2
    assert list(by_id(home)) == ["7"]


def test_a_spark_folders_markers_are_passed_over(home, run, write):
    for name in ("_SUCCESS", "._SUCCESS.crc", ".part-00000.json.crc", "_committed_12"):
        write(b"crc\0\1" * ("crc" in name), f"job/{name}")
    folder = write(json_lines(TEA), "job/part-00000.json").parent
    result = run(home, "import", "baike", folder, "--json")
    assert (result.exit_code, json.loads(result.stdout)["bad_rows"]) == (0, [])
    assert list(by_id(home)) == ["7"]


@pytest.mark.parametrize("note", ["not sure", "待定", "ask Li", "?", "2024-03-01"])
def test_a_note_never_replaces_a_correction(home, run, imported, write, note):
    imported("baike", json_lines(TEA, {"id": "8", "title": "待定"}))
    imported("links", "title,confirmed\nGreen tea,7\n")
    result = run(home, "import", "links", write(f"title,confirmed\nGreen tea,{note}\n"))
    assert "line 2" in result.stderr
    assert home.store.links.get("Green tea") == ["7"]


def test_decisions_on_a_new_home_outlive_its_first_import(home, imported):
    imported("links", f"title,confirmed\nZzyzx,none\nGreen tea,{ITEM}绿茶/7\n")
    imported("baike", json_lines(TEA))
    assert dict(home.store.links) == {"Zzyzx": [], "Green tea": ["7"]}


ATHLETE = {"title": "李娜", "summary": "李娜，1982年2月26日生于武汉，女子网球运动员。"}
SINGER = {"title": "李娜", "summary": "李娜，1963年7月25日出生，流行歌手，以高音著称。"}


@pytest.mark.parametrize(
    "reused",
    [
        [{"id": 1}] * 2,
        [{"url": f"{ITEM}李娜"}] * 2,
        [{"id": n, "url": f"{ITEM}李娜"} for n in "ab"],
    ],
)
def test_a_namesake_with_the_same_row_number_or_address_replaces_nothing(home, imported, reused):
    crawls = [json_lines(each | own) for each, own in zip((ATHLETE, SINGER), reused, strict=True)]
    for crawl in crawls * 2:
        imported("baike", crawl)
    assert [e.summary for e in by_id(home).values()] == [ATHLETE["summary"], SINGER["summary"]]


def test_a_corrected_date_of_birth_updates_its_entry(home, imported):
    lead = ATHLETE["summary"] + "她两次获得大满贯单打冠军，退役后入选国际网球名人堂，并出版了自传。"
    for summary in (lead.replace("26", "25"), lead):
        imported("baike", json_lines({"id": 1, "title": "李娜", "summary": summary}))
    assert [entry.summary for entry in by_id(home).values()] == [lead]


def test_newer_figures_update_their_entry(home, imported):
    for year, people in [(2018, 1302), (2022, 1766)]:
        lead = f"深圳是广东省的副省级市。截至{year}年末，常住人口{people}万人。"
        facts = dict.fromkeys(("人口", "产值", "排名"), str(people))
        record = {"title": "深圳", "summary": lead, "infobox": facts}
        imported("baike", json_lines({**record, "url": f"{ITEM}深圳"}))
    assert [entry.summary for entry in by_id(home).values()] == [lead]
