import csv
import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_folder_and_one_process(tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("work"))
    monkeypatch.setattr("indexer.parallel.core_count", lambda: 1)


@pytest.fixture
def read():
    """An output's rows, through other readers than ours."""

    def rows(name):
        with Path(name).open(encoding="utf-8-sig", newline="") as file:
            return list(map(json.loads, file) if name.endswith("jsonl") else csv.DictReader(file))

    return rows
