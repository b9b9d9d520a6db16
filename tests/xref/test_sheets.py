import pytest

from indexer.errors import InputError
from indexer.files import InputFile
from xref.reports import comment_table, count_table
from xref.sheets import CommentSheet

SCATTERED = "thread,article,comment,likes\n1,,甲,5\n2,文二,乙,6\n1,文一,甲和乙甲,7\n2,,无,8\n"


def sheet_of(content, **options):
    return CommentSheet(InputFile(content.encode(), "utf-8"), **options)


def grouped(content, **options):
    threads = sheet_of(content, **options).threads()
    return [
        (each["article"], [comment["text"] for comment in each["comments"]]) for each in threads
    ]


def linked(thread):
    """The result if 甲 and 乙 each named an entity."""
    cards = {
        name: {"id": f"id{name}", "title": name, "sense": "", "url": "", "english": None}
        for name in "甲乙"
    }
    comments = [
        comment | {"mentions": [{"text": c, "entities": [f"id{c}"]} for c in text if c in cards]}
        for comment in thread["comments"]
        for text in [comment["text"]]
    ]
    return {"comments": comments, "entities": {card["id"]: card for card in cards.values()}}


def test_scattered_rows_form_threads_with_the_article_given_once():
    assert grouped(SCATTERED) == [("文一", ["甲", "甲和乙甲"]), ("文二", ["乙", "无"])]


def test_an_article_column_alone_groups_rows():
    content = "文章;评论内容\n文一;甲\n文二;乙\n文一;丙\n"
    assert grouped(content) == [("文一", ["甲", "丙"]), ("文二", ["乙"])]


def test_an_article_that_is_not_filled_down_gets_a_note():
    assert "'article'" in sheet_of("article,text\n文,甲\n,乙\n").table.notes[0]
    assert sheet_of(SCATTERED).table.notes == []


def test_a_comment_never_gets_another_rows_article():
    assert grouped("thread,article,text\n1,文一,甲\n1,文二,乙\n") == [
        ("文一", ["甲"]),
        ("文二", ["乙"]),
    ]


def test_a_plain_list_is_one_thread_under_the_given_article():
    assert grouped("好看,真的\n 不错,可以\n", article="文") == [("文", ["好看,真的", " 不错,可以"])]


def test_json_lines_hold_threads_or_single_comments():
    threads = '{"article": "文", "comments": ["甲", {"text": "乙"}]}\n{"comments": []}\n'
    singles = '{"article": "文", "text": "甲", "comments": 3}\n{"article": "文", "text": "乙"}\n'
    assert grouped(threads) == grouped(singles) == [("文", ["甲", "乙"])]


def test_an_unreadable_thread_is_named_by_its_line():
    with pytest.raises(InputError, match=r"line 2: .*`comments`"):
        grouped('{"comments": ["甲"]}\n{"comments": "乙"}\n')


def test_the_table_keeps_every_row_in_order():
    sheet = sheet_of(SCATTERED)
    header, *rows = comment_table([linked(thread) for thread in sheet.threads()], sheet)
    assert header[:6] == ["thread", "article", "comment", "likes", "mentions", "entities"]
    assert [row[3:6] for row in rows] == [
        ["5", "甲 → 甲", "甲"],
        ["6", "乙 → 乙", "乙"],
        ["7", "甲 → 甲 | 乙 → 乙 | 甲 → 甲", "甲 | 乙"],
        ["8", "", ""],
    ]


def test_mentions_comments_and_threads_are_counted_by_entity():
    header, *rows = count_table([linked(thread) for thread in sheet_of(SCATTERED).threads()])
    assert header[4:8] == ["mentions", "comments", "threads", "written_as"]
    assert [[row[1], *row[4:8]] for row in rows] == [
        ["甲", 3, 2, 1, "甲 (3)"],
        ["乙", 2, 2, 2, "乙 (2)"],
    ]
