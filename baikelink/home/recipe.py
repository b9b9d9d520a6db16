"""Which parts a build has, what each is made from, and who writes it."""

from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from baikelink.home.builds import Build, NewBuild
from baikelink.home.corpus import Corpus
from baikelink.home.drift import footing, is_slight
from clal.encoder.model import shipped_encoder
from clal.indexes.entries import write_entry_index
from clal.indexes.seeds import gather_seeds, write_confident_matches
from clal.indexes.titles import write_title_index
from clal.language.dictionary import write_dictionary
from indexer.embeddings.graph import LinkGraph, write_graph
from indexer.embeddings.settings import EmbeddingSettings
from indexer.problems import HomeError, SearchUnavailableError
from indexer.search.interface import SearchEngine
from indexer.store import Store

TEXT, DICTIONARY, ENTRIES, TITLES = "text", "dictionary", "entries", "titles"
ENGLISH_GRAPH, BAIKE_GRAPH, MATCHES, VECTORS = "english-graph", "baike-graph", "matches", "vectors"
COMMENT_NAMES, COMMENT_VECTORS = "comment-names", "comment-vectors"
_LEARNED = (MATCHES, BAIKE_GRAPH, ENGLISH_GRAPH, VECTORS, COMMENT_VECTORS)
# Raise this when any part is written differently, so that builds are made anew.
_PARTS_VERSION = 7


def software() -> str:
    """What a build depends on besides the store."""
    return f"{_PARTS_VERSION}-{shipped_encoder().digest}"


def build_corpus(
    corpus: Corpus, engine: SearchEngine, changes: dict[str, Any], full: bool
) -> list[str]:
    """Returns the parts that had to be written. Embedding settings last until others are given.

    After a slight change the indexes are added to, and what was learned is kept.
    """
    store, live = corpus.store, Build.salvage(corpus.builds)
    embeddings = replace(embedding_settings(live), **changes)
    identity = store.database.note("identity")
    build, now = NewBuild(corpus.builds, f"{identity}:{software()}"), footing(store, embeddings)
    then = live.inputs["footing"] if live and all(map(build.previous, _LEARNED)) else now
    is_added_to = not full and is_slight(store, then, now)
    stands_on = then if is_added_to else now
    inputs = {
        "store": identity,
        "software": software(),
        "engine": engine.identity,
        "embeddings": asdict(embeddings),
        "revisions": corpus.revisions(),
        "footing": stands_on,
    }

    def index(name: str, write: Callable[[Path, Path | None], None], *more: Any) -> Path:
        made_from = [store.baike.revision, stands_on["baike"], *more]
        previous = build.previous(name) if is_added_to else None
        usable = partial(_answers, engine) if name == TEXT else lambda _folder: True
        return build.part(name, made_from, lambda folder: write(folder, previous), usable)

    with build.switching(inputs, partial(_discard, engine)):
        text = index(
            TEXT, lambda folder, old: engine.write(folder, store.baike, old), engine.identity
        )
        index(ENTRIES, lambda folder, old: write_entry_index(folder, store.baike, old))
        index(COMMENT_NAMES, partial(_write_comment_names, store))
        build.part(DICTIONARY, [], write_dictionary)
        write_titles = partial(write_title_index, articles=store.wikipedia)
        build.part(TITLES, [store.wikipedia.revision], write_titles)
        if is_added_to:
            build.keep(_LEARNED)
        else:
            _learn(build, store, embeddings)
        engine.publish(text)
    return build.written


def embedding_settings(build: Build | None) -> EmbeddingSettings:
    return EmbeddingSettings(**build.inputs["embeddings"]) if build else EmbeddingSettings()


def write_entity_vectors(
    folder: Path,
    parts: dict[str, Path],
    store: Store,
    settings: EmbeddingSettings,
    unknown: Container[str] = (),
    unlinked: Container[str] = (),
) -> None:
    """The known links of `unknown` titles and the language links of `unlinked` are no seeds."""
    from indexer.embeddings.training import write_vectors

    seeds = gather_seeds(store, parts[MATCHES], unknown, unlinked)
    english, baike = LinkGraph(parts[ENGLISH_GRAPH]), LinkGraph(parts[BAIKE_GRAPH])
    write_vectors(folder, english, baike, seeds, settings)


def _write_comment_names(store: Store, folder: Path, previous: Path | None) -> None:
    from xref.knowledge.name_index import write_name_index

    write_name_index(folder, store, previous)


def _learn(build: NewBuild, store: Store, settings: EmbeddingSettings) -> None:
    from xref.knowledge.cooccurrence import write_cooccurrence_vectors

    baike, wikipedia = store.baike, store.wikipedia
    build.part(
        MATCHES,
        [baike.revision, wikipedia.revision],
        partial(write_confident_matches, store=store, entry_index=build.parts[ENTRIES]),
    )
    build.part(BAIKE_GRAPH, [baike.revision], partial(write_graph, collection=baike))
    build.part(ENGLISH_GRAPH, [wikipedia.revision], partial(write_graph, collection=wikipedia))
    tables = (baike, wikipedia, store.links, store.langlinks)
    build.part(
        VECTORS,
        [*(table.revision for table in tables), settings],
        partial(write_entity_vectors, parts=build.parts, store=store, settings=settings),
    )
    build.part(
        COMMENT_VECTORS,
        [baike.revision, store.headlines.revision],
        partial(write_cooccurrence_vectors, names=build.parts[COMMENT_NAMES], store=store),
    )


def _answers(engine: SearchEngine, folder: Path) -> bool:
    """An index on a server can be lost, or lose its shards, while its folder is whole."""
    with suppress(HomeError, SearchUnavailableError):
        engine.open(folder).check()
        return True
    return False


def _discard(engine: SearchEngine, folder: Path) -> None:
    if folder.name.startswith(f"{TEXT}."):
        engine.discard(folder)
