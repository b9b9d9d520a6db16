"""Training and evaluating the article linker, where no answer may vouch for itself."""

import tempfile
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zlib import crc32

from baikelink.home import recipe
from baikelink.home.folder import Home
from baikelink.home.models import ARTICLE_MODEL
from clal.forward import EnglishToChinese
from clal.linker import ArticleLinker
from clal.ranking.ranker import Ranker, shipped_ranker
from clal.training.examples import Example, collect_examples
from clal.training.metrics import link_metrics
from indexer.embeddings.metrics import alignment_metrics
from indexer.embeddings.vectors import EntityVectors
from indexer.problems import InputError
from indexer.progress import track
from indexer.store.lists import KnownLink

_HELD_OUT_ONE_IN = 5


def train_articles(
    home: Home, pairs: Sequence[KnownLink], dev: Sequence[KnownLink] | None
) -> dict[str, Any]:
    """Fits on the pairs and the home's corrections. Without `dev`, a fifth is held out."""
    from clal.training.fit import LEAST_TO_CALIBRATE, fit_ranker

    with home.writing():
        known = {link.title: link for link in [*pairs, *home.store.links]}
        if dev is None:
            dev = [p for p in known.values() if crc32(p.title.encode()) % _HELD_OUT_ONE_IN == 0]
            dev = dev if len(dev) >= LEAST_TO_CALIBRATE else []
        held_out_titles = {link.title for link in dev}
        fitted = [link for title, link in known.items() if title not in held_out_titles]
        with training_examples(home, fitted, dev) as (linker, examples, held_out, linked):
            ranker = fit_ranker(linker.scorer, examples, held_out, linked)
        home.install_model(ARTICLE_MODEL, ranker.save)
    return {
        "titles": len(fitted),
        "held_out": len(dev),
        "calibrated": len(dev) >= LEAST_TO_CALIBRATE,
        "match_threshold": ranker.match_threshold(home.settings.precision),
    }


@contextmanager
def training_examples(
    home: Home, pairs: Sequence[KnownLink], dev: Sequence[KnownLink]
) -> Iterator[tuple[EnglishToChinese, list[Example], list[Example], list[Example]]]:
    """The pairs and `dev` as new titles, then the pairs with their language links shown."""
    titles = {link.title for link in [*pairs, *dev]}
    with blind_linker(home, titles, titles, shipped_ranker()) as linker:
        examples = collect_examples(linker, pairs, links=False)
        if not any(example.right.any() and not example.right.all() for example in examples):
            raise InputError("nothing_to_learn")
        held_out = collect_examples(linker, dev, links=False)
        with blind_linker(home, titles) as shown:
            linked = collect_examples(shown, pairs, links=True)
        yield linker, examples, held_out, linked


def evaluate_articles(
    home: Home, gold: Sequence[KnownLink], ranker: Ranker | None = None
) -> dict[str, float]:
    with blind_linker(home, {link.title for link in gold}, ranker=ranker) as linker:
        return link_metrics(
            (baike_ids, linker.link(title, corrections=False))
            for title, baike_ids in track(gold, "linking", len(gold))
        )


def evaluate_embeddings(home: Home, gold: Sequence[KnownLink]) -> dict[str, float]:
    with blind_linker(home, {link.title for link in gold}) as linker:
        stored = (linker.resolver.stored(link.title) for link in gold)
        rows = [
            (
                found[0] if found else 0,
                [home.store.baike.row_of(id_) or 0 for id_ in link.baike_ids],
            )
            for found, link in zip(stored, gold, strict=True)
        ]
        return alignment_metrics(linker.scorer.graphs.vectors, rows)


@contextmanager
def blind_linker(
    home: Home, unknown: set[str], unlinked: Container[str] = (), ranker: Ranker | None = None
) -> Iterator[EnglishToChinese]:
    """A linker whose vectors were not seeded by these titles' known links or language links."""
    linkers = home.linkers()
    build, store, indexes = linkers.build, linkers.store, linkers.indexes
    seeded = any(store.links.like(title) for title in unknown) or any(
        store.langlinks.from_english(title) for title in unknown if title in unlinked
    )
    with tempfile.TemporaryDirectory(prefix="baikelink-", ignore_cleanup_errors=True) as scratch:
        if seeded:
            folder, settings = Path(scratch), recipe.embedding_settings(build)
            recipe.write_entity_vectors(folder, build.parts, store, settings, unknown, unlinked)
            indexes = indexes._replace(
                graphs=indexes.graphs._replace(vectors=EntityVectors(folder))
            )
        yield ArticleLinker(
            store, indexes, ranker or linkers.ranker, home.settings.precision
        ).forward
