"""Imports can be taken out, and twins are merged and parted, with nothing lost."""

import json
import multiprocessing
import os
import signal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import baikelink
from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from indexer.store.collection import Collection
from tests.indexer.dumps.reading import json_lines

ACTOR = {"id": "a", "title": "王伟", "summary": "王伟，1970年3月2日生于北京，演员。"}
TWIN = {"title": "王伟", "summary": "王伟，中国男演员，1970年3月2日出生。", "tags": ["演员"]}
PILOT = {"title": "王伟", "summary": "王伟，1968年4月6日生于浙江，飞行员。"}
PUMP = {"id": "p", "title": "热泵", "summary": "热泵（Heat pump）是一种装置。"}


def entries(home):
    return {entry.id: entry for _, entry in home.own.baike.scan()}


def test_an_import_is_listed_and_its_removal_restores_what_it_replaced(home, run, imported):
    imported("baike", json_lines(ACTOR, PUMP))
    before = entries(home)
    wrong = imported("baike", json_lines({**PUMP, "summary": "错了。"}, PILOT))["id"]
    baikelink.open(home.folder).set_link("Heat pump", ["p"])
    listed = json.loads(run(home, "imports", "list", "--json").stdout)
    assert [(each["kind"], each["changed"]) for each in listed] == [("baike", 2), ("baike", 2)]
    assert listed[0]["files"][0].endswith("input")
    behind = json.loads(run(home, "imports", "list", "--entry", "a", "--json").stdout)
    assert behind == listed[:1]

    assert run(home, "imports", "remove", wrong).exit_code == 0
    assert entries(home) == before
    run(home, "build")
    result = baikelink.open(home.folder).link("Heat pump")
    assert (result["baike_id"], result["source"]) == ("p", "known")
    assert "no import" in run(home, "imports", "remove", wrong).stderr


def test_removing_the_only_crawl_brings_the_starter_back(fresh_home, write):
    opened = baikelink.open(fresh_home.folder)
    made = opened.import_files("baike", write(json_lines(PUMP)))
    opened.build()
    assert opened.link("Beijing")["baike_id"] is None
    opened.remove_import(made["id"])
    assert opened.link("Beijing")["baike_title"] == "北京"


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        ("langlinks", "Pump\t泵\n", "Pump\t水泵\nTap\t龙头\n"),
        ("glossary", "en,zh\npump,泵\n", "en,zh\npump,水泵\ntap,龙头\n"),
        ("headlines", "王伟来了\n", "王伟来了\n王伟走了\n"),
        ("links", "title,baike_id\nPump,p\n", "title,baike_id\nPump,a\nTap,p\n"),
        ("aliases", "alias,entity\n老王,a\n", "alias,entity\n老王,p\n小王,a\n"),
    ],
)
def test_any_kind_of_import_can_be_taken_out(home, run, imported, kind, first, second):
    imported("baike", json_lines(ACTOR, PUMP))
    imported(kind, first)
    before = list(getattr(home.own, kind))
    identifier = imported(kind, second)["id"]
    assert list(getattr(home.own, kind)) != before
    run(home, "imports", "remove", identifier)
    assert list(getattr(home.own, kind)) == before


def test_a_twin_is_merged_a_namesake_is_not_and_the_merge_can_be_undone(home, run, imported):
    imported("baike", json_lines(ACTOR))
    second = json_lines({**TWIN, "id": "t"}, {**PILOT, "id": "n"})
    assert imported("baike", second)["merged"] == 1
    merged = entries(home)
    assert list(merged) == ["a", "n"]
    assert (merged["a"].summary, merged["a"].tags) == (ACTOR["summary"], ["演员"])
    assert home.own.baike.get("t").id == "a"
    assert imported("baike", second)["changed"] == 0

    [merge] = json.loads(run(home, "merges", "list", "--json").stdout)
    run(home, "merges", "undo", merge["id"])
    run(home, "build")
    imported("baike", second)
    parted = entries(home)
    assert (parted["t"].summary, parted["a"].tags) == (TWIN["summary"], [])


def test_an_entry_outlives_the_import_that_made_it_while_its_twin_is_there(home, run, imported):
    first = imported("baike", json_lines(ACTOR))["id"]
    imported("baike", json_lines(TWIN))
    run(home, "imports", "remove", first)
    assert {each: entry.summary for each, entry in entries(home).items()} == {"a": TWIN["summary"]}


def test_a_newer_record_of_a_twin_leaves_the_first_as_it_was(home, run, imported):
    imported("baike", json_lines(ACTOR))
    imported("baike", json_lines({**TWIN, "id": "t"}))
    newer = {**TWIN, "id": "t", "summary": TWIN["summary"] + "后任导演。"}
    assert imported("baike", json_lines(newer))["changed"] == 1
    assert entries(home)["a"].summary == ACTOR["summary"]
    run(home, "merges", "undo", 1)
    parted = {each: entry.summary for each, entry in entries(home).items()}
    assert parted == {"a": ACTOR["summary"], "t": newer["summary"]}


def test_a_namesake_of_the_same_sense_replaces_nothing(home, imported):
    for record in (TWIN, PILOT, PILOT):
        imported("baike", json_lines({**record, "sense": "北京人"}))
    assert [e.summary for e in entries(home).values()] == [TWIN["summary"], PILOT["summary"]]


def test_what_a_clean_file_gave_outlives_the_bad_one(home, run, imported):
    bad = [
        imported("baike", json_lines(PUMP, PILOT))["id"],
        imported("links", "title,baike_id\nPump,p\nJunk,p\n")["id"],
    ]
    for kind, clean in {"baike": json_lines(PUMP), "links": "title,baike_id\nPump,p\n"}.items():
        assert imported(kind, clean)["id"]
        assert imported(kind, clean)["id"] is None
    for identifier in bad:
        run(home, "imports", "remove", identifier)
    assert (list(entries(home)), list(home.own.links)) == (["p"], [("Pump", ["p"])])
    run(home, "imports", "remove", 4)
    assert not list(home.own.links)


RECORDS = [ACTOR, TWIN, PILOT, PUMP, {**PUMP, "summary": "另一段。"}, {**TWIN, "id": "t"}]
RECORDS += [{"title": "热泵", "infobox": {"外文名": "Heat pump"}}, {**PILOT, "id": "p"}]


@settings(max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.lists(st.sampled_from(RECORDS), min_size=1, max_size=3), min_size=1, max_size=4))
def test_taking_imports_out_from_the_last_retraces_every_state(tmp_path_factory, crawls):
    folder = tmp_path_factory.mktemp("crawls")
    opened, home = baikelink.open(folder / "home"), Home(Settings(folder / "home"))
    states = []
    for records in crawls:
        before = entries(home)
        (folder / "crawl").write_text(json_lines(*records), "utf-8")
        states.append((opened.import_files("baike", folder / "crawl")["id"], before))
    for identifier, before in reversed(states):
        if identifier:
            opened.remove_import(identifier)
        assert entries(home) == before


def _killed_while_writing(folder, change):
    put, calls = Collection.put, []

    def put_and_die(collection, articles):
        put(collection, articles)
        calls.append(articles)
        if len(calls) == 2:
            os.kill(os.getpid(), signal.SIGKILL)

    Collection.put = put_and_die
    change(baikelink.open(folder))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.parametrize("change", ["remove", "merge", "undo"])
def test_a_kill_leaves_all_or_nothing(home, imported, write, change):
    imported("baike", json_lines(ACTOR, PUMP, {**PILOT, "id": "n"}))
    last = imported("baike", json_lines(TWIN, {**PUMP, "summary": "错了。"}))["id"]
    third = write(json_lines({**PILOT, "id": "m", "tags": ["飞行员"]}), "third")
    opened = baikelink.open(home.folder)
    before = entries(home), opened.imports(), opened.merges()
    changes = {
        "remove": lambda own: own.remove_import(last),
        "merge": lambda own: own.import_files("baike", third),
        "undo": lambda own: own.undo_merge(before[2][0]["id"]),
    }
    process = multiprocessing.get_context("fork").Process(
        target=_killed_while_writing, args=(home.folder, changes[change])
    )
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL
    assert (entries(home), opened.imports(), opened.merges()) == before


def test_a_correction_made_with_a_twins_id_leaves_with_the_twin(home, run, imported):
    imported("baike", json_lines(ACTOR))
    imported("baike", json_lines({**TWIN, "id": "t"}))
    opened = baikelink.open(home.folder)
    opened.set_link("Wang Wei (actor)", ["t"])
    opened.set_link("Wang Wei", ["a"])
    opened.undo_merge(1)
    assert dict(home.own.links) == {"Wang Wei (actor)": ["t"], "Wang Wei": ["a"]}


@pytest.mark.parametrize("order", [1, -1])
def test_a_sense_in_the_title_is_a_sense(home, imported, order):
    lead = "苹果是蔷薇科苹果属的落叶乔木，果实可以生食，也用来酿酒和制作果酱。"
    apart = {"title": "苹果", "sense": "果树", "summary": lead}
    joined = {"title": "苹果（果树）", "summary": lead, "tags": ["植物"]}
    film = {"title": "苹果（电影）", "summary": "《苹果》是李玉执导的剧情片。"}
    crawls = [json_lines(apart), json_lines(joined, film)][::order]
    assert [imported("baike", crawl)["merged"] for crawl in crawls] == [0, 1]
    assert [imported("baike", crawl)["merged"] for crawl in crawls] == [0, 0]
    assert sorted(entry.tags for entry in entries(home).values()) == [[], ["植物"]]


def test_a_numbered_part_is_not_the_whole(imported):
    lead = "修正案是全国人民代表大会常务委员会对刑法所作的修改和补充，自公布之日起施行。"
    imported("baike", json_lines({"title": "修正案", "summary": lead}))
    assert imported("baike", json_lines({"title": "修正案（八）", "summary": lead}))["merged"] == 0
