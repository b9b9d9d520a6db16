import io
from datetime import datetime

import openpyxl
import pytest

from indexer.errors import InputError, LimitError
from indexer.files import InputFile
from indexer.limits import Limits
from indexer.tables import read_table
from indexer.tables.displayed import displayed


def workbook_of(*rows):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    return workbook


def saved(workbook):
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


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


def test_a_formula_that_was_never_computed_is_its_own_text():
    assert cells(workbook_of(["title"], ["=Love"])) == [["=Love"]]


def test_a_truncated_workbook_gets_a_message():
    with pytest.raises(InputError, match="damaged"):
        read_table(InputFile(saved(workbook_of(["title"]))[:2000]), ["title"])


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    file = InputFile(saved(workbook_of(["title"])), limits=Limits(unpacked_bytes=1000))
    with pytest.raises(LimitError):
        read_table(file, ["title"])
