import numpy as np
import pytest

from indexer.article import Article
from indexer.embeddings.graph import LinkGraph, write_graph
from indexer.embeddings.settings import EmbeddingSettings
from indexer.embeddings.training import write_vectors
from indexer.embeddings.vectors import EntityVectors
from indexer.store import Store


@pytest.fixture(scope="session")
def graph_of(tmp_path_factory):
    """Makes the graph of these articles, whose rows count from 1 in the order given."""

    def make(articles, side="baike"):
        folder = tmp_path_factory.mktemp("graph")
        collection = Store(folder / "store.sqlite").collection(side)
        for row, article in enumerate(articles, 1):
            article.id = str(row)
        collection.add(articles)
        write_graph(folder / "graph", collection)
        return LinkGraph(folder / "graph")

    return make


@pytest.fixture(scope="session")
def linked(graph_of):
    """Makes a graph from (row, row) links."""

    def make(size, links):
        articles = [Article(f"n{row}") for row in range(1, size + 1)]
        for source, target in links:
            articles[source - 1].links.append(f"n{target}")
        return graph_of(articles)

    return make


@pytest.fixture(scope="session")
def twins(linked):
    """Two shuffled copies of one random graph, each missing some links, and their true pairs."""
    size, random = 300, np.random.default_rng(0)
    links = random.integers(1, size + 1, (5 * size, 2))
    partners = np.concatenate([[0], random.permutation(size) + 1])
    english, baike = (links[random.random(len(links)) < 0.85] for _ in range(2))
    pairs = list(enumerate(partners.tolist()))[1:]
    return linked(size, english), linked(size, partners[baike]), pairs


@pytest.fixture
def train(tmp_path_factory):
    def run(english, baike, seeds, **settings):
        folder = tmp_path_factory.mktemp("vectors")
        write_vectors(folder, english, baike, seeds, EmbeddingSettings(**settings))
        return EntityVectors(folder)

    return run
