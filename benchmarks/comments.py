"""Comment linking on the test threads: shipped weights, a trained model, baselines, ablations."""

import json
from itertools import islice
from pathlib import Path
from typing import Any

from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from baikelink.jobs.training.examples import read_threads
from benchmarks.comments_ablations import ablations
from benchmarks.comments_baselines import baselines, breakdown
from benchmarks.comments_data import plain_home, training_on
from benchmarks.driver import Baikelink
from benchmarks.homes import read_records, write_records
from indexer.files import InputFile

_TIMED_THREADS = 1000


def run(data: Path, work: Path) -> dict[str, Any]:
    folder = data / "comments"
    plain = plain_home(data, work, "train", "dev", "test")
    figures = {"shipped": _evaluate(plain, work / "test.jsonl")}
    figures["comments_a_second"] = speed(plain, folder, work)

    plain.run("import", "headlines", folder / "headlines.txt.gz")
    figures["build"] = plain.run("build").figures()
    figures["train"] = plain.run(
        *("train", "comments", "--labelled", work / "train.jsonl", "--dev", work / "dev.jsonl"),
        *("--unlabelled", folder / "unlabelled.jsonl.gz"),
    ).figures()
    figures["trained"] = _evaluate(plain, work / "test.jsonl")
    return figures | analyse(Home(Settings(plain.home)), work, folder)


def analyse(home: Home, labelled: Path, unlabelled: Path) -> dict[str, Any]:
    """What a trained home's model is compared with."""
    linker = home.linkers().comments
    training = training_on(linker, labelled, unlabelled)
    test = read_threads(InputFile(labelled / "test.jsonl"), labelled=True)
    return {
        **breakdown(linker, training.labelled, test),
        "baselines": baselines(linker, training.labelled, test),
        "ablations": ablations(training, linker.model, test),
    }


def speed(baikelink: Baikelink, folder: Path, work: Path) -> int:
    """The whole command, start-up and mention finding included."""
    threads = list(islice(read_records(folder / "unlabelled.jsonl.gz"), _TIMED_THREADS))
    source = write_records(work / "threads.jsonl", threads)
    usage = baikelink.run("comments", "--input", source, "--output", work / "linked.jsonl")
    return round(sum(len(thread["comments"]) for thread in threads) / usage.seconds)


def _evaluate(baikelink: Baikelink, gold: Path) -> Any:
    return json.loads(baikelink.run("evaluate", "comments", gold, "--json").output)
