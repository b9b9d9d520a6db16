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
        _close(bars)


@contextmanager
def task(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Yields the function that advances one bar."""
    bars = _bars.get()
    if bars is None:
        yield lambda _amount: None
        return
    bars.start()
    bar = bars.add_task(description, total=total)
    try:
        yield lambda amount: bars.advance(bar, amount)
        bars.update(bar, total=1, completed=1)
    finally:
        if bar in bars.task_ids:
            bars.stop_task(bar)
        # A live display would draw over whatever the command prints next.
        if all(other.stop_time for other in bars.tasks):
            _close(bars)


def track(items: Iterable[T], description: str, total: float | None = None) -> Iterator[T]:
    """Yields the items under a bar that counts them."""
    with task(description, total) as advance:
        for item in items:
            yield item
            advance(1)


def _close(bars: Any) -> None:
    if bars.live.is_started:
        bars.stop()
    for bar in bars.task_ids:
        bars.remove_task(bar)
