from datetime import datetime

import openpyxl
import pytest

from indexer.files import InputFile
from indexer.limits import Limits
from indexer.problems import InputError, LimitError
from indexer.tables import read_table
from indexer.tables.displayed import displayed
from tests.indexer.tables.workbooks import edited, ods, saved, strict, workbook


def workbook_of(*rows):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    return workbook


def cells(workbook):
    return [list(row.cells.values()) for row in read_table(InputFile(saved(workbook)), ["title"])]


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (1984, "General", "1984"),
        (1984.0, "General", "1984"),
        (0.1 + 0.2, "General", "0.3"),
        (7, "000", "007"),
        (-1234.5, "#,##0.00_);[Red](#,##0.00)", "-1,234.50"),
        (0.5, "0%", "50%"),
        (5, '"$"0.00', "$5.00"),
        (True, "General", "TRUE"),
        (datetime(2001, 9, 11), "mm-dd-yy", "2001-09-11"),
        (datetime(2001, 9, 11), "m/d;@", "9/11"),
        (datetime(2001, 9, 11), "[$-409]mmmm\\ d", "September 11"),
        (datetime(2001, 9, 11), 'yyyy"年"m"月"d"日"', "2001年9月11日"),
        (datetime(2001, 9, 11, 8, 46), "yyyy-mm-dd h:mm", "2001-09-11 08:46:00"),
        ("one_x000D_\ntwo", "General", "one\r\ntwo"),
    ],
)
def test_cells_read_as_they_were_displayed(value, number_format, text):
    assert displayed(value, number_format) == text


def test_the_table_is_found_on_a_later_sheet_under_a_title():
    workbook = workbook_of(["Read me first"])
    sheet = workbook.create_sheet("Terms")
    for row in ([], [None, "Our terms"], [None, "Title", "n"], [None, 7, 1], [], [None, "NA"]):
        sheet.append(row)
    sheet["B4"].number_format = "000"
    assert cells(workbook) == [["007", "1"], ["NA", ""]]
    assert "'Terms'" in read_table(InputFile(saved(workbook)), ["title"]).notes[0]


def test_a_merged_cell_counts_in_each_of_its_rows():
    workbook = workbook_of(["title", "group"], ["A", "one"], ["B"], ["C"])
    workbook.active.merge_cells("B2:B3")
    assert cells(workbook) == [["A", "one"], ["B", "one"], ["C", ""]]


@pytest.mark.parametrize("placeholder", [b"<v />", b"<v>0</v>"])
def test_a_formula_without_a_value_is_an_error_only_where_it_is_to_be_linked(placeholder):
    content = workbook(
        Terms=[["title", "note"], ['=B2&"s"', "a"], ["#N/A", "b"], ["Paris", "=1+1"]]
    )
    formula, failed, fine = read_table(InputFile(edited(content, b"<v />", placeholder)), ["title"])
    assert ("no saved value" in formula.error, "#N/A" in failed.error) == (True, True)
    assert (fine.error, fine.cells["note"]) == ("", "=1+1")


ROWS = [["title", "n"], ["北京", 0.0938], [1984, 3439]]


@pytest.mark.parametrize("content", [workbook(Terms=ROWS), strict(workbook(Terms=ROWS)), ods(ROWS)])
def test_every_kind_of_workbook_gives_the_same_cells(content):
    rows = list(read_table(InputFile(content), ["title"]))
    assert [list(row.cells.values()) for row in rows] == [["北京", "0.0938"], ["1984", "3439"]]
    assert [row.cells["n"].value for row in rows] == [0.0938, 3439]


def test_sheets_of_one_shape_follow_one_another_and_the_rest_are_named():
    content = workbook(A=[["title"], ["Paris"]], B=[["Read me"]], C=[["n", "Title"], [1, "Rome"]])
    table = read_table(InputFile(content), ["title"])
    assert [(row.text("title"), row.text("sheet")) for row in table] == [
        ("Paris", "A"),
        ("Rome", "C"),
    ]
    assert (table.columns, table.notes[1][-4:]) == (["title", "n", "sheet"], "'B'.")


def test_one_far_cell_cannot_exhaust_the_memory():
    far = b'<row r="1000000"><c r="XFD1000000"><v>1</v></c></row></sheetData>'
    content = edited(workbook(Terms=ROWS), b"</sheetData>", far)
    for each in (content, strict(content)):
        with pytest.raises(LimitError):
            list(read_table(InputFile(each), ["title"]))


def test_formatted_blank_rows_keep_the_numbers_of_the_others():
    blank = b"".join(b'<row r="%d"><c r="A%d" s="0"/></row>' % (n, n) for n in range(4, 5000))
    last = b'<row r="5000"><c r="A5000"><v>7</v></c></row></sheetData>'
    content = edited(workbook(Terms=ROWS), b"</sheetData>", blank + last)
    assert [row.number for row in read_table(InputFile(content), ["title"])] == [2, 3, 5000]


def test_a_truncated_workbook_gets_a_message():
    with pytest.raises(InputError, match="damaged"):
        read_table(InputFile(saved(workbook_of(["title"]))[:2000]), ["title"])


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    file = InputFile(saved(workbook_of(["title"])), limits=Limits(upload_bytes=6000))
    with pytest.raises(LimitError):
        read_table(file, ["title"])
