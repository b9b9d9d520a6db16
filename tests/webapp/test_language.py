import json
import re
from pathlib import Path

import webapp
from clal.results import FAILED_BUILD, FROM_STARTER, REASONS, STALE_BUILD
from tests.webapp.conftest import soup
from webapp.language import CHINESE

SOURCE = Path(webapp.__file__).parent


def test_every_interface_string_has_its_chinese_and_none_is_left_over(app):
    jinja = app.jinja_env
    templates = [jinja.loader.get_source(jinja, name)[0] for name in jinja.list_templates()]
    used = {text for source in templates for *_, text in jinja.extract_translations(source)}
    used = {text[0] if isinstance(text, tuple) else text for text in used} - {None}
    for path in SOURCE.glob("*.py"):
        used.update(re.findall(r'gettext\(\s*"([^"]+)"', path.read_text(encoding="utf-8")))
    used |= {FAILED_BUILD, FROM_STARTER, STALE_BUILD}
    examples = json.loads((SOURCE / "examples.json").read_bytes()).values()
    assert used | {*REASONS.values(), *(example["label"] for example in examples)} == set(CHINESE)
    for english, chinese in CHINESE.items():
        assert set(re.findall(r"%\(\w+\)", english)) == set(re.findall(r"%\(\w+\)", chinese))


def test_the_browsers_language_is_used_until_another_is_chosen(client):
    def language(address):
        page = soup(client.get(address, headers={"Accept-Language": "fr,zh-TW;q=0.9,en;q=0.5"}))
        return page.html["lang"], page.select_one(".search button").text

    assert language("/") == ("zh-Hans", "搜索")
    assert language("/?lang=en") == language("/") == ("en", "Search")
