import datetime
import os
from pathlib import Path

import openpyxl
import pytest

from baikelink.jobs.exports import saving

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX modes and links")


@pytest.fixture
def link(run, fresh_home):
    Path("in.csv").write_text("title\nBeijing\n")

    def invoke(output, source="in.csv"):
        result = run(fresh_home, "link", "--input", source, "--output", output)
        assert result.exit_code == 0, result.stderr
        return result.stderr

    return invoke


def test_an_edited_output_is_kept_and_an_untouched_one_is_not(link):
    link("out.csv")
    Path("in.csv").write_text("title\nShanghai\n")
    assert "kept" not in link("out.csv")
    edited = Path("out.csv").read_bytes() + b"my note\n"
    Path("out.csv").write_bytes(edited)
    assert "out.reviewed-1.csv" in link("out.csv")
    assert Path("out.reviewed-1.csv").read_bytes() == edited


def test_an_export_keeps_a_filled_sheet(run, fresh_home):
    Path("sheet.csv").write_text("title,confirmed\nTea,12\n")
    assert "sheet.reviewed-1.csv" in run(fresh_home, "links", "export", "sheet.csv").stderr
    assert "Tea,12" in Path("sheet.reviewed-1.csv").read_text()


@posix_only
def test_a_private_mode_and_a_symbolic_link_hold(link):
    Path("real.csv").touch(0o600)
    Path("out.csv").symlink_to("real.csv")
    link("out.csv")
    assert Path("out.csv").is_symlink()
    assert Path("real.csv").stat().st_mode & 0o777 == 0o600
    assert "北京" in Path("real.csv").read_text("utf-8")


def test_outputs_of_one_name_have_counts_of_their_own(run, fresh_home):
    Path("in.csv").write_text("comment\n范冰冰真棒\n", "utf-8")
    for output in ("day.csv", "day.jsonl"):
        run(fresh_home, "comments", "--input", "in.csv", "--output", output)
    assert len(list(Path().glob("day*counts.csv"))) == 2


def test_a_failed_write_leaves_every_last_output(tmp_path):
    Path("a.csv").write_text("last")
    with pytest.raises(OSError, match="full"), saving(tmp_path, print) as outputs:
        outputs.table(Path("a.csv"), [["new"]])
        with outputs.stream(Path("b.csv")):
            raise OSError("full")
    assert [path.read_text() for path in Path().iterdir()] == ["last"]


def test_the_users_cells_keep_their_value_type_and_format(link):
    book, long = openpyxl.Workbook(), "word\n" * 6000
    own = [0.0938, 3439, datetime.datetime(2024, 3, 1, 8, 30), True, "007", long]
    book.active.append(["title", "share", "views", "when", "done", "code", "note"])
    book.active.append(["Beijing", *own])
    book.active["B2"].number_format, book.active["C2"].number_format = "0.0", "#,##0"
    book.save("in.xlsx")
    link("out.xlsx", "in.xlsx")
    cells = openpyxl.load_workbook("out.xlsx").active[2][1:7]
    assert [cell.value for cell in cells] == own
    assert [cell.number_format for cell in cells[:2]] == ["0.0", "#,##0"]


def test_a_cell_past_excels_limit_is_reported(link):
    Path("in.csv").write_text("title,note\nBeijing," + "😀" * 20_000 + "\n", "utf-8")
    assert "32,767" in link("out.xlsx")
    note = openpyxl.load_workbook("out.xlsx").active["B2"].value
    assert 32_700 < len(note.encode("utf-16-le")) // 2 <= 32_767
