"""How far a store has moved from its last whole build."""

from dataclasses import asdict
from typing import Any

from indexer.embeddings.settings import EmbeddingSettings
from indexer.store import Store
from indexer.store.history import SIDES

# A small collection is quick to build whole.
_LEAST_ENTRIES = 5000
_MOST_CHANGED = 0.05

Footing = dict[str, Any]


def footing(store: Store, embeddings: EmbeddingSettings) -> Footing:
    """What a whole build stands on. Corrections are only some of its seeds, and left out."""
    lists = {"langlinks": store.langlinks.revision, "headlines": store.headlines.revision}
    sides: Footing = {side: store.collection(side).revision for side in SIDES}
    return {**sides, **lists, "removals": store.history.removals, "embeddings": asdict(embeddings)}


def is_slight(store: Store, then: Footing, now: Footing) -> bool:
    """Whether only a few articles have changed, and nothing else."""
    if len(store.baike) < _LEAST_ENTRIES or then == now:
        return False
    if any(then[name] != now[name] for name in now if name not in SIDES):
        return False
    collections = map(store.collection, SIDES)
    return all(
        len(c.rows_changed_since(then[c.side])) <= _MOST_CHANGED * len(c) for c in collections
    )
