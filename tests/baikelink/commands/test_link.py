import json

from baikelink.commands.output import print_table
from baikelink.jobs.titles import link_title
from clal.linker import Title
from clal.results import REASONS


def test_a_match_shows_its_address_and_reasons(run, starter_home):
    best = starter_home.linkers().articles.link("Fan Bingbing")["candidates"][0]
    shown = run(starter_home, "link", "Fan Bingbing").stdout
    assert best["url"] in shown
    assert REASONS[best["reasons"][0]] in shown
    assert "unchecked" not in shown


def test_a_miss_on_the_starter_says_what_to_do(run, starter_home):
    result = run(starter_home, "link", "Screwdriver")
    assert result.exit_code == 0
    assert "(unchecked): https://baike.baidu.com/item/" in result.stdout
    assert f"{len(starter_home.store.baike)} Baike entries" in result.stdout
    assert "baikelink import baike" in result.stdout


def test_no_look_up_is_offered_for_a_word_by_word_guess(run, starter_home):
    assert "baike.baidu.com" not in run(starter_home, "link", "Old beech woods of Zzyzx").stdout


def test_json_is_the_linkers_result(run, starter_home):
    options = ("--json", "--limit", 2, "--translation", "范冰冰", "--direction", "en-zh")
    expected = link_title(starter_home.linkers(), Title("Fan Ye", "范冰冰"), limit=2)
    assert json.loads(run(starter_home, "link", "Fan Ye", *options).stdout) == expected


def test_text_is_never_markup_or_a_terminal_code(capsys):
    print_table(["[b]Title"], [["[/red] :smile: \x1b[2J"]])
    header, _rule, row = capsys.readouterr().out.splitlines()
    assert (header, row) == ("[b]Title", "[/red] :smile: \ufffd[2J")
