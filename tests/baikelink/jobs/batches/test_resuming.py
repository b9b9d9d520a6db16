import os
import random
import signal
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path

import pytest

from baikelink.jobs.sheets.titles import TitleSheet
from clal.linker import ArticleLinker
from indexer.problems import SearchUnavailableError
from indexer.store.views import KnownLink
from tests.conftest import CHECKOUT

TITLES = ["Beijing", "Fan Bingbing", "Mercury", "Zzyzx Qq", "范冰冰"]
BATCH = ("link", "--input", "in.txt", "--output", "out.jsonl")
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")


@pytest.fixture
def before_chunk(monkeypatch):
    """Maps a chunk's number, counted over all runs, to something that happens just before it."""
    events, calls, link_many = {}, [], ArticleLinker.link_many

    def watched(linker, titles, **options):
        titles = list(titles)
        calls.append([title.text for title in titles])
        events.get(len(calls), lambda: None)()
        return link_many(linker, titles, **options)

    Path("in.txt").write_text("\n".join(TITLES), "utf-8")
    monkeypatch.setattr(TitleSheet, "chunk_rows", 2)
    monkeypatch.setattr(ArticleLinker, "link_many", watched)
    events["linked"] = calls
    return events


def outage():
    raise SearchUnavailableError("search_unreachable")


def test_an_outage_stops_the_run_and_the_next_one_finishes_it(run, fresh_home, before_chunk, read):
    before_chunk[2] = outage
    assert run(fresh_home, *BATCH).exit_code == 5
    assert not Path("out.jsonl").exists()
    assert "Resuming after 2 of 5 rows" in run(fresh_home, *BATCH).stderr
    resumed = read("out.jsonl")
    assert "Resuming" not in run(fresh_home, *BATCH).stderr
    assert read("out.jsonl") == resumed


def test_a_changed_input_starts_again(run, fresh_home, before_chunk, read):
    before_chunk[2] = outage
    run(fresh_home, *BATCH)
    Path("in.txt").write_text("\n".join(TITLES[::-1]), "utf-8")
    assert "starting again" in run(fresh_home, *BATCH).stderr
    assert [row["title"] for row in read("out.jsonl")] == TITLES[::-1]


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_correction_relinks_its_own_row_and_restarts_nothing(
    run, fresh_home, before_chunk, read, interrupted
):
    def correct():
        fresh_home.store.links.add([KnownLink("Beijing", [])])
        if interrupted:
            outage()

    before_chunk[2] = correct
    if (result := run(fresh_home, *BATCH)).exit_code:
        result = run(fresh_home, *BATCH)
    assert "starting again" not in result.stderr
    assert [title for chunk in before_chunk["linked"] for title in chunk].count("Fan Bingbing") == 1
    assert [read("out.jsonl")[0][name] for name in ("status", "source")] == ["no_match", "known"]


def test_a_run_keeps_to_its_build_and_a_resumed_one_to_its_weights(
    run, fresh_home, before_chunk, monkeypatch
):
    before_chunk[2] = lambda: fresh_home.build(dimensions=16)
    assert "starting again" not in run(fresh_home, *BATCH).stderr
    assert len(before_chunk["linked"]) == 3

    before_chunk[5] = outage
    run(fresh_home, *BATCH)
    monkeypatch.setattr("baikelink.home.linkers._installed", lambda: "upgraded")
    assert "starting again" in run(fresh_home, *BATCH).stderr


@pytest.fixture
def start(starter_home):
    """Starts real processes on a batch of several chunks."""
    titles = [article.title for _row, article in starter_home.store.wikipedia.scan()]
    Path("in.txt").write_text("\n".join(islice(cycle(titles), 700)), "utf-8")

    def process(**options):
        command = [sys.executable, "-m", "baikelink", "--home", starter_home.folder, *BATCH]
        environment = os.environ | {"PYTHONPATH": str(CHECKOUT)}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env=environment, encoding="utf-8", **pipes, **options)

    return process


def finish(process):
    stderr = process.communicate(timeout=300)[1]
    assert process.returncode == 0, stderr
    output = Path("out.jsonl").read_bytes()
    Path("out.jsonl").unlink()
    return output


@pytest.mark.slow
def test_kills_at_random_moments_lose_nothing(start):
    began = time.monotonic()
    expected = finish(start())
    duration, moments = time.monotonic() - began, random.Random(0)
    for _ in range(20):
        process = start()
        time.sleep(moments.uniform(0, duration))
        process.kill()
        process.communicate()
        assert not Path("out.jsonl").exists() or Path("out.jsonl").read_bytes() == expected
    assert finish(start()) == expected
    assert [path.name for path in Path().iterdir()] == ["in.txt"]


@posix_only
@pytest.mark.slow
def test_a_full_disk_then_ctrl_c_each_end_in_one_line_and_lose_nothing(start):
    import resource

    expected = finish(start())
    room = len(expected) // 2
    full = start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert "disk" in full.communicate()[1].splitlines()[-1]
    assert full.returncode == 1

    # Tests run as a background job would pass on a shell's order to ignore Ctrl-C.
    interrupted = start(
        start_new_session=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    assert any("Resuming" in line for line in interrupted.stderr)
    os.killpg(interrupted.pid, signal.SIGINT)
    assert "Traceback" not in interrupted.communicate()[1]
    assert interrupted.returncode == 130
    assert finish(start()) == expected
