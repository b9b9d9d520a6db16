import json
from pathlib import Path

import pytest

from baikelink.jobs.comments import link_thread
from baikelink.jobs.sheets.comments import CommentSheet
from indexer.limits import LIMITS
from xref.results import CONTEXT_COMMENTS

ARTICLE = "范冰冰错失金马影后被冯小刚怼"
SHEET = f"""thread,article,comment,likes
1,,范冰冰很美,5
2,姚明退役,姚明真高,6
1,{ARTICLE},哈哈,7
1,,{"长" * (LIMITS.comment_characters + 1)},8
1,,范冰冰和冯小刚,9
"""


@pytest.fixture
def comments(run, starter_home):
    def batch(name, content, output, *options):
        Path(name).write_text(content, "utf-8")
        return run(starter_home, "comments", "--input", name, "--output", output, *options)

    return batch


def test_a_sheet_keeps_every_row_and_gets_counts(comments, read):
    result = comments("in.csv", SHEET, "out.csv")
    rows = read("out.csv")
    assert [row["likes"] for row in rows] == ["5", "6", "7", "8", "9"]
    assert [rows[index]["entities"] for index in (0, 2, 4)] == ["范冰冰", "", "范冰冰 | 冯小刚"]
    assert [bool(row["error"]) for row in rows] == [False, False, False, True, False]
    top = read("out.counts.csv")[0]
    assert (top["english_title"], top["mentions"], top["threads"]) == ("Fan Bingbing", "2", "1")
    assert result.stdout.startswith("5 rows: ")


def test_a_sheet_becomes_threads_in_json_lines(comments, read):
    comments("in.csv", SHEET, "out.jsonl", "--counts", "counts.jsonl")
    first, second = read("out.jsonl")
    assert (first["id"], first["article"], second["id"]) == ("1", ARTICLE, "2")
    assert [comment["row"] for comment in first["comments"]] == [2, 4, 5, 6]
    assert first["comments"][0]["input"] == {"likes": "5"}
    assert read("counts.jsonl")[0]["entity"] == "范冰冰"


def test_chunks_give_the_whole_threads_result(comments, read, starter_home, monkeypatch):
    texts = ["她演得一般", "冯导说得对", "他们都不错", "心疼冰冰", "李冰冰呢", "哈哈", "他也是"]
    given = [{"text": texts[n * n % 11 % 7], "likes": n} for n in range(2 * CONTEXT_COMMENTS + 30)]
    thread = {"id": 7, "site": "weibo", "article": ARTICLE, "comments": given}
    monkeypatch.setattr(CommentSheet, "chunk_rows", 25)
    comments("in.jsonl", json.dumps(thread), "out.jsonl")
    assert read("out.jsonl") == [link_thread(starter_home.linkers(), thread)]


def test_a_bad_thread_or_span_spoils_nothing_else(comments, read):
    outside = {"text": "短", "mentions": [{"start": 0, "end": 9}]}
    threads = [{"comments": [outside, "范冰冰"]}, {"id": "x"}, {"comments": []}]
    threads.append({"article": 5, "comments": ["范冰冰"]})
    result = comments("in.jsonl", "\n".join([*map(json.dumps, threads), "{"]), "out.jsonl")
    lines = read("out.jsonl")
    assert result.exit_code == 0
    assert ["error" in line for line in lines] == [True, True, False, True, True]
    bad, good = lines[0]["comments"]
    assert "outside its text" in bad["error"]
    assert good["mentions"][0]["text"] == "范冰冰"


def test_the_counts_never_replace_the_input(comments):
    assert comments("out.counts.csv", SHEET, "out.csv").exit_code == 2
    assert Path("out.counts.csv").read_text("utf-8") == SHEET
