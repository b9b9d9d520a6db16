"""Progress as data: a step's code and how far it has come. Nobody hears unless a front listens."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Step(NamedTuple):
    code: str
    total: float | None
    values: Mapping[str, object]


# Lasts as long as the step, and gives the function that advances it.
Listener = Callable[[Step], AbstractContextManager[Callable[[float], None]]]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def task(
    code: str, total: float | None = None, **values: object
) -> AbstractContextManager[Callable[[float], None]]:
    listener = _listener.get()
    return listener(Step(code, total, values)) if listener else nullcontext(lambda _amount: None)


def track(items: Iterable[T], code: str, total: float | None = None) -> Iterator[T]:
    """Yields the items, as a step that counts them."""
    with task(code, total) as advance:
        for item in items:
            yield item
            advance(1)
