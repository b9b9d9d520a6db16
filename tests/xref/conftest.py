import pytest


@pytest.fixture(scope="session")
def linker(starter_home):
    return starter_home.linkers().comments
