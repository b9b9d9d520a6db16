import errno
import os
import sqlite3
import subprocess
import sys

import pytest

from baikelink.commands.main import COMMANDS
from baikelink.home.folder import Home
from baikelink.home.linkers import FROM_STARTER
from indexer.problems import BusyError, InputError
from tests.conftest import CHECKOUT


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=CHECKOUT, env=os.environ | environment, capture_output=True)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_that_touches_no_home(run, tmp_path, command):
    assert f" {command} [OPTIONS]" in run(tmp_path, command, "--help").stdout
    assert list(tmp_path.iterdir()) == []


def test_help_loads_no_linker():
    result = python("-X", "importtime", "-m", "baikelink", "--help")
    loaded = {line.split("|")[-1].strip() for line in result.stderr.decode().splitlines()}
    assert b"Examples" in result.stdout
    assert "click" in loaded
    assert loaded.isdisjoint({"numpy", "rich", "baikelink.home.folder"})


@pytest.mark.parametrize(
    ("failure", "exit_code", "message"),
    [
        (BusyError("home_busy", path="[b]a[/b]\nb"), 4, "writing to [b]a[/b] b."),
        (InputError("line_not_decoded", codec="big5"), 2, "give --encoding"),
        (ModuleNotFoundError(name="torch"), 1, ".[train]"),
        (ModuleNotFoundError(name="mwparserfromhell"), 1, "WITH_EXTENSION=0"),
        (OSError(errno.ENOSPC, "No space left on device"), 1, "The disk is full"),
        (PermissionError(errno.EACCES, "Permission denied", "home"), 1, "home: Permission denied"),
        (sqlite3.OperationalError("database or disk is full"), 1, "disk is full"),
        (KeyboardInterrupt(), 130, "Interrupted"),
    ],
)
def test_a_failure_is_one_line(run, tmp_path, monkeypatch, failure, exit_code, message):
    def fail(_home):
        raise failure

    monkeypatch.setattr(Home, "linkers", fail)
    result = run(tmp_path, "link", "Beijing")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (exit_code, "", 1)
    assert message in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["lnik"],
        ["link"],
        ["link", " "],
        ["link", "Fan", "Bingbing"],
        ["link", "--input", "titles.csv"],
        ["link", "Beijing", "--limit", "0"],
        ["--precision", "95", "link", "Beijing"],
        ["comments", ""],
    ],
)
def test_wrong_usage_is_one_line(run, starter_home, arguments):
    result = run(starter_home, *arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def test_output_is_utf8_on_any_console_and_libraries_are_quiet(starter_home):
    arguments = ("-m", "baikelink", "--home", starter_home.folder, "link", "Fan Bingbing")
    result = python(*arguments, PYTHONIOENCODING="cp1252")
    assert "范冰冰" in result.stdout.decode()
    assert result.stderr.decode().splitlines() == [FROM_STARTER]


@pytest.mark.parametrize("command", [("link", "Beijing"), ("comments", "范冰冰真棒")])
def test_linking_imports_no_training_library(starter_home, command):
    result = python("-X", "importtime", "-m", "baikelink", "--home", starter_home.folder, *command)
    loaded = {line.split("|")[-1].strip() for line in result.stderr.decode().splitlines()}
    assert (result.returncode, "numpy" in loaded) == (0, True)
    assert loaded.isdisjoint({"torch", "lightgbm", "sklearn", "scipy", "flask", "pyarrow"})
