import json

from baikelink.jobs.comments import link_thread


def test_each_mention_is_shown_with_its_english_article(run, starter_home):
    row = run(starter_home, "comments", "我喜欢范冰冰").stdout.splitlines()[2]
    assert row.split()[:2] == ["范冰冰", "3-6"]
    assert "Fan Bingbing" in row


def test_a_comment_without_mentions_is_an_answer(run, starter_home):
    result = run(starter_home, "comments", "哈哈")
    assert result.exit_code == 0
    assert result.stdout.startswith("No mentions")


def test_json_is_the_linkers_thread(run, starter_home):
    result = run(starter_home, "comments", "她很美", "--article", "范冰冰新片上映", "--json")
    thread = {"article": "范冰冰新片上映", "comments": [{"text": "她很美"}]}
    assert json.loads(result.stdout) == link_thread(starter_home.linkers(), thread)
