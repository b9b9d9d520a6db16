import bz2
import json
import re
import shlex
import subprocess

import click
import pytest

from baikelink.commands.main import main
from tests.baikelink.jobs.batches.exports import COMMENTS, POSTS, write_csv
from tests.conftest import CHECKOUT
from tests.indexer.dumps.reading import json_lines

PAGES = [*sorted(CHECKOUT.glob("*.md")), *sorted((CHECKOUT / "docs").rglob("*.md"))]
PAGE_XML = """<mediawiki><page><title>Albert Einstein</title><ns>0</ns><id>1</id><revision>
<text>'''Albert Einstein''' (1879–1955) was a physicist.</text></revision></page></mediawiki>"""
CRAWL = json_lines(
    {"title": "范冰冰", "summary": "范冰冰（Fan Bingbing），1981年出生，中国影视女演员。"},
    {"title": "水星", "summary": "水星（Mercury）是太阳系中离太阳最近的行星。"},
)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (CHECKOUT / page).read_text("utf-8"), re.DOTALL)


def follow(script, run, home):
    """Runs a block as a reader would, and returns what its last command printed."""
    for line in script.splitlines():
        program, *arguments = shlex.split(line, comments=True)
        if program == "baikelink":
            result = run(home, *arguments)
            assert result.exit_code == 0, (line, result.stderr)
        else:
            subprocess.run(line, shell=True, check=True)
    return result.stdout


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_readme_examples(run, starter_home):
    """`.ci/check-wheel` follows the three paths before them."""
    assert "冯小刚" in follow(blocks("README.md", "console")[-1], run, starter_home)


@pytest.mark.parametrize("page", ["docs/batches.md", "docs/comments.md"])
def test_the_sheet_examples(run, fresh_home, tmp_path, page):
    for script in blocks(page, "sh")[:2]:
        follow(script, run, fresh_home)
    assert list(tmp_path.glob("linked.*"))


def test_from_an_export_to_a_report(run, fresh_home, tmp_path):
    write_csv("search_comments.csv", COMMENTS)
    write_csv("search_contents.csv", POSTS)
    for script in blocks("docs/findings.md", "sh"):
        follow(script, run, fresh_home)
    assert "范冰冰" in (tmp_path / "report.html").read_text("utf-8")


def test_the_corrections_example(run, fresh_home):
    assert "懂王" in follow(blocks("docs/corrections.md", "sh")[0], run, fresh_home)
    assert dict(fresh_home.store.aliases) == {"小钢炮儿": "starter-feng-xiaogang"}


def test_from_the_starter_to_real_data(run, tmp_path):
    entry = {"title": "阿尔伯特·爱因斯坦", "summary": "物理学家，生于1879年。", "sections": []}
    (tmp_path / "563w_baidubaike.json").write_text(json.dumps(entry) + "\n")
    (tmp_path / "enwiki-latest-pages-articles.xml.bz2").write_bytes(bz2.compress(PAGE_XML.encode()))
    assert entry["title"] in follow(blocks("docs/importing.md", "sh")[0], run, tmp_path / "home")


def test_a_second_run(run, fresh_home, tmp_path):
    (tmp_path / "titles.csv").write_text("title\nFan Bingbing\nBeijing\n")
    run(fresh_home, "link", "--input", "titles.csv", "--output", "old.csv")
    (tmp_path / "second-crawl.jsonl").write_text(CRAWL, "utf-8")
    assert "second-crawl.jsonl" in follow(blocks("docs/updating.md", "sh")[0], run, fresh_home)
    assert (tmp_path / "mapping.ttl").read_text().count("> owl:sameAs <") == 1


def test_the_python_example(tmp_path, capsys):
    (tmp_path / "crawl.jsonl").write_text(CRAWL, "utf-8")
    exec(blocks("docs/python.md", "python")[0], {})
    assert "范冰冰 ['范冰冰']" in capsys.readouterr().out
    assert (tmp_path / "mapping.ttl").read_text().count("> owl:sameAs <") == 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_documented_command_and_option_exists(page):
    scripts = "".join(blocks(page, "(?:sh|console|bat)"))
    for line in re.findall(r"(?m)^baikelink ([^#\\\n]*)", scripts):
        command, known = main, set()
        for word in ["", *shlex.split(line)]:
            if isinstance(command, click.Group):
                command = command.get_command(None, word) or command
            known.update(name for option in command.params for name in option.opts)
            assert word in known or not word.startswith("--"), line
        assert not isinstance(command, click.Group), line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
