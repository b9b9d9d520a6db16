"""Choosing a search engine. Only the chosen one's libraries are imported."""

from indexer.search.interface import SearchEngine


def choose_engine(search_url: str) -> SearchEngine:
    """The cluster at this URL, or the embedded engine when it is empty. Nothing connects yet."""
    if search_url:
        from indexer.search.cluster import ClusterEngine
        from indexer.search.settings import ClusterSettings

        return ClusterEngine(ClusterSettings.from_environment(search_url))
    from indexer.search.embedded import EmbeddedEngine

    return EmbeddedEngine()
