import json
import subprocess
import sys

import pytest

import baikelink


def test_python_gives_what_the_command_prints(starter_home, run):
    opened = baikelink.open(starter_home.folder)
    printed = json.loads(run(starter_home, "link", "Beijing", "--json").stdout)
    assert opened.link("Beijing") == opened.link_many(iter(["Beijing"]))[0] == printed

    article, comment = "范冰冰新片上映", "她演得真好"
    printed = json.loads(
        run(starter_home, "comments", comment, "--article", article, "--json").stdout
    )
    assert opened.link_comments([comment], article=article) == printed
    assert opened.link_comments(comment, article) == printed


@pytest.mark.parametrize("options", [{"limit": 0}, {"limit": 51}, {"direction": "fr-en"}])
def test_bad_options_raise_the_public_error(starter_home, options):
    with pytest.raises(baikelink.InputError):
        baikelink.open(starter_home.folder).link("Beijing", **options)


@pytest.mark.parametrize(
    ("name", "value"), [("ONLINE", "maybe"), ("PRECISION", "95%"), ("PRECISION", "95")]
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"BAIKELINK_{name}", value)
    with pytest.raises(baikelink.InputError, match=f"(?i){name}"):
        baikelink.open()


def test_linking_a_title_loads_no_heavy_library(starter_home):
    program = (
        "import sys, baikelink; baikelink.open(sys.argv[1]).link('Beijing');"
        "print({'torch', 'sklearn', 'lightgbm', 'scipy', 'flask', 'pyarrow'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", program, starter_home.folder]
    assert subprocess.check_output(command, text=True).strip() == "set()"
