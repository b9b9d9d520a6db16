"""Progress bars on stderr. Library calls stay silent unless a command turns them on."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

_bars: ContextVar[Any] = ContextVar("bars", default=None)


@contextmanager
def shown() -> Iterator[None]:
    """Draws the tasks that start inside the block."""
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    bars = progress.Progress(*columns, console=Console(stderr=True), redirect_stdout=False)
    token = _bars.set(bars)
    try:
        yield
    finally:
        _bars.reset(token)
        if bars.tasks:
            bars.stop()


@contextmanager
def task(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Yields the function that advances one bar."""
    bars = _bars.get()
    if bars is None:
        yield lambda _amount: None
        return
    bars.start()
    bar = bars.add_task(description, total=total)
    yield lambda amount: bars.advance(bar, amount)
    bars.update(bar, total=1, completed=1)


def track(items: Iterable[T], description: str, total: float | None = None) -> Iterator[T]:
    """Yields the items under a bar that counts them."""
    with task(description, total) as advance:
        for item in items:
            yield item
            advance(1)
