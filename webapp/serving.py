"""Runs the site: gunicorn, or waitress on Windows, where gunicorn does not run."""

import secrets
import signal
import socket
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager
from functools import partial
from multiprocessing import get_context

from flask import Flask
from threadpoolctl import threadpool_limits

from baikelink.home.folder import Home
from baikelink.home.settings import Settings, variable
from indexer.limits import LIMITS
from indexer.parallel import exit_with_parent
from indexer.problems import InputError
from webapp.access import host_of, is_loopback
from webapp.app import create_app
from webapp.context import Exposure, Reviewing

_THREADS = 8


def application(settings: Settings, loopback: bool = False, token: str = "") -> Flask:
    """The app. It writes only for those who hold BAIKELINK_TOKEN or, failing that, `token`."""
    # Requests already keep every core busy, so one request should not spread over them.
    threadpool_limits(1)
    token = variable("TOKEN") or token
    exposure = Exposure(
        loopback,
        frozenset(name if name == "*" else host_of(name) for name in _listed("HOSTS")),
        frozenset(origin.rstrip("/") for origin in _listed("ORIGINS")),
    )
    reviewing = Reviewing(settings, token) if token else None
    return create_app(Home(settings).linkers, LIMITS, reviewing, exposure)


def own_token(settings: Settings, listener: socket.socket) -> str:
    """The token of a loopback server whose operator set none. It is kept, so browsers stay in."""
    if variable("TOKEN") or not is_loopback(listener.getsockname()[0]):
        return ""
    path = settings.home / "token"
    try:
        path.touch(0o600)
        if not path.stat().st_size:
            path.write_text(secrets.token_urlsafe(24))
        return path.read_text().strip()
    except OSError:
        return ""  # A home that cannot be written to has nothing to review.


def _listed(name: str) -> list[str]:
    return variable(name).lower().replace(",", " ").split()


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        reason = (error.strerror or str(error)).partition(" (")[0]
        raise InputError("cannot_listen", host=host, port=port, reason=reason) from error


def prepare(settings: Settings, showing: Callable[[], AbstractContextManager[None]]) -> None:
    """Builds the starter on an empty home, inside `showing`. Raises unless the home can answer."""
    # In a process of its own, because numeric libraries' threads do not survive gunicorn's fork.
    with ProcessPoolExecutor(1, get_context("spawn"), exit_with_parent) as pool:
        pool.submit(_check, settings, showing).result()


def serve(settings: Settings, listener: socket.socket, workers: int, token: str) -> None:
    """Answers requests until interrupted."""
    loopback = is_loopback(listener.getsockname()[0])
    load = partial(application, settings, loopback, token)
    if sys.platform == "win32":
        run_waitress(load(), listener, workers)
    else:
        _run_gunicorn(load, listener, workers, loopback)


def run_waitress(app: Flask, listener: socket.socket, workers: int) -> None:
    import waitress

    threads = workers * _THREADS
    waitress.serve(app, sockets=[listener], threads=threads, clear_untrusted_proxy_headers=False)


def _check(settings: Settings, showing: Callable[[], AbstractContextManager[None]]) -> None:
    with showing():
        Home(settings).linkers().check()


def _run_gunicorn(
    load: Callable[[], Flask], listener: socket.socket, workers: int, loopback: bool
) -> None:
    from gunicorn.app.base import BaseApplication
    from gunicorn.arbiter import Arbiter

    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "threads": _THREADS,
        "loglevel": "warning",
        # gunicorn's default is too short for a long Chinese title, and 0 lifts the limit.
        "limit_request_line": 0 if loopback else 8190,
        "control_socket_disable": True,
    }

    class Server(BaseApplication):
        def load_config(self) -> None:
            for name in options.keys() & self.cfg.settings.keys():
                self.cfg.set(name, options[name])

        def load(self) -> Flask:
            return load()

    arbiter = Arbiter(Server())
    # gunicorn takes a hang-up as an order to reload, but it means that the terminal has closed.
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    arbiter.handle_hup = (lambda: None) if under_nohup else arbiter.handle_int
    arbiter.run()
