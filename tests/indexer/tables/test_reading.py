import gzip

import pytest

from indexer.files import InputFile
from indexer.problems import InputError
from indexer.tables import read_table
from indexer.tables.columns import read_for_linking

TITLE = ("title", "标题")
CLEAN = 'title,year\n"Washington, D.C.",1790\n007,1962\nNA,\n范冰冰,1981\n'
ROWS = [["Washington, D.C.", "1790"], ["007", "1962"], ["NA", ""], ["范冰冰", "1981"]]
SEMICOLONS = "title;year\nWashington, D.C.;1790\n007;1962\nNA;\n范冰冰;1981\n"


def upload(content, name="sheet.csv"):
    return InputFile(content.encode() if isinstance(content, str) else content, upload_name=name)


def titles(content, name="sheet.csv", column=None):
    table = read_for_linking(upload(content, name), [TITLE], column)
    return [row.text(table.keys[0]) for row in table]


SAVED_AS = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "GB18030": CLEAN.encode("gb18030"),
    "UTF-16 with tabs": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "compressed": gzip.compress(CLEAN.encode()),
    "semicolons": SEMICOLONS,
    "declared separator": "sep=~\n" + SEMICOLONS.replace(";", "~"),
    "spaces after commas": 'title, year\n"Washington, D.C.", 1790\n007, 1962\nNA, \n范冰冰, 1981',
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "empty rows": "\n" + CLEAN.replace("007", ",\n  \n\n007") + ",,\n",
    "empty last column": CLEAN.replace("\n", ",\n"),
    "short row": CLEAN.replace("NA,", "NA"),
    "title above": "Terms to check, March\n" + CLEAN,
    "details above": "By,Sales\nTitle,March export\n\n" + CLEAN,
    "group names above": "Source,Facts\n" + CLEAN,
    "header in capitals": CLEAN.replace("title,", " TITLE ,"),
    "header in traditional Chinese": CLEAN.replace("title,year", "標題,年份"),
    "many blank rows": CLEAN.replace("007", ',\n"",""\r\n\n' * 40_000 + "007"),
    "joined end to end": CLEAN.replace("007", "title,year\n007"),
    "NUL bytes": CLEAN.replace("007", "007\0\0"),
    "code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.txt"])
@pytest.mark.parametrize("form", SAVED_AS)
def test_every_way_of_saving_gives_the_same_rows(form, name):
    table = read_table(upload(SAVED_AS[form], name), TITLE)
    assert [list(row.cells.values()) for row in table] == ROWS
    assert table.keys == table.columns[:1]


@pytest.mark.parametrize(
    "lines",
    [
        ["Washington, D.C.", "Paris, Texas"],
        ["Beijing", "Washington, D.C.", "10,000 BC", "Steins;Gate"],
        ["Beijing", "Shanghai", "Title", "Title, The", "Null", "1984", "Xi'an"],
        ['"Weird Al" Yankovic', '"Open quote', "Beijing", "[REC]"],
        ["[REC]", "{{cite}}"],
    ],
)
@pytest.mark.parametrize("name", ["titles.txt", "titles.csv"])
@pytest.mark.parametrize(
    "header",
    [
        [],
        ["title"],
        ["My terms", "", "标题"],
        ["name"],
        ["Export", "By: Sales", "On: 1 May", "Title"],
        ["My terms", "", "name"],
    ],
)
def test_a_list_stays_one_title_a_line(lines, name, header):
    assert titles("\n".join(header + lines), name) == lines


def test_quotes_in_a_list_are_kept_unless_a_spreadsheet_added_them():
    assert titles('"Heroes"\n"Paris, Texas"\n', "a.txt") == ['"Heroes"', "Paris, Texas"]


def test_an_only_column_may_have_any_header():
    assert titles("things\nBeijing\nShanghai\n") == ["Beijing", "Shanghai"]
    assert titles("待查\nBeijing\nShanghai\n") == ["Beijing", "Shanghai"]
    assert titles("Film\nTitanic\n", column="film") == ["Titanic"]
    assert titles("Word\nExcel\n", "a.txt") == ["Word", "Excel"]


def test_rows_left_out_are_reported():
    assert read_table(upload(CLEAN), TITLE).notes == []
    assert "row 3" in read_table(upload("Terms\n\n" + CLEAN), TITLE).notes[0]


def test_a_stray_quote_spoils_no_other_row():
    content = 'title,n\n"Open,1\n"Weird Al" Yankovic,"2, 3"\n"two\nlines",4\nBeijing,5\n'
    rows = [(row.number, *row.cells.values()) for row in read_table(upload(content), TITLE)]
    assert rows == [
        (2, '"Open', "1"),
        (3, '"Weird Al" Yankovic', "2, 3"),
        (4, "two\nlines", "4"),
        (6, "Beijing", "5"),
    ]


def test_no_cell_is_lost_to_a_blank_or_repeated_header():
    (row,) = read_table(upload("title,note,note,\nBeijing,a,b,c,d\n"), TITLE)
    assert list(row.cells) == ["title", "note", "note (3)", "column 4", "column 5"]
    assert list(row.cells.values()) == ["Beijing", "a", "b", "c", "d"]


@pytest.mark.parametrize(
    "content", ["范爷\t范冰冰\n", "范爷，范冰冰\n", "实体,别名\n范冰冰,范爷\n"]
)
def test_two_required_columns_need_no_header(content):
    table = read_table(upload(content, "a.txt"), ("alias", "别名"), ("entity", "实体"))
    assert [[row.text(key) for key in table.keys] for row in table] == [["范爷", "范冰冰"]]


def test_a_stray_cell_does_not_hide_a_table_without_a_header():
    rows = read_table(
        upload("Paris\t巴黎\nRome\t罗马\t?\nOslo\t奥斯陆\n"), ["english"], ["chinese"]
    )
    assert [row.text("chinese") for row in rows] == ["巴黎", "罗马", "奥斯陆"]


def test_an_undecodable_line_is_one_bad_row():
    file = InputFile(b"title\nBeijing\n\xff\xfe\nShanghai\n", "utf-8")
    assert [bool(row.error) for row in read_table(file, TITLE)] == [False, True, False]


@pytest.mark.parametrize(
    "content",
    [
        '{"Title": "Beijing"}\n\n{"Title": 1984.0, "n": NaN}',
        '[{"title": "Beijing"},\n {"title": 1984}]',
        '["Beijing", "1984"]',
        '{"name": "Beijing"}\r\n{"name": "1984"}\r\n',
    ],
)
def test_json_in_any_layout(content):
    assert titles(content, "a.txt") == ["Beijing", "1984"]


def test_a_broken_json_line_is_kept_as_a_bad_row():
    first, second = read_table(upload('{"title": "Bei\n{"title": "Xi\'an"}\n'), TITLE)
    assert "not JSON" in first.error
    assert first.cells == {"unreadable": '{"title": "Bei'}
    assert second.text("title") == "Xi'an"
    assert titles('["x"]\n{"title": "Beijing"}\n', "a.jsonl") == ["", "Beijing"]


@pytest.mark.parametrize(
    ("content", "column", "message"),
    [
        ("english,year\nBeijing,1\n", None, "'english', 'year'.*Name the column"),
        ("Beijing\t1\nShanghai\t2\n", None, "no column 'title'"),
        (CLEAN, "name", "no column 'name'; its columns are 'title', 'year'"),
        ('{"a": 1, "b": 2}\n', None, "'a', 'b'"),
        ("\n \n", None, "is empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", None, "damaged, has a password"),
        ("<html><body><table><tr><td>title</td></tr></table>", None, "HTML"),
        ("qid,label,note\nK1,Andy Lau,\nK2,Gong Li,\n", None, "'qid', 'label', 'note'"),
        ("qid,label,note\nK1,Andy Lau\nK2,Gong Li,x\nK3,Jet Li,y,z\n", None, "'qid'"),
        ("Ref, Person, Born\nK1, Andy Lau, 1961\nK2, Gong Li, 1965\n", None, "'Person'"),
    ],
)
def test_what_cannot_be_read_names_the_cause(content, column, message):
    with pytest.raises(InputError, match=message):
        titles(content, column=column)


def test_a_table_with_unknown_headers_is_no_list_whatever_its_name():
    with pytest.raises(InputError, match="'label'"):
        titles("qid,label,note\nK1,Andy Lau,\nK2,Gong Li,\n", "terms.txt")


def test_blank_lines_count_and_are_text_inside_a_cell():
    gap = "\n" * 300_000
    table = read_table(upload(f'title,note\n{gap}A,"x{gap}y"\nB,z\n'), TITLE)
    assert [(row.number, row.cells["note"]) for row in table] == [
        (300_002, f"x{gap}y"),
        (600_003, "z"),
    ]


@pytest.mark.parametrize(
    ("encoding", "lines"),
    [
        ("cp1252", ["title", "Müller", "São Paulo", "Zürich"]),
        ("cp1252", ["title", "Beyoncé", "Paris", "Crème brûlée"]),
        ("big5", ["title", "臺北", "周杰倫", "紅樓夢"]),
        ("gbk", ["标题", "Beijing", "Yellow River", "Albert Einstein"]),
    ],
)
def test_an_old_encoding_is_recognised_and_named(encoding, lines):
    table = read_table(upload("\r\n".join(lines).encode(encoding)), TITLE)
    assert [row.text(lines[0]) for row in table] == lines[1:]
    assert "is read as" in table.notes[0]
