import re
import shutil
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from baikelink.home.folder import Home
from tests.baikelink.jobs.batches.exports import write_export
from tests.baikelink.jobs.importing.test_crawls import PAGE
from tests.webapp.conftest import SHEET, TOKEN, running
from webapp.app import create_app
from webapp.context import Reviewing

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")
SELECT_TODAY = """() => {
    const text = document.querySelector("[data-comment='2']").lastChild;
    const start = text.data.indexOf("今天");
    getSelection().setBaseAndExtent(text, start, text, start + 2);
}"""
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def serve():
    with ExitStack() as servers:
        yield lambda app: servers.enter_context(running(app))


@pytest.fixture
def page(browser, serve):
    """Fails the test on a script error, a broken security policy or a request to another host.

    It asks for `serve` so that it closes first: a request cut off by the server is an error too.
    """
    faults = []
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        yield page
    assert not faults


def choose_sheet(page):
    sheet = {"name": "terms.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    page.locator("#file").set_input_files(sheet)
    page.locator("form:has(#file) button").click()


def test_search_complete_preview_and_copy(page, url):
    page.goto(url)
    page.get_by_role("combobox").press_sequentially("albert e")
    expect(page.get_by_role("option")).to_have_text(["Albert Einstein"])
    page.keyboard.press("ArrowDown")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    shown, names = page.locator(".baike h2"), page.locator("#candidates .name")
    expect(shown).to_have_text("阿尔伯特·爱因斯坦")

    names.nth(2).click()
    expect(shown).to_contain_text(names.nth(2).inner_text())
    page.reload()
    expect(shown).to_contain_text(names.nth(2).inner_text())
    page.keyboard.press("k")
    expect(shown).to_contain_text(names.nth(1).inner_text())
    page.keyboard.press("1")
    expect(page.locator(".badge.matched")).to_be_visible()

    page.keyboard.press("c")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "Albert Einstein\t阿尔伯特·爱因斯坦"


def test_a_mention_opens_its_card_and_an_entity_filters(page, url):
    page.goto(f"{url}/comments")
    page.locator("#article").fill("范冰冰错失金马影后被冯小刚怼")
    page.locator("#comments").fill("范冰冰加油\n冯小刚说得对\n我在北京")
    with page.expect_navigation():
        page.get_by_role("button", name="Link the comments").click()
    page.locator(".mention", has_text="冯小刚").click()
    expect(page.locator(".mention-card:visible")).to_contain_text("Feng Xiaogang")

    entity, comments = (
        page.locator(".counts a", has_text="范冰冰"),
        page.locator(".comments li:visible"),
    )
    entity.click()
    expect(comments).to_have_text(["范冰冰加油"])
    entity.click()
    expect(comments).to_have_count(3)
    page.locator(".types a", has_text="place").click()
    expect(comments).to_have_text(["我在北京"])
    expect(entity).to_be_hidden()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert "Fan Bingbing" in download.value.path().read_text(encoding="utf-8")


def test_no_key_is_lost_in_the_queue(page, serve, writable_app):
    url = serve(writable_app)
    page.goto(f"{url}/review/token?token={TOKEN}")
    page.locator("#titles").fill("Bejing\nQzxv Wkjh")
    page.get_by_role("button", name="Start reviewing").dblclick()
    names = page.locator("#candidates .name")
    second, third = names.nth(1).inner_text(), names.nth(2).inner_text()
    page.wait_for_load_state()
    page.keyboard.type("ja")
    expect(page.locator(".last")).to_contain_text(second)
    page.keyboard.type("u3r")
    expect(page.locator("td:nth-child(2)")).to_contain_text([third, "No counterpart"])
    page.goto(f"{url}/review")
    expect(page.locator("tbody tr")).to_have_count(1)


def test_the_search_page_stays_as_the_reader_left_it(browser, url):
    with browser.new_context(viewport={"width": 320, "height": 600}) as context:
        page = context.new_page()
        page.goto(f"{url}/?q=Beijing")
        shown, second = page.locator(".baike h2"), page.locator("#candidates .name").nth(1)
        page.keyboard.press("ArrowDown")
        page.wait_for_function("() => scrollY > 0")
        expect(shown).to_have_text("北京")
        for button in page.locator(".query button").all():
            assert (box := button.bounding_box())["x"] + box["width"] <= 320

        second.click()
        expect(shown).to_contain_text(second.inner_text())
        page.locator("#translation").fill("燕京")
        page.get_by_role("link", name="中文").click()
        expect(page.locator(".search button")).to_have_text("搜索")
        expect(shown).to_contain_text(second.inner_text())
        expect(page.locator("#translation")).to_have_value("燕京")

        context.set_offline(True)
        page.locator("#candidates .name").first.click()
        expect(page.locator("#loading")).to_contain_text("无法连接")
        expect(shown).to_contain_text(second.inner_text())
        context.set_offline(False)
        page.locator("#q").fill("Shanghai")
        page.locator("#translation").fill("上海")
        page.keyboard.press("Enter")
        expect(page.locator(".wikipedia h2")).to_have_text("Shanghai")


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
@pytest.mark.parametrize("width", [1280, 360])
def test_a_title_and_a_mention_are_corrected_outlive_the_server_and_are_undone(
    browser, fresh_home, locale, width
):
    def server():
        reviewing = Reviewing(fresh_home.settings, TOKEN)
        return running(create_app(Home(fresh_home.settings).linkers, reviewing=reviewing))

    def link_comments():
        page.goto(f"{url}/comments")
        page.locator("#article").fill("范冰冰错失金马影后")
        page.locator("#comments").fill("她演得真好\n😀冰冰和今天的饭")
        with page.expect_navigation():
            page.locator("#thread .primary").click()

    options = {
        "locale": locale,
        "viewport": {"width": width, "height": 740},
        "has_touch": width < 400,
    }
    with browser.new_context(**options) as context:
        page = context.new_page()
        labels, marked = page.locator(".comments small"), page.locator(".mention.known")
        with server() as url:
            page.goto(f"{url}/review/token?token={TOKEN}&back=/?q=Beijing")
            page.locator("#find").fill("上海")
            page.keyboard.press("Enter")
            page.locator("#found button").first.click()
            expect(page.locator(".decided")).to_contain_text("上海")

            link_comments()
            page.locator(".mention").first.click()
            page.locator("#card [name=find]").fill("周冬雨")
            page.keyboard.press("Enter")
            page.locator("#found [name=entity]").first.click()
            expect(labels.first).to_have_text("周冬雨")
            page.locator("#card .close").click()
            expect(page.locator("#card")).to_be_hidden()
            page.evaluate(SELECT_TODAY)
            page.locator("#mark-selected").click()
            page.locator("#card [value=none]").click()
            expect(marked).to_have_text(["她", "今天"])
            expect(page.locator("#comments")).to_have_value(re.compile("她演得真好"))
        with server() as url:
            page.goto(f"{url}/?q=Beijing")
            expect(page.locator(".baike h2")).to_have_text("上海")
            page.locator(".decided button").click()
            expect(page.locator(".baike h2")).to_have_text("北京")
            link_comments()
            expect(labels.first).to_have_text("周冬雨")
            marked.first.click()
            page.locator("#card .decided button").click()
            expect(labels.first).to_have_text("范冰冰")
            assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.slow
@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_the_report_opens_offline(browser, run, starter_home, tmp_path, scheme, width):
    write_export(tmp_path)
    names = {"input": "comments.csv", "posts": "posts.csv", "output": "a.csv", "report": "a.html"}
    run(starter_home, "comments", *(f"--{key}={tmp_path / name}" for key, name in names.items()))
    options = {"color_scheme": scheme, "viewport": {"width": width, "height": 800}}
    with browser.new_context(offline=True, **options) as context:
        page, requested = context.new_page(), []
        page.on("request", lambda sent: requested.append(sent.url))
        page.goto((tmp_path / "a.html").as_uri())
        for section in ("entities", "likes", "time", "types", "pairs", "names", "posts"):
            box = page.locator(f"#{section} rect").first.bounding_box()
            assert min(box["width"], box["height"]) > 1, section
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.locator("#pairs button").click()
        expect(page.locator(".examples:visible")).to_contain_text("范冰冰和冯小刚都没错")
        assert requested == [page.url]


def test_a_crawl_and_a_glossary_are_uploaded_searched_and_removed(page, serve, writable_app):
    def send(kind, name, text):
        page.locator(f"#{kind}-files").set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        )
        page.locator(f"#{kind}-form button").click()
        expect(page.locator("h1")).to_have_text("Ready to search", timeout=120_000)

    def search(title):
        page.get_by_role("combobox").fill(title)
        page.keyboard.press("Enter")

    url = serve(writable_app)
    page.goto(f"{url}/review/token?token={TOKEN}&back=/")
    page.get_by_role("link", name="Upload a glossary").click()
    send("glossary", "terms.csv", "English,Chinese\nheat pump,热泵\n")
    search("heat pump")
    expect(page.locator(".badge.translated")).to_be_visible()
    expect(page.locator("#reading")).not_to_contain_text("Nothing matches")

    page.goto(f"{url}/data")
    send("baike", "<b>热泵.html", PAGE)
    search("heat pump")
    expect(page.locator(".baike h2")).to_contain_text("热泵")
    expect(page.locator(".badge.matched")).to_be_visible()

    page.goto(f"{url}/data")
    page.locator("#imports tr", has_text="<b>热泵.html").get_by_role("link").click()
    page.get_by_role("button", name="Remove").click()
    expect(page.locator("h1")).to_have_text("Ready to search", timeout=120_000)
    search("Beijing")
    expect(page.locator(".baike h2")).to_have_text("北京")


def test_the_pages_work_without_javascript(browser, url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{url}/?q=Beijing")
        page.locator("#candidates a").nth(1).click()
        expect(page).to_have_url(re.compile("pick="))
        page.goto(f"{url}/comments?example=awards")
        page.locator(".mention", has_text="周冬雨").click()
        expect(page.locator(".mention-card:visible")).to_contain_text("Zhou Dongyu")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scheme", "locale", "width"), [("light", "en-GB", 1280), ("dark", "zh-CN", 360)]
)
def test_every_state_is_accessible_and_fits(browser, writable_app, scheme, locale, width):
    def check():
        page.wait_for_load_state()
        violations = Axe().run(page).response["violations"]
        assert [v for v in violations if v["impact"] in ("serious", "critical")] == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url

    options = {
        "color_scheme": scheme,
        "locale": locale,
        "viewport": {"width": width, "height": 800},
    }
    with running(writable_app) as url, browser.new_context(**options) as context:
        page = context.new_page()
        page.goto(f"{url}/review/token?token={TOKEN}")
        page.request.post(
            f"{url}/api/links", data={"title": "Beijing", "baike_ids": ["starter-beijing"]}
        )
        for path in (
            "corrections",
            "data",
            "?q=Beijing&find=上海",
            "?q=Mercury",
            "?q=Qzxv",
            "missing",
            "comments?example=awards",
        ):
            page.goto(f"{url}/{path}")
            check()
        page.locator(".mention").first.click()
        expect(page.locator("#card")).to_be_visible()
        check()
        page.goto(url)
        check()
        with page.expect_navigation():
            choose_sheet(page)
        check()
        for control in ("#sheet .primary", ".progress a", "[aria-current=page]"):
            with page.expect_navigation():
                page.locator(control).first.click()
            check()
