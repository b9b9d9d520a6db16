import csv
import io
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.files import InputFile
from indexer.problems import InputError
from indexer.tables import read_table, table_format, write_table
from indexer.tables.table import with_added

FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "＝1"]
AWKWARD = st.sampled_from([*",;\t|\"'=-\r\n \x1b\uffff范😀", "_x000D_", "_x005F_", "title", "```"])
TEXTS = st.lists(AWKWARD | st.characters(codec="utf-8", min_codepoint=1), max_size=6).map("".join)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def written(kind, rows):
    stream = io.BytesIO()
    write_table(stream, kind, rows)
    return stream.getvalue()


@pytest.mark.parametrize("kind", ["csv", "tsv", "xlsx"])
@seeded
@given(rows=st.lists(st.tuples(TEXTS, TEXTS, st.just("x")), max_size=5))
def test_what_is_written_reads_back_as_the_same_text(kind, rows):
    content = written(kind, [["title", "note", "status"], *rows])
    table = read_table(InputFile(content, "utf-8", f"out.{kind}"), ["title"])
    assert [tuple(row.cells.values()) for row in table] == rows


@settings(seeded, max_examples=200)
@given(
    content=st.binary(max_size=40) | st.lists(TEXTS).map("".join).map(str.encode),
    name=st.sampled_from(["a.csv", "a.txt", "a.jsonl"]),
    required=st.sampled_from([[], [["title"]], [["title"], ["id"]]]),
)
def test_any_bytes_give_rows_in_order_or_a_message(content, name, required):
    with suppress(InputError):
        numbers = [row.number for row in read_table(InputFile(content, None, name), *required)]
        assert numbers == sorted(set(numbers))


@pytest.mark.parametrize(("kind", "separator"), [("csv", ","), ("tsv", "\t")])
def test_no_text_cell_runs_as_a_formula(kind, separator):
    content = written(kind, [[*FORMULAS, "-1.5", "范"]])
    assert content.startswith(b"\xef\xbb\xbf")
    (row,) = csv.reader([content.decode("utf-8-sig")], delimiter=separator)
    assert row == [*(f"'{formula}" for formula in FORMULAS), "-1.5", "范"]


def test_a_workbook_holds_text_as_text_and_scores_as_numbers():
    content = written("xlsx", [[*FORMULAS, "007", "#N/A", "\ud83d", 0.5]])
    (row,) = openpyxl.load_workbook(io.BytesIO(content)).active.rows
    assert [cell.value for cell in row] == [*FORMULAS, "007", "#N/A", "\ufffd", 0.5]
    assert {cell.data_type for cell in row[:-1]} == {"s"}


def test_our_columns_give_way_to_the_users_and_are_found_again():
    header = with_added(["title", "Status"], ["status", "confirmed"])
    assert header == ["title", "Status", "baikelink_status", "confirmed"]
    table = read_table(InputFile(written("csv", [header])), ["title"])
    assert table.find_added("status") == "baikelink_status"
    assert table.find_added("score") is None


def test_the_name_chooses_the_format():
    assert table_format(Path("OUT.XLSX")) == "xlsx"
    with pytest.raises(InputError, match=r"\.csv"):
        table_format(Path("out.xls"))
