"""A progress bar on the terminal, for work that proves long."""

from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

T = TypeVar("T")
SECONDS_BEFORE_BAR = 0.4
ITEMS_PER_REFRESH = 10

shows_progress = ContextVar("shows_progress", default=False)
"""The command turns this on. The Python interface prints nothing."""


def with_progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    started, numbered = monotonic(), enumerate(items, 1)
    for done, item in numbered:
        yield item
        if shows_progress.get() and done < total and monotonic() - started > SECONDS_BEFORE_BAR:
            break
    else:
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(label, total=total, completed=done)
        for done, item in numbered:
            bar.update(task, completed=done, refresh=done % ITEMS_PER_REFRESH == 0)
            yield item
