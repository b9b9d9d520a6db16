import pytest

from clal.online.services import OnlineServices
from tests.clal.online import servers

google, wikipedia = servers.google, servers.wikipedia


@pytest.fixture
def connect(tmp_path, google, wikipedia):
    """Opens the services on the local servers, always with the same cache file."""
    return lambda **more: OnlineServices(tmp_path / "cache", wikipedia_api=wikipedia.url, **more)
