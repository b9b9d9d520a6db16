"""The parts of a build that comment linking needs, and the linker that reads them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from baikelink.home.builds import Build, NewBuild
from clal.results import Counterpart
from indexer.embeddings.vectors import EntityVectors
from indexer.store import Store

if TYPE_CHECKING:
    from xref.linker import CommentLinker

NAMES, VECTORS, MODEL = "comment-names", "comment-vectors", "comment-model"


def add_parts(build: NewBuild, store: Store) -> None:
    from xref.knowledge import name_index, vectors
    from xref.knowledge.cooccurrence import write_cooccurrence_vectors

    entries = (store.database.note("identity"), store.baike.revision, name_index.FORMAT_VERSION)
    names = build.part(
        NAMES,
        [*entries, store.aliases.revision],
        lambda folder: name_index.write_name_index(folder, store),
    )
    # Vectors come from the entries' own names, so new aliases do not remake them.
    build.part(
        VECTORS,
        [*entries, store.headlines.revision, vectors.FORMAT_VERSION],
        lambda folder: write_cooccurrence_vectors(folder, names, store),
    )


def open_linker(
    build: Build,
    store: Store,
    vectors: EntityVectors,
    counterpart: Callable[[str], Counterpart | None],
    notices: Callable[[], list[str]],
) -> "CommentLinker":
    """With the model trained in this home if there is one, else with the shipped weights."""
    import torch

    from xref.knowledge.base import KnowledgeBase
    from xref.knowledge.vectors import JoinedVectors
    from xref.linker import CommentLinker
    from xref.model.stored import SHIPPED, CommentModel

    # The networks are so small that further threads would only wait for each other.
    torch.set_num_threads(1)
    return CommentLinker(
        KnowledgeBase(build.folder(NAMES), store),
        JoinedVectors(build.folder(VECTORS), vectors),
        CommentModel.load(build.folder(MODEL) if build.has(MODEL) else SHIPPED),
        counterpart,
        notices,
    )
