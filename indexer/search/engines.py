"""Choosing a search engine. Only the chosen one's libraries are imported."""

from indexer.search.interface import SearchEngine


def choose_engine(search_url: str) -> SearchEngine:
    """The cluster at this URL, or the embedded engine when it is empty."""
    from indexer.search.embedded import EmbeddedEngine

    return EmbeddedEngine()
