import csv
import io

import openpyxl
import pytest

from indexer.limits import Limits
from tests.webapp.conftest import SHEET, hidden_fields, soup, upload
from webapp.app import create_app


def table(response):
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


def test_an_upload_is_shown_and_then_downloaded_with_its_other_columns(client):
    page = soup(client.post("/", data=upload(SHEET, "我的 表.csv")))
    assert [cell.text for cell in page.select("td .badge")][1:] == ["Ambiguous", "No match"]
    carried = hidden_fields(page.select_one("#sheet"))

    download = client.post("/", data=carried | {"download": "csv"})
    assert "attachment" in download.headers["Content-Disposition"]
    assert [(row["note"], row["status"]) for row in table(download)] == [
        ("capital", "matched"),
        ("which?", "ambiguous"),
        ("nonsense", "no_match"),
    ]
    workbook = client.post("/", data=carried | {"download": "xlsx"}).data
    assert openpyxl.load_workbook(io.BytesIO(workbook)).active["A2"].value == "Beijing"


def test_a_sheet_from_chinese_excel_gives_the_same_results(client):
    saved = "我的术语表\r\n\r\n标题;备注\r\nBeijing;首都\r\nMercury;哪一个\r\n".encode("gb18030")
    rows = table(client.post("/", data=upload(saved, download="csv")))
    assert [(row["备注"], row["status"]) for row in rows] == [
        ("首都", "matched"),
        ("哪一个", "ambiguous"),
    ]


def test_pasted_titles_keep_their_punctuation(client):
    titles = ["Weed, California", '"Heroes"', "007", "title", "A; B"]
    rows = table(client.post("/", data={"titles": "\r\n\r\n".join(titles), "download": "csv"}))
    assert [row["title"] for row in rows] == titles


def test_the_column_can_be_named(client):
    sheet = "first,second\nx,Beijing\n"
    refusal = client.post("/", data=upload(sheet))
    assert refusal.status_code == 400
    assert "second" in soup(refusal).select_one("[role=alert]").text
    rows = table(client.post("/", data=upload(sheet, column="second", download="csv")))
    assert rows[0]["resolved_title"] == "Beijing"


@pytest.mark.parametrize("content", [b"", b"title\n", b"PK\x03\x04 broken", bytes(range(256))])
def test_an_unusable_file_gets_a_message(client, content):
    response = client.post("/", data=upload(content))
    assert response.status_code == 400
    assert soup(response).select_one("[role=alert]").text


def test_too_many_rows_are_refused_before_any_linking():
    client = create_app(pytest.fail, Limits(batch_titles=2)).test_client()
    assert client.post("/", data=upload(SHEET)).status_code == 413
