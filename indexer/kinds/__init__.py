"""What kind of thing an entry is about, inferred from its text where the record does not say."""

from collections.abc import Set
from enum import StrEnum, auto
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load

from indexer.article import Article
from indexer.kinds.clues import clues


class Kind(StrEnum):
    """`WORK` is a work of no known sort."""

    PERSON = auto()
    CHARACTER = auto()
    FILM = auto()
    SERIES = auto()
    MUSIC = auto()
    BOOK = auto()
    WORK = auto()
    GAME = auto()
    PRODUCT = auto()
    ORGANISATION = auto()
    EVENT = auto()
    PLACE = auto()
    SPECIES = auto()
    WORD = auto()
    CONCEPT = auto()
    UNKNOWN = ""


KNOWN = [kind for kind in Kind if kind]
WORKS = frozenset({Kind.FILM, Kind.SERIES, Kind.MUSIC, Kind.BOOK, Kind.WORK, Kind.GAME})

# What records call a kind, besides its own name.
_TYPES = {
    Kind.PERSON: "people human",
    Kind.FILM: "movie",
    Kind.SERIES: "show",
    Kind.MUSIC: "song album",
    Kind.PRODUCT: "software",
    Kind.ORGANISATION: "organization company brand team group",
    Kind.EVENT: "award",
    Kind.PLACE: "location",
}
_KIND_OF_TYPE = {name: kind for kind in Kind for name in f"{kind} {_TYPES.get(kind, '')}".split()}
# The types that a user can ask for, each with the kinds of entry that it holds.
TYPES: dict[str, Set[Kind]] = {
    "person": {Kind.PERSON, Kind.CHARACTER},
    "place": {Kind.PLACE},
    "organisation": {Kind.ORGANISATION},
    "work": WORKS,
    "product": {Kind.PRODUCT, Kind.GAME},
    "event": {Kind.EVENT},
    "species": {Kind.SPECIES},
    "concept": {Kind.CONCEPT, Kind.WORD},
}
_LEAST_CHANCE = 0.45
WEIGHTS = Path(__file__).with_name("weights.safetensors")


def infer_kind(entry: Article) -> Kind:
    """The record's own `type`, or else what a linear model is fairly sure of."""
    if (stated := _KIND_OF_TYPE.get(entry.type.lower())) is not None:
        return stated
    chances = kind_chances(entry)
    return KNOWN[chances.argmax()] if chances.max() >= _LEAST_CHANCE else Kind.UNKNOWN


def kind_chances(entry: Article) -> np.ndarray:
    """By the entry's text alone, for each of the `KNOWN` kinds."""
    model, found = _model(), clues(entry)
    keys = np.fromiter(found, np.uint32, len(found))
    rows = model["keys"][:-1].searchsorted(keys)
    values = np.fromiter(found.values(), float, len(found)) * (model["keys"][rows] == keys)
    odds = np.exp(values @ model["weights"][rows] * model["scale"] + model["bias"])
    return odds / odds.sum()


def kinds_of_type(name: str) -> Set[Kind]:
    """A narrower name, such as `film`, stands for its whole type, as kinds are only inferred."""
    kind = _KIND_OF_TYPE.get(name.lower())
    return next((kinds for kinds in TYPES.values() if kind in kinds), frozenset())


def are_different(first: str, second: str) -> bool:
    """Whether two known kinds cannot be one thing's."""
    is_vague = Kind.WORK in (first, second) and {first, second} <= WORKS
    return bool(first and second) and first != second and not is_vague


@cache
def _model() -> dict[str, np.ndarray]:
    return load(WEIGHTS.read_bytes())
