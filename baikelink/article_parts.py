"""The article linker's share of a build: writing its parts, and putting them together."""

from collections.abc import Container
from functools import partial
from pathlib import Path

from baikelink.home.builds import Build, NewBuild
from baikelink.home.models import ARTICLE_MODEL
from clal.candidates.gather import Gatherer
from clal.encoder.model import shipped_encoder
from clal.features.graph import Graphs
from clal.features.rivals import Rivals
from clal.forward import EnglishToChinese
from clal.indexes.entries import EntryIndex, write_entry_index
from clal.indexes.seeds import gather_seeds, write_confident_matches
from clal.indexes.titles import TitleIndex, write_title_index
from clal.language.dictionary import Dictionary, write_dictionary
from clal.linker import ArticleLinker
from clal.online.services import OnlineServices
from clal.query.resolve import Resolver
from clal.query.translate import Translator
from clal.ranking.decide import Thresholds
from clal.ranking.ranker import Ranker, shipped_ranker
from clal.ranking.scoring import Scorer
from clal.reverse import ChineseToEnglish
from indexer.embeddings.graph import LinkGraph, write_graph
from indexer.embeddings.settings import EmbeddingSettings
from indexer.embeddings.vectors import EntityVectors
from indexer.problems import HomeError
from indexer.search.interface import SearchEngine
from indexer.store import Store

TEXT, DICTIONARY, ENTRIES, TITLES = "text", "dictionary", "entries", "titles"
ENGLISH_GRAPH, BAIKE_GRAPH, MATCHES, VECTORS = "english-graph", "baike-graph", "matches", "vectors"
# Raise this when a part of either linker is written differently, so that builds are made anew.
_PARTS_VERSION = 1


def software() -> str:
    """What a build depends on besides the store."""
    return f"{_PARTS_VERSION}-{shipped_encoder().digest}"


def add_parts(build: NewBuild, store: Store, embeddings: EmbeddingSettings) -> None:
    baike, wikipedia = store.baike, store.wikipedia
    build.part(DICTIONARY, [], write_dictionary)
    entries = build.part(
        ENTRIES,
        [baike.revision],
        partial(write_entry_index, entries=baike, previous=build.previous(ENTRIES)),
    )
    build.part(TITLES, [wikipedia.revision], partial(write_title_index, articles=wikipedia))
    build.part(BAIKE_GRAPH, [baike.revision], partial(write_graph, collection=baike))
    build.part(ENGLISH_GRAPH, [wikipedia.revision], partial(write_graph, collection=wikipedia))
    articles = [baike.revision, wikipedia.revision]
    build.part(
        MATCHES, articles, partial(write_confident_matches, store=store, entry_index=entries)
    )
    build.part(
        VECTORS,
        [*articles, store.links.revision, store.langlinks.revision, embeddings],
        partial(write_entity_vectors, parts=build.parts, store=store, settings=embeddings),
    )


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


def open_linker(
    build: Build,
    store: Store,
    engine: SearchEngine,
    precision: float,
    online: OnlineServices | None = None,
    ranker: Ranker | None = None,
) -> ArticleLinker:
    if build.inputs["software"] != software():
        raise HomeError("Another version of baikelink made this build. Run `baikelink build`.")
    trained = build.has(ARTICLE_MODEL)
    ranker = ranker or (Ranker.load(build.folder(ARTICLE_MODEL)) if trained else shipped_ranker())
    text = engine.open(build.folder(TEXT))
    dictionary = Dictionary(build.folder(DICTIONARY))
    titles = TitleIndex(build.folder(TITLES))
    graphs = Graphs(
        LinkGraph(build.folder(ENGLISH_GRAPH)),
        LinkGraph(build.folder(BAIKE_GRAPH)),
        EntityVectors(build.folder(VECTORS)),
    )
    gatherer = Gatherer(store.baike, EntryIndex(build.folder(ENTRIES)), text)
    scorer = Scorer(dictionary, gatherer, graphs, Rivals(store, titles), ranker)
    thresholds = Thresholds(ranker.match_threshold(precision), ranker.review_threshold)
    forward, offline = (
        EnglishToChinese(
            store,
            Resolver(store.wikipedia, titles, services),
            Translator(store, dictionary, services),
            scorer,
            thresholds,
        )
        for services in (online, None)
    )
    reverse = ChineseToEnglish(forward, titles)
    return ArticleLinker(forward, reverse, ChineseToEnglish(offline, titles), text)
