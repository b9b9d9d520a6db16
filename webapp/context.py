"""What the app is given, and how a request reaches it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from flask import current_app, g

from baikelink.home.linkers import Linkers
from baikelink.home.settings import Settings
from baikelink.jobs.kept import KeptComments
from indexer.limits import Limits


@dataclass(frozen=True)
class Reviewing:
    """Turns corrections, the review queue and imports on, for whoever holds the token."""

    settings: Settings
    token: str

    @property
    def folder(self) -> Path:
        return self.settings.reviews


@dataclass(frozen=True)
class Exposure:
    """The host names that a loopback server also answers to, and the sites that may reconcile."""

    loopback: bool = False
    hosts: frozenset[str] = frozenset()
    origins: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Site:
    get_linkers: Callable[[], Linkers]
    limits: Limits
    reviewing: Reviewing | None
    exposure: Exposure
    kept: KeptComments


def site() -> Site:
    return current_app.extensions["baikelink"]


def linkers() -> Linkers:
    """The same linkers for the whole request, even if a new build goes live meanwhile."""
    if "linkers" not in g:
        g.linkers = site().get_linkers()
    return g.linkers
