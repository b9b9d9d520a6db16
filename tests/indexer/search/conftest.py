import pytest

from indexer.article import Article
from indexer.store import Store
from tests.indexer.search import servers

ENTRIES = [
    Article("北京", "beijing", summary="中国的首都。", aliases=["燕京"]),
    Article("北京大学", "pku", summary="位于北京的大学。"),
    Article("故宫", "palace", summary="位于北京的宫殿，离燕京八景不远。"),
    Article("周冬雨", "zhou", summary="中国女演员。", infobox={"外文名": "Zhou Dongyu"}),
    Article("C++", "cpp", summary="一种编程语言。"),
    Article("C", "c", summary="一种编程语言。"),
    Article("AC/DC", "acdc", sense="澳大利亚摇滚乐队"),
    Article("碟中谍", "mi", summary="《碟中谍》（Mission: Impossible）是一部电影。"),
    Article("？！", "marks"),
]


@pytest.fixture
def entries(tmp_path):
    collection = Store(tmp_path / "store.sqlite").baike
    collection.add(ENTRIES)
    return collection


@pytest.fixture(params=["opensearch", "elasticsearch"])
def proxy(request):
    with servers.proxy(request.param) as server:
        yield server
