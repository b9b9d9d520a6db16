"""After a kill, a full disk or damage, the last good state serves and a rerun finishes the job."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from baikelink.home.folder import Home
from baikelink.home.linkers import FAILED_BUILD, STALE_BUILD
from baikelink.home.settings import Settings
from benchmarks.homes import write_records
from webapp.serving import application

FIRST = [{"id": "beijing", "title": "北京", "summary": "北京（Beijing）是中国的首都。"}]
MORE = [
    *({"id": f"n{n}", "title": f"条目{n}", "summary": f"第{n}个条目。" * 20} for n in range(300)),
    {"id": "shanghai", "title": "上海", "summary": "上海（Shanghai）是中国的城市。"},
]
KILL_INSIDE = """
import os, signal, {module}
real = {module}.{function}
def killed(*arguments):
    real(*arguments)
    os.kill(os.getpid(), signal.SIGKILL)
{module}.{function} = killed
"""
# A limit on file size makes writes fail as a full disk does, and needs no privileges.
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0}))"

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and resource limits")


@pytest.fixture(scope="module")
def built(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    run(folder / "home", "import", "baike", write_records(folder / "first.jsonl", FIRST))
    assert run(folder / "home", "build").exit_code == 0
    return folder / "home"


@pytest.fixture
def home(built, tmp_path):
    return shutil.copytree(built, tmp_path / "home")


@pytest.fixture
def more(tmp_path):
    return write_records(tmp_path / "more.jsonl", MORE)


def run_after(fault, home, *arguments):
    script = f"{fault}\nfrom baikelink.commands.main import main; main()"
    command = [sys.executable, "-B", "-c", script, "--home", home, *arguments]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)


def best(home, title):
    candidates = Home(Settings(home)).linkers().articles.link(title)["candidates"]
    return candidates[0]["id"] if candidates else None


def assert_finishes(run, home, more):
    assert best(home, "Beijing") == "beijing"
    assert run(home, "import", "baike", more).exit_code == 0
    assert run(home, "build").exit_code == 0
    assert len(Home(Settings(home)).store.baike) == len(FIRST + MORE)
    assert (best(home, "Beijing"), best(home, "Shanghai")) == ("beijing", "shanghai")


def assert_one_line_about_space(result):
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert "space" in result.stderr.splitlines()[-1]


@posix_only
def test_a_kill_during_an_import(run, home, more):
    kill = KILL_INSIDE.format(module="indexer.store.database", function="Database.mark_changed")
    assert run_after(kill, home, "import", "baike", more).returncode == -signal.SIGKILL
    assert len(Home(Settings(home)).store.baike) == len(FIRST)
    assert_finishes(run, home, more)


@posix_only
@pytest.mark.parametrize("step", ["write", "publish"])
def test_a_kill_during_a_build(run, home, more, step):
    run(home, "import", "baike", more)
    kill = KILL_INSIDE.format(module="indexer.search.embedded", function=f"EmbeddedEngine.{step}")
    assert run_after(kill, home, "build").returncode == -signal.SIGKILL
    assert_finishes(run, home, more)
    assert all((part / "seal.json").exists() for part in (home / "builds").glob("*.*.*"))


@posix_only
def test_a_full_disk_during_an_import(run, home, more):
    assert_one_line_about_space(run_after(FULL_DISK.format(50_000), home, "import", "baike", more))
    assert_finishes(run, home, more)


@posix_only
@pytest.mark.parametrize("room", [2000, 35_000])
def test_a_full_disk_during_a_build(run, home, more, room):
    run(home, "import", "baike", more)
    # An open store keeps its shared-memory file, so the first write to fail is the build's own.
    with closing(sqlite3.connect(home / "store.sqlite")) as store:
        store.execute("SELECT * FROM meta")
        assert_one_line_about_space(run_after(FULL_DISK.format(room), home, "build"))
    assert_finishes(run, home, more)


def test_a_second_writer_is_refused_while_readers_go_on(run, home, more):
    with Home(Settings(home)).writing():
        for command in (["build"], ["import", "baike", more]):
            refused = run(home, *command)
            assert refused.exit_code == 4
            assert "Another command is writing" in refused.stderr
        assert run(home, "link", "Beijing").exit_code == 0
    assert run(home, "build").exit_code == 0


@pytest.mark.parametrize("files", ["current.json", "text.*/segments/*.idx", "entries.*/*.npy"])
def test_a_damaged_build_says_to_build_again(run, home, files):
    max((home / "builds").glob(files), key=lambda file: file.stat().st_size).write_bytes(b"{")
    refused = run(home, "link", "Beijing")
    assert refused.exit_code == 3
    assert "baikelink build" in refused.stderr
    assert application(Settings(home)).test_client().get("/readyz").status_code == 503
    assert run(home, "build").exit_code == 0
    assert best(home, "Beijing") == "beijing"


@pytest.mark.parametrize("newer", ["store", "build"])
def test_a_home_from_a_newer_version_is_left_alone(run, home, newer):
    manifest = home / "builds" / "current.json"
    if newer == "store":
        with closing(sqlite3.connect(home / "store.sqlite")) as store:
            store.execute("PRAGMA user_version = 99")
    else:
        manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 99}))
    before = manifest.read_text()
    for command in (["link", "Beijing"], ["build"]):
        refused = run(home, *command)
        assert refused.exit_code == 3
        assert "Upgrade baikelink" in refused.stderr
    assert manifest.read_text() == before


def test_a_running_server_follows_a_new_build(run, home, more):
    client = application(Settings(home)).test_client()
    assert client.get("/api/link?title=Shanghai").json["status"] == "no_match"
    run(home, "import", "baike", more)
    stale = client.get("/api/link?title=Beijing").json
    assert (stale["candidates"][0]["id"], stale["notices"]) == ("beijing", [STALE_BUILD])
    run(home, "build")
    assert client.get("/api/link?title=Shanghai").json["candidates"][0]["id"] == "shanghai"


def test_a_build_that_cannot_be_opened_is_logged_once_and_shown(home, caplog):
    client = application(Settings(home)).test_client()
    assert client.get("/readyz").json == {"status": "ok"}
    (home / "builds" / "current.json").write_text("{")
    answers = [client.get("/api/link?title=Beijing").json for _ in range(3)]
    assert [answer["notices"] for answer in answers] == [[FAILED_BUILD]] * 3
    assert client.get("/readyz").json["status"] == "stale"
    assert len(caplog.records) == 1


def test_an_emptied_store_is_reported_and_left_alone(run, home, more):
    for file in home.glob("store.sqlite*"):
        file.write_bytes(b"")
    for command in (["link", "Beijing"], ["build"], ["import", "baike", more]):
        refused = run(home, *command)
        assert refused.exit_code == 3
        assert "store.sqlite" in refused.stderr
    assert (home / "store.sqlite").stat().st_size == 0


@posix_only
def test_a_home_without_write_permission_answers(home, more):
    # Root may write anywhere, unless it gives that right up.
    as_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*as_user, sys.executable, "-m", "baikelink", "--home", home]
    subprocess.run(["chmod", "-R", "a-w", home], check=True)
    linked, refused = (
        subprocess.run([*command, *words], capture_output=True, text=True)
        for words in (["link", "Beijing"], ["import", "baike", more])
    )
    subprocess.run(["chmod", "-R", "u+w", home], check=True)
    assert "北京" in linked.stdout
    assert (refused.returncode, "permission" in refused.stderr) == (1, True)
