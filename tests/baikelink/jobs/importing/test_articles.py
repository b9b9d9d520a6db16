import gzip
import json
import random
import subprocess
import sys
import time

import pytest

from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from tests.indexer.dumps.reading import json_lines

APPLE = {"id": "5670", "title": "苹果", "sense": "水果", "summary": "一种水果。"}


def entries_of(home):
    return [entry for _, entry in home.store.baike.scan()]


def numbered(count):
    numbers = random.Random(0)
    return json_lines(
        *({"id": n, "title": f"词条{n}", "summary": numbers.random()} for n in range(count))
    )


def test_good_rows_are_kept_and_bad_ones_named(home, run, write):
    path = write(json_lines(APPLE) + "{oops\n" + json_lines({"id": "2"}, {"title": "梨"}))
    result = run(home, "import", "baike", path)
    assert result.exit_code == 0
    assert f"{path}, line 2: this is not JSON" in result.stderr
    assert f"{path}, line 3: the record has no title" in result.stderr
    assert "Read 2 Baike entries: 2 new or changed, 2 bad rows" in result.stdout
    assert "Next: baikelink build" in result.stdout
    assert [entry.title for entry in entries_of(home)] == ["苹果", "梨"]


def test_importing_twice_changes_nothing_even_with_repeats_far_apart(home, imported):
    repeats = json_lines(APPLE, {**APPLE, "summary": "另一段。"})
    text = json_lines(APPLE) + numbered(2500) + repeats
    first = imported("baike", text)
    revision = home.store.baike.revision
    assert (first["changed"], first["skipped"], first["bad_rows"][0]["line"]) == (2501, 1, 2503)
    assert imported("baike", text) == {**first, "id": None, "changed": 0}
    assert home.store.baike.revision == revision
    assert home.store.baike.get("5670").summary == APPLE["summary"]


def test_ids_survive_a_newer_dump(home, imported):
    senses = [{"title": "苹果", "sense": "水果"}, {"title": "苹果", "sense": "电影"}]
    imported("baike", json_lines(*senses))
    before = [(entry.id, entry.sense) for entry in entries_of(home)]
    newer = [{"title": "梨"}, *({**sense, "summary": "新"} for sense in reversed(senses))]
    assert imported("baike", json_lines(*newer))["total"] == 3
    assert [(entry.id, entry.sense) for entry in entries_of(home) if entry.summary] == before


def test_namesakes_with_nothing_but_their_text_stay_separate(home, imported):
    text = json_lines(
        *({"title": "李娜", "summary": job} for job in ("球员", "歌手", "歌手", "演员"))
    )
    imported("baike", text)
    assert imported("baike", text)["changed"] == 0
    assert [entry.summary for entry in entries_of(home)] == ["球员", "歌手", "演员"]


def test_a_folder_is_read_up_to_the_limit(home, run, write, tmp_path):
    for name in ("AA/wiki_00", "AA/wiki_01", "AB/wiki_00", ".DS_Store"):
        pages = ({"title": f"{name[:2]} {name[-1]}{n}", "text": "Text."} for n in range(2))
        write(json_lines(*pages), f"text/{name}")
    result = run(home, "import", "wikipedia", tmp_path / "text", "--limit", 3)
    assert [page.title for _, page in home.store.wikipedia.scan()] == ["AA 00", "AA 01", "AA 10"]
    assert "Next: baikelink import baike" in result.stdout


def test_a_subjects_triples_are_joined_across_files(home, run, write):
    parts = write("梨 ||| 产地 ||| 河北\n", "1.txt"), write("梨 ||| 科 ||| 蔷薇科\n", "2.txt")
    run(home, "import", "baike", *parts)
    assert [entry.infobox for entry in entries_of(home)] == [{"产地": "河北", "科": "蔷薇科"}]


def test_map_and_encoding(home, imported):
    table = "詞條,說明\n臺北,城市\n".encode("big5")
    imported("baike", table, "--encoding", "big5", "--map", "title=詞條", "--map", "summary=說明")
    assert [(entry.title, entry.summary) for entry in entries_of(home)] == [("臺北", "城市")]


@pytest.mark.parametrize("text", ["", "[]", '{"name": "梨"}\n', '{"title": ""}\n'])
def test_a_file_with_no_usable_row_leaves_the_starter(home, run, write, text):
    result = run(home, "import", "baike", write(text))
    assert (result.exit_code, home.on_starter) == (2, True)
    assert "Error: " in result.stderr


def test_a_truncated_dump_keeps_its_rows_and_the_whole_one_finishes_it(home, run, write, imported):
    packed = gzip.compress(numbered(500).encode())
    result = run(home, "import", "baike", write(packed[:-2000]), write(json_lines(APPLE), "next"))
    kept = len(home.store.baike)
    assert (result.exit_code, "cut short" in result.stderr) == (2, True)
    assert 100 < kept < 500
    assert entries_of(home)[-1].title == "苹果"
    assert imported("baike", packed)["changed"] == 501 - kept


def test_what_looks_like_a_mistake_gets_a_notice(imported):
    notices = imported("wikipedia", json_lines({"title": "苹果", "intro": "水果"}))["notices"]
    assert "--map summary=intro" in notices[0]
    assert "titles are Chinese" in notices[1]


def test_a_second_writer_is_refused(home, run, write):
    with home.writing():
        result = run(home, "import", "baike", write(json_lines(APPLE)))
    assert (result.exit_code, home.on_starter) == (4, True)


@pytest.mark.slow
def test_a_killed_import_leaves_the_starter_and_a_rerun_finishes_it(home, run, write):
    path = write(numbered(60_000))
    command = [sys.executable, "-m", "baikelink", "--home", home.folder, "import", "baike", path]
    with subprocess.Popen(command) as process:
        while sum(log.stat().st_size for log in home.folder.glob("*.sqlite*")) < 2**20:
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    assert Home(Settings(home.folder)).on_starter
    # The lock is free once the workers have noticed that their parent is gone.
    time.sleep(2)
    assert json.loads(run(home, "import", "baike", path, "--json").stdout)["total"] == 60_000
