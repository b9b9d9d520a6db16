"""Keeping a slow or failing service from holding up the linker."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from itertools import count
from typing import TypeVar

from clal.online.errors import OnlineError, RefusedError
from indexer.messages import Message

T = TypeVar("T")

DEADLINE_SECONDS = 5.0
PAUSE_SECONDS = 60.0
_LONGEST_PAUSE_SECONDS = 3600.0
# A patient caller's waits between tries, after a fault and after a rate limit that names no time.
RETRY_SECONDS = (0.5, 1.0, 2.0)
LIMIT_SECONDS = (5.0, 10.0, 20.0, 40.0)
_FAILURES_OF_AN_OUTAGE = 3


class Guard:
    """Gives each call a deadline. Once the service seems down, calls fail at once for a while.

    A `patient` one tries again first, and does not take one title's failure for an outage.
    """

    def __init__(self, service: str, fallback: str, *, patient: bool = False) -> None:
        self._service = service
        self._fallback = fallback
        self._patient = patient
        self._failures = 0
        self._pause = (0.0, "")

    def call(self, request: Callable[[], T]) -> T:
        until, cause = self._pause
        if time.monotonic() < until:
            raise OnlineError("fell_back", cause=cause, fallback=self._fallback)
        for tries in count():
            try:
                answer = _within_deadline(request)
            except RefusedError as refusal:
                waits = LIMIT_SECONDS if refusal.is_limit else RETRY_SECONDS
                if not self._patient or tries >= len(waits):
                    raise self._give_up(refusal) from refusal
                time.sleep(min(refusal.seconds or waits[tries], _LONGEST_PAUSE_SECONDS))
            else:
                break
        self._failures = 0
        return answer

    def _give_up(self, refusal: RefusedError) -> OnlineError:
        cause = Message("service_failed", service=self._service, reason=refusal.reason)
        self._failures += 1
        if not self._patient or refusal.is_limit or self._failures >= _FAILURES_OF_AN_OUTAGE:
            seconds = refusal.seconds or PAUSE_SECONDS
            self._pause = (time.monotonic() + min(seconds, _LONGEST_PAUSE_SECONDS), cause)
        return OnlineError("fell_back", cause=cause, fallback=self._fallback)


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
        raise RefusedError(Message("service_slow", seconds=DEADLINE_SECONDS))
    try:
        return outcome.result()
    except RefusedError:
        raise
    except OSError as error:
        raise RefusedError(Message("service_unreachable")) from error
    except Exception as error:  # deep-translator's exceptions share no base
        raise RefusedError(Message("service_bad_reply")) from error
