"""Wikipedia dumps that look alike and mean different things."""

import pytest

from tests.indexer.dumps.reading import json_lines
from tests.indexer.dumps.test_wikipedia import export

TEA = ("Tea", 0, "'''Tea''' is a drink.")


def pages(home):
    return {page.title: page for _, page in home.store.wikipedia.scan()}


def test_a_cirrus_page_with_redirects_stays_an_article(home, imported):
    page = {"namespace": 0, "title": "Tea", "text": "Tea is a drink.", "wiki": "enwiki"}
    page["redirect"] = [{"namespace": 0, "title": "Cuppa"}, {"namespace": 4, "title": "TEA"}]
    imported("wikipedia", json_lines({"index": {"_id": "5"}}, page))
    assert {title: each.redirect for title, each in pages(home).items()} == {
        "Tea": "",
        "Cuppa": "Tea",
    }
    assert pages(home)["Tea"].id == "5"


@pytest.mark.parametrize(
    ("dump", "cause"),
    [
        (export(("Tea", 0, "")), "stub dump"),
        (
            export(("Tea", 0, "#WEITERLEITUNG [[Tee]]")).replace(
                "<page>", "<siteinfo><dbname>dewiki</dbname></siteinfo><page>"
            ),
            "dewiki",
        ),
    ],
)
def test_a_stub_or_foreign_dump_overwrites_nothing(home, run, imported, write, dump, cause):
    imported("wikipedia", export(TEA))
    result = run(home, "import", "wikipedia", write(dump))
    assert result.exit_code == 2
    assert cause in result.stderr
    assert pages(home)["Tea"].summary == "Tea is a drink."


@pytest.mark.parametrize("order", [1, -1])
def test_in_a_snapshot_the_newest_version_wins_and_an_article_beats_a_redirect(
    home, imported, order
):
    def page(name, version, abstract, **more):
        fields = {"name": name, "identifier": len(name), "abstract": abstract, **more}
        return {**fields, "version": {"identifier": version}, "namespace": {"identifier": 0}}

    records = [
        page("Tea", 9, "New.", redirects=[{"name": "Coffee"}]),
        page("Tea", 3, "Old."),
        page("Coffee", 1, "Another drink."),
    ]
    imported("wikipedia", json_lines(*records[::order]))
    assert (pages(home)["Tea"].summary, pages(home)["Coffee"].redirect) == ("New.", "")


@pytest.mark.parametrize(
    "mark", ["{{Surname}}", "{{given name|type=both}}", "{{Set index article}}"]
)
def test_a_page_about_a_name_is_ambiguous(home, run, imported, mark):
    text = f"'''Darwin''' may be borne by:\n* [[Charles Darwin]]\n* [[Erasmus Darwin]]\n{mark}"
    imported("wikipedia", export(("Darwin", 0, text)))
    imported("baike", json_lines({"title": "达尔文", "summary": "达尔文（Darwin），生物学家。"}))
    run(home, "build")
    result = home.linkers().articles.link("Darwin")
    assert (result["status"], result["senses"]) == (
        "ambiguous",
        ["Charles Darwin", "Erasmus Darwin"],
    )


@pytest.mark.parametrize(
    "text",
    [
        "'''Salt Road'''{{efn|{{zh|s=盐路|t=鹽路}}}} is a film.",
        "{{Infobox Chinese|s=盐路|p=Yánlù}}\n'''Salt Road''' is a film.",
        "'''Salt Road''' is a film.\n==Plot==\n{{Chinese|t=鹽路|s=盐路}}",
    ],
)
def test_a_chinese_name_counts_wherever_the_page_gives_it(home, imported, text):
    imported("wikipedia", export(("Salt Road", 0, text)))
    assert "盐路" in pages(home)["Salt Road"].aliases
