import json

import pytest

from baikelink.home.folder import Home
from baikelink.home.settings import Settings


@pytest.fixture
def home(tmp_path):
    return Home(Settings(tmp_path / "home"))


@pytest.fixture
def write(tmp_path):
    def write_file(content, name="input"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def imported(home, run, write):
    """Imports text or bytes, and gives the report."""

    def import_content(kind, content, *options):
        result = run(home, "import", kind, write(content), "--json", *options)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return import_content
