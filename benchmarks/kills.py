"""Kills an import, a build, a training and a batch at random moments, and looks for losses."""

import hashlib
import random
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from benchmarks.driver import Baikelink
from benchmarks.homes import copied, read_records, read_titles, write_records


class State(NamedTuple):
    answers: list[Any]
    entries: str
    output: bytes


def run(data: Path, work: Path, kills: int = 20, entries: int = 8000) -> dict[str, Any]:
    articles, titles = data / "articles", read_titles(data, "dev")
    ready = Baikelink(work / "ready")
    ready.run("import", "baike", articles / "baike.jsonl.gz", "--limit", entries // 2)
    ready.run("import", "wikipedia", articles / "wikipedia.jsonl.gz", "--limit", entries // 2)
    ready.run("build")
    sheet = write_records(work / "titles.jsonl", ({"title": title} for title in titles))
    pairs = write_records(
        work / "pairs.jsonl", islice(read_records(articles / "train.jsonl"), 1000)
    )
    commands = [
        ("import", "baike", articles / "baike.jsonl.gz", "--limit", entries),
        ("build",),
        ("train", "articles", pairs),
        ("link", "--input", sheet, "--output", work / "home" / "linked.csv"),
    ]
    figures = {}
    chance = random.Random(0)
    for command in commands:
        moments = [chance.random() for _ in range(kills // len(commands))]
        figures[str(command[0])] = _survive(ready, work, command, moments, titles[:50])
        ready = copied(Baikelink(work / "finished"), ready.home)
    return figures


def _survive(
    ready: Baikelink, work: Path, command: Sequence[object], moments: list[float], titles: list[str]
) -> dict[str, int]:
    """Compares each killed and repeated run with one that was left alone."""
    baikelink = copied(ready, work / "home")
    before = _state(baikelink, titles)
    seconds = baikelink.run(*command).seconds
    after = _state(baikelink, titles)
    copied(baikelink, work / "finished")
    tally = dict.fromkeys(("kills", "kept_serving", "finished_the_same"), 0)
    for moment in moments:
        # A run that ended before its kill shows nothing, so it is repeated with an earlier one.
        while not _killed(copied(ready, work / "home"), command, moment * seconds):
            moment *= 0.8
        answers = zip(_state(baikelink, titles).answers, before.answers, after.answers, strict=True)
        tally["kills"] += 1
        tally["kept_serving"] += all(now in (old, new) for now, old, new in answers)
        baikelink.run(*command)
        tally["finished_the_same"] += _state(baikelink, titles) == after
    return tally


def _killed(baikelink: Baikelink, command: Sequence[object], delay: float) -> bool:
    with baikelink.start(*command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        with suppress(subprocess.TimeoutExpired):
            process.wait(delay)
            return False
        process.kill()
        return True


def _state(baikelink: Baikelink, titles: list[str]) -> State:
    home, output = Home(Settings(baikelink.home)), baikelink.home / "linked.csv"
    entries = hashlib.sha256(repr(list(home.store.baike.scan())).encode()).hexdigest()
    answers = home.linkers().articles.link_many(titles)
    return State(list(answers), entries, output.read_bytes() if output.exists() else b"")
