"""What a build works out about both collections, so that a query need not."""

from typing import NamedTuple

from clal.indexes.entries import EntryIndex
from clal.indexes.titles import TitleIndex
from clal.language.dictionary import Dictionary
from indexer.embeddings.graph import LinkGraph
from indexer.embeddings.vectors import EntityVectors
from indexer.search.interface import TextIndex
from indexer.store import Store


class Indexes(NamedTuple):
    """A store with the parts of its build."""

    store: Store
    text: TextIndex
    dictionary: Dictionary
    entries: EntryIndex
    titles: TitleIndex
    english_graph: LinkGraph
    baike_graph: LinkGraph
    vectors: EntityVectors
