"""One build at a time. The system drops the lock when its holder dies."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def exclusive(file: Path) -> Iterator[None]:
    lock = FileLock(file, thread_local=False, mode=0o666)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print("Waiting for another build to end.", file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        # filelock tries again if the file that it has locked turns out to be deleted.
        with suppress(OSError):
            file.unlink()
        lock.release()
