import json
import re
import tomllib
from pathlib import Path

import webapp
from clal.features import MEANINGS
from clal.results import AGAINST, REASONS
from indexer.messages import PLAIN, Wording
from tests.webapp.conftest import soup, upload
from webapp.language import CHINESE
from webapp.pair import SHOWN_FEATURES

SOURCE = Path(webapp.__file__).parent


def test_every_interface_string_has_its_chinese_and_none_is_left_over(app):
    jinja = app.jinja_env
    templates = [jinja.loader.get_source(jinja, name)[0] for name in jinja.list_templates()]
    used = {text for source in templates for *_, text in jinja.extract_translations(source)}
    used = {text[0] if isinstance(text, tuple) else text for text in used} - {None}
    for path in SOURCE.glob("*.py"):
        used.update(re.findall(r'gettext\(\s*"([^"]+)"', path.read_text(encoding="utf-8")))
    examples = json.loads((SOURCE / "examples.json").read_bytes()).values()
    used |= {*REASONS.values(), *AGAINST.values(), *map(MEANINGS.get, SHOWN_FEATURES)}
    assert used | {*(example["label"] for example in examples)} == set(CHINESE)
    for english, chinese in CHINESE.items():
        assert set(re.findall(r"%\(\w+\)", english)) == set(re.findall(r"%\(\w+\)", chinese))


def test_the_browsers_language_is_used_until_another_is_chosen(client):
    def language(address):
        page = soup(client.get(address, headers={"Accept-Language": "fr,zh-TW;q=0.9,en;q=0.5"}))
        return page.html["lang"], page.select_one(".search button").text

    assert language("/") == ("zh-Hans", "搜索")
    assert language("/?lang=en") == language("/") == ("en", "Search")


def test_every_message_that_a_page_can_show_has_its_chinese():
    sections = tomllib.loads((SOURCE.parent / "indexer" / "wording.toml").read_text("utf-8"))
    for name in ("programs", "settings", "batches", "imports", "training"):
        del sections[name]
    chinese = Wording(SOURCE / "wording.zh.toml").templates
    assert set(chinese) == {code for section in sections.values() for code in section}
    for code, template in chinese.items():
        assert set(re.findall(r"{\w+", template)) <= set(re.findall(r"{\w+", PLAIN.templates[code]))


def test_a_chinese_page_words_notices_and_errors_in_chinese(client):
    sheets = {
        "/": "导出\n\n标题,备注\n北京,首都\n,空\n".encode("gb18030"),
        "/comments": "评论,留言\n好看,不好看\n",
    }
    for route, sheet in sheets.items():
        page = soup(client.post(f"{route}?lang=zh", data=upload(sheet, "表.csv")))
        said = " ".join(each.text for each in page.select(".notice, td"))
        assert "列" in said
        assert not re.search(r"[a-z]+ [a-z]+|--", said)
