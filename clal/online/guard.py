"""Keeping a slow or failing service from holding up the linker."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from clal.online.errors import OnlineError, RefusedError

T = TypeVar("T")

DEADLINE_SECONDS = 5.0
PAUSE_SECONDS = 60.0
_LONGEST_PAUSE_SECONDS = 3600.0


class Guard:
    """Gives each call a deadline. After a failure, calls fail at once for a while."""

    def __init__(self, service: str, fallback: str) -> None:
        self._service = service
        self._fallback = fallback
        self._pause = (0.0, "")

    def call(self, request: Callable[[], T]) -> T:
        until, notice = self._pause
        if time.monotonic() < until:
            raise OnlineError(notice)
        try:
            return _within_deadline(request)
        except RefusedError as error:
            raise self._pause_for(str(error), error.seconds or PAUSE_SECONDS) from error
        except OSError as error:
            raise self._pause_for("could not be reached", PAUSE_SECONDS) from error
        except Exception as error:  # deep-translator's exceptions share no base
            raise self._pause_for("sent an unusable reply", PAUSE_SECONDS) from error

    def _pause_for(self, reason: str, seconds: float) -> OnlineError:
        notice = f"{self._service} {reason}, so {self._fallback}."
        self._pause = (time.monotonic() + min(seconds, _LONGEST_PAUSE_SECONDS), notice)
        return OnlineError(notice)


def _within_deadline(request: Callable[[], T]) -> T:
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(request())
        except Exception as error:
            outcome.set_exception(error)

    # Not an executor's thread: Python would wait at exit for a request that never ends.
    threading.Thread(target=run, daemon=True).start()
    if wait([outcome], DEADLINE_SECONDS).not_done:
        raise RefusedError(f"did not answer within {DEADLINE_SECONDS:g} seconds")
    return outcome.result()
