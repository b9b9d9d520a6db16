import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from baikelink.commands.main import main
from baikelink.home.folder import Home
from baikelink.home.settings import Settings

CHECKOUT = Path(__file__).parent.parent


@pytest.fixture(scope="session", autouse=True)
def _no_settings_from_outside(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("SEARCH_URL", "ONLINE", "PRECISION", "TOKEN", "BAIKE_KEY"):
            patch.delenv(f"BAIKELINK_{name}", raising=False)
        patch.setenv("BAIKELINK_HOME", str(tmp_path_factory.mktemp("default-home")))
        yield


@pytest.fixture(scope="session")
def shared():
    """The benchmarks and format samples, which are not ours to distribute."""
    folder = Path(os.environ.get("BAIKELINK_SHARED") or CHECKOUT.parent / "shared")
    if not (folder / "data").is_dir():
        pytest.skip("set BAIKELINK_SHARED to the folder that holds data/ and formats/")
    return folder


@pytest.fixture(scope="session")
def starter_home(tmp_path_factory):
    """Built once. Tests that write take `fresh_home`."""
    home = Home(Settings(tmp_path_factory.mktemp("starter-home")))
    home.linkers()
    return home


@pytest.fixture
def fresh_home(starter_home, tmp_path):
    shutil.copytree(starter_home.folder, tmp_path / "home")
    return Home(Settings(tmp_path / "home"))


@pytest.fixture(scope="session")
def run():
    """run(home_or_folder, "link", "Beijing") gives click's result: exit_code, stdout, stderr."""

    def invoke(home, *arguments):
        folder = home.folder if isinstance(home, Home) else home
        words = [str(word) for word in ("--home", folder, *arguments)]
        return CliRunner().invoke(main, words, catch_exceptions=False)

    return invoke
