"""One build at a time. The system drops the lock when its holder dies."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def exclusive(file: Path) -> Iterator[None]:
    lock = FileLock(file, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print("Waiting for another build of this project to end.", file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
