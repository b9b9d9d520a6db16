"""What `build` makes, and from what."""

from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path

from baikelink import article_parts, comment_parts
from baikelink.home.builds import Build, NewBuild
from baikelink.home.corpus import Corpus
from indexer.embeddings.settings import EmbeddingSettings
from indexer.problems import HomeError, SearchUnavailableError
from indexer.search import manifest
from indexer.search.interface import SearchEngine

# Raise this to have the next build write the text index again, while the live one still opens.
_TEXT_VERSION = 2


def build_corpus(
    corpus: Corpus, engine: SearchEngine, embeddings: EmbeddingSettings | None
) -> list[str]:
    """Returns the parts that had to be written. Embedding settings last until others are given."""
    store = corpus.store
    embeddings = embeddings or embedding_settings(Build.salvage(corpus.builds))
    identity = store.database.note("identity")
    inputs = {
        "store": identity,
        "software": article_parts.software(),
        "engine": engine.identity,
        "embeddings": asdict(embeddings),
        "revisions": corpus.revisions(),
    }
    build = NewBuild(corpus.builds, recipe=f"{identity}:{inputs['software']}")
    with build.switching(inputs, partial(_discard, engine)):
        text = build.part(
            article_parts.TEXT,
            [store.baike.revision, engine.identity, manifest.FORMAT_VERSION, _TEXT_VERSION],
            lambda folder: engine.write(folder, store.baike, build.previous(article_parts.TEXT)),
            partial(_answers, engine),
        )
        article_parts.add_parts(build, store, embeddings)
        comment_parts.add_parts(build, store)
        engine.publish(text)
    return build.written


def embedding_settings(build: Build | None) -> EmbeddingSettings:
    return EmbeddingSettings(**build.inputs["embeddings"]) if build else EmbeddingSettings()


def _answers(engine: SearchEngine, folder: Path) -> bool:
    """An index on a server can be lost, or lose its shards, while its folder is whole."""
    with suppress(HomeError, SearchUnavailableError):
        engine.open(folder).check()
        return True
    return False


def _discard(engine: SearchEngine, folder: Path) -> None:
    if folder.name.startswith(f"{article_parts.TEXT}."):
        engine.discard(folder)
