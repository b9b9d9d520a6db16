import json
from pathlib import Path

import openpyxl
import pytest

SHEET = (
    f"n;Title;status\n1;Fan Bingbing;a\n2;;b\n3;范冰冰;=1+1\n4;{'x' * 600};d\n5;Zzyzx Qq;e;more\n"
)


@pytest.fixture
def link(run, fresh_home):
    def batch(source, output, *options):
        return run(fresh_home, "link", "--input", source, "--output", output, *options)

    Path("in.csv").write_text(SHEET, "gb18030")
    return batch


def test_rows_keep_their_order_and_columns_and_bad_ones_get_error(link, read):
    result = link("in.csv", "out.csv")
    rows = read("out.csv")
    assert [(row["n"], row["status"]) for row in rows][1:3] == [("2", "b"), ("3", "'=1+1")]
    assert [row["baikelink_status"] == "error" for row in rows] == [False, True, False, True, False]
    assert [rows[0]["title_1"], rows[2]["title_1"]] == ["范冰冰", "Fan Bingbing"]
    assert rows[4]["column 4"] == "more"
    assert "beyond the header" in result.stderr
    assert result.exit_code == 0
    assert result.stdout.startswith("5 rows: ")
    assert "2 error" in result.stdout
    assert sorted(path.name for path in Path().iterdir()) == ["in.csv", "out.csv"]


def test_json_lines_hold_the_single_titles_result(link, read, run, fresh_home):
    summary = json.loads(link("in.csv", "new/out.jsonl", "--json").stdout)
    single = json.loads(run(fresh_home, "link", "Fan Bingbing", "--json").stdout)
    assert read("new/out.jsonl")[0] == single | {"input": {"n": "1", "status": "a"}}
    assert (summary["rows"], summary["statuses"]["error"]) == (5, 2)


def test_odd_json_values_survive_or_spoil_only_their_row(link, read):
    lines = [
        '{"title": "Beijing", "id": 18446744073709551617, "s": "\\ud83d"}',
        "{",
        '{"title": []}',
    ]
    Path("in.jsonl").write_text("\n".join(lines))
    link("in.jsonl", "out.jsonl")
    first, broken, listed = read("out.jsonl")
    assert first["input"] == {"id": 2**64 + 1, "s": "\ud83d"}
    assert (broken["status"], listed["status"]) == ("error", "error")
    assert broken["error"].startswith("Line 2")


def test_a_filled_workbook_imports_and_is_not_wiped_by_a_rerun(link, read, run, fresh_home):
    Path("terms.csv").write_text("term,note\nFan Bingbing,a\nZzyzx Qq,b\n")
    link("terms.csv", "out.xlsx", "--column", "term")
    workbook = openpyxl.load_workbook("out.xlsx")
    header = [cell.value for cell in workbook.active[1]]
    workbook.active.cell(3, header.index("confirmed") + 1, "none")
    workbook.save("out.xlsx")
    filled = Path("out.xlsx").read_bytes()

    assert run(fresh_home, "import", "links", "out.xlsx").exit_code == 0
    link("terms.csv", "out.csv", "--column", "term")
    assert [read("out.csv")[1][name] for name in ("status", "source")] == ["no_match", "known"]
    link("terms.csv", "out.xlsx", "--column", "term")
    assert Path("out.reviewed-1.xlsx").read_bytes() == filled


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in.csv", "./in.csv"], "would replace the input"),
        (["in.csv", "out.pdf"], ".xlsx or .jsonl"),
        (["absent.csv", "out.csv"], "absent.csv"),
        (["in.csv", "out.csv", "--column", "name"], "'n', 'Title', 'status'"),
    ],
)
def test_a_refused_batch_changes_nothing(link, arguments, message):
    result = link(*arguments)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr
    assert [path.read_text("gb18030") for path in Path().iterdir()] == [SHEET]
