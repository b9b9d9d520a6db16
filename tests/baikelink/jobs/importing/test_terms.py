"""Glossaries and language links, which answer with no Baike entry stored."""

import gzip
import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

import pytest
from translate.storage.tbx import tbxfile

import baikelink
from baikelink.jobs.importing import downloads

TBX = """<?xml version="1.0"?><martif type="TBX" xml:lang="en"><text><body>
<termEntry><langSet xml:lang="zh-CN">
<tig><term>热力泵</term>
<termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
<tig><term>热泵</term></tig></langSet>
<langSet xml:lang="en-US"><ntig><termGrp><term>heat pump</term></termGrp></ntig></langSet>
</termEntry></body></text></martif>"""
DUMPS = {
    "langlinks": "INSERT INTO `langlinks` VALUES (7,'de','Wärmepumpe'),(7,'en','Heat pump');\n",
    "page": "INSERT INTO `page` VALUES (7,0,'熱泵',0,0,0.5,'2026','2026',1,9,'wikitext',NULL);\n",
}


@pytest.fixture
def home(fresh_home):
    return fresh_home


@pytest.fixture
def link(home):
    return baikelink.open(home.folder).link


def test_a_language_link_gives_the_term_and_is_not_called_matched(home, run, imported, link):
    imported("langlinks", "Heat pump\t熱泵\n")
    result = link("heat pump")
    assert (result["translation"], result["translation_source"]) == ("热泵", "language_link")
    assert (result["status"], result["baike_id"]) == ("no_match", None)
    assert result["lookup_url"] == "https://baike.baidu.com/item/" + quote("热泵")
    said = run(home, "link", "heat pump").output
    assert "no_match" not in said
    assert "starter" not in said
    assert link("Beijing")["baike_title"] == "北京"


@pytest.mark.parametrize(
    "glossary",
    [
        "English,中文,note\nheat pump,热泵,HVAC\n",
        "热泵\theat pump\n水泵\twater pump\n",
        "source,target\nheat pump,热泵；热力泵\nvalve,\n",
        "Term (EN),Source,Chinese (PRC),中文释义\nheat pump,ISO 13612,热泵、热力泵,一种装置\n",
        "English,Chinese (Traditional),Chinese (Simplified)\nheat pump,熱幫浦,热泵\n",
        "英文缩写,英文全称,中文说明,中文\nHP,heat pump,一种装置,热泵\n",
        "ID,English_Canada_Def,English_Canada,Chinese_PRC\n0,A device,heat pump,热泵\n",
        "en,zh,status\nheat pump,热力泵,Deprecated\nheat pump,热帮浦,\nheat pump,热泵,Preferred\n",
        "# Glossary in tab-separated format\nheat pump\t热泵\tHVAC\nvalve\t阀\n",
        TBX.replace(
            "<langSet",
            '<langSet xml:lang="zh_TW"><tig><term>熱幫浦</term></tig></langSet><langSet',
            1,
        ),
        "Term ID,分类,英文术语,中文术语\nT1,暖通,heat pump,热泵\n",
        "英文,中文释义\nheat pump,热泵\n",
        "en,zh,status\nheat pump,热泵,approved\nheat pump,热力泵,not preferred\n",
        TBX.replace("martif", "TBX").replace("zh-CN", "chi"),
        TBX,
        ('<?xml version="1.0" encoding="GB2312"?>' + TBX.partition("?>")[2]).encode("gb2312"),
    ],
)
def test_a_glossary_wins_over_other_translations(imported, link, glossary):
    imported("glossary", glossary)
    imported("langlinks", "Heat pump\t熱幫浦\n")
    result = link("Heat pump")
    assert (result["translation"], result["translation_source"]) == ("热泵", "glossary")
    assert link("热泵")["translation"] == "heat pump"
    assert link("Heat pump", translation="泵")["translation_source"] == "given"
    assert link("Beijing")["baike_title"] == "北京"


def test_a_glossary_keeps_every_term_whole(home, imported):
    imported("glossary", "English Channel,英吉利海峡\nheat and power,热、电\nvalve,TBD\n")
    assert list(home.own.glossary) == [
        ("English Channel", "英吉利海峡"),
        ("heat and power", "热、电"),
    ]


@pytest.mark.parametrize("term", ["pompe à chaleur", "熱ポンプ"])
def test_a_glossary_of_another_language_is_refused(home, run, write, term):
    failed = run(home, "import", "glossary", write(f"source,target\nheat pump,{term}\n"))
    assert "Head the" in failed.stderr
    assert not len(home.own.glossary)


@pytest.mark.parametrize("typed", ["heat-pump", "heat pump.", "the heat pump", "heat pump (HP)"])
def test_a_term_is_found_as_it_was_copied(imported, link, typed):
    imported("langlinks", "Heat pump\t熱泵\n")
    assert link(typed)["translation"] == "热泵"


def test_language_links_show_that_a_word_has_several_senses(imported, link):
    links = {
        "Spring": "Spring",
        "Spring (device)": "彈簧",
        "Spring (season)": "春季",
        "Turkey": "土耳其",
        "Turkey (bird)": "火雞",
        "SAP": "SAP",
    }
    imported("langlinks", "".join(f"{en}\t{zh}\n" for en, zh in links.items()))
    assert link("spring")["senses"] == ["Spring (device)", "Spring (season)"]
    assert not link("spring")["notices"]
    assert link("spring", context="a coil of steel wire")["translation"] == "弹簧"
    assert [link(title)["status"] == "ambiguous" for title in ("turkey", "Turkey")] == [True, False]
    assert [bool(link(title)["lookup_url"]) for title in ("sap", "SAP")] == [False, True]
    imported("glossary", "en,zh\nspring,发条\n")
    assert (link("spring")["translation"], link("spring")["senses"]) == ("发条", [])


def test_a_name_keeps_a_character_that_is_simplified_already(imported, link):
    imported("langlinks", "Xiao Qian\t蕭乾\nDry ice\t乾冰\n")
    assert [link(title)["translation"] for title in ("Xiao Qian", "Dry ice")] == ["萧乾", "干冰"]


def test_tbx_has_a_rows_own_term_and_none_that_was_overruled(home, run, imported, write, tmp_path):
    imported("langlinks", "Crane\t鶴\n")
    imported("links", "title,baike_id\nCrane,https://baike.baidu.com/item/起重机/123\n")
    titles = write("title,translation\nCrane,\nflange,法兰\n", "in.csv")
    run(home, "link", "--input", titles, "--output", output := tmp_path / "terms.tbx")
    units = tbxfile.parsefile(str(output)).units
    assert [(unit.source, unit.target) for unit in units] == [("flange", "法兰")]


def test_a_later_glossary_replaces_a_term_in_any_letter_case(imported, link):
    imported("glossary", "en,zh\nheat pump,热力泵\nWHO,世卫组织\n")
    imported("glossary", "en,zh\nHeat Pump,热泵\nwho,谁\n")
    assert [link(title)["translation"] for title in ("heat pump", "WHO")] == ["热泵", "世卫组织"]


def test_a_glossary_does_not_overrule_a_context(imported, link):
    imported("glossary", "en,zh\nMercury,汞\n")
    assert link("Mercury")["baike_title"] == "汞"
    assert link("Mercury", context="astronomy")["baike_title"] != "汞"


def test_a_plural_does_not_borrow_a_words_language_link(imported, link):
    imported("langlinks", "Glass\t玻璃\nHeat pump\t熱泵\n")
    assert [bool(link(title)["lookup_url"]) for title in ("glasses", "heat pumps")] == [False, True]


def test_terms_go_out_as_tbx_and_come_back(home, run, imported, write, tmp_path):
    imported("glossary", "en,zh\nR&D <lab>,研发室\n")
    imported("langlinks", "Heat pump\t熱泵\n")
    baikelink.open(home.folder).set_link("Peking", ["starter-beijing"])
    titles = write("Shanghai\nPeking\nheat pump\nR&D <lab>\nwater pump\nMercury\n", "in.txt")
    run(home, "link", "--input", titles, "--output", output := tmp_path / "terms.tbx")
    units = tbxfile.parsefile(str(output)).units
    sources = [unit.xmlelement.findtext(".//admin") for unit in units]
    assert sources == ["matched", "corrected", "language_link", "glossary"]
    pairs = [(unit.source, unit.target) for unit in units]
    assert pairs[1:] == [("Peking", "北京"), ("heat pump", "热泵"), ("R&D <lab>", "研发室")]
    imported("glossary", output.read_bytes())
    assert set(home.own.glossary) == set(pairs)


class _Mirror(BaseHTTPRequestHandler):
    """Serves ranges, and drops the line after `most` bytes of a dump."""

    def do_GET(self):
        body = self.server.files.get(self.path.rpartition("/")[2], b"")
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.starts.append(start)
        self.send_response(404 if not body else 206 if start else 200)
        self.send_header("Content-Length", str(len(body) - start))
        self.end_headers()
        self.wfile.write(body[start : self.server.most if self.path.endswith(".gz") else None])

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(monkeypatch, tmp_path):
    files = {
        f"zhwiki-20261201-{table}.sql.gz": gzip.compress((rows + "--\n" * 20000).encode(), 0)
        for table, rows in DUMPS.items()
    }
    sums = "".join(f"{hashlib.sha1(body).hexdigest()}  {name}\n" for name, body in files.items())
    with ThreadingHTTPServer(("127.0.0.1", 0), _Mirror) as server:
        server.files = files | {"zhwiki-latest-sha1sums.txt": sums.encode()}
        server.most, server.starts = None, []
        monkeypatch.setenv("BAIKELINK_DUMPS_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(downloads, "user_cache_path", lambda *_, **__: tmp_path / "cache")
        monkeypatch.setattr(downloads, "RETRY_SECONDS", (0, 0))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_download_that_is_cut_off_changes_nothing_and_then_resumes(home, run, mirror, link):
    mirror.most = 40_000
    failed = run(home, "download", "langlinks")
    assert failed.exit_code != 0
    assert "goes on where it stopped" in failed.stderr
    assert not len(home.own.langlinks)

    mirror.most, mirror.starts = None, []
    assert json.loads(run(home, "download", "langlinks", "--json").stdout)["changed"] == 1
    assert max(mirror.starts) > 30_000
    assert link("heat pump")["translation"] == "热泵"


def test_a_wrong_checksum_changes_nothing(home, run, mirror, tmp_path):
    mirror.files["zhwiki-20261201-page.sql.gz"] += b"\0"
    failed = run(home, "download", "langlinks")
    assert failed.exit_code != 0
    assert "does not match its checksum" in failed.stderr
    assert not len(home.own.langlinks)
    assert not list(Path(tmp_path / "cache").glob("*page*"))
