"""Which files a piece of the project's own Python reads, so that caches can follow them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

_LIBRARIES = Path(os.__file__).parent, Path(__file__).parents[2]
_SYSTEM = "/dev", "/proc", "/sys", "/usr/lib"
_opened: ContextVar[set[str] | None] = ContextVar("opened", default=None)


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and (opened := _opened.get()) is not None:
        path, _, flags = arguments
        if not isinstance(path, int) and not flags & (os.O_WRONLY | os.O_CREAT):
            opened.add(os.path.abspath(os.fsdecode(path)))


@cache
def _listen() -> None:
    """An audit hook cannot be removed, so there is one, and only where it is needed."""
    sys.addaudithook(_on_event)


@contextmanager
def noting_reads(opened: set[str]) -> Iterator[None]:
    _listen()
    token = _opened.set(opened)
    # Bytecode is taken for fresh if its source changes within a second and keeps its length.
    writes_none, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield
    finally:
        sys.dont_write_bytecode = writes_none
        _opened.reset(token)


def own_files(opened: set[str], root: Path) -> list[Path]:
    """Libraries, caches and the system's files aside. Those in the project may not exist yet."""
    root, found = Path(os.path.abspath(root)), set()
    for path in map(Path, opened):
        if path.parent.name == "__pycache__":
            path = path.parent.parent / f"{path.name.partition('.')[0]}.py"
        if "site-packages" in path.parts or any(map(path.is_relative_to, _LIBRARIES)):
            continue
        if path.is_relative_to(root):
            is_own = ".cache" not in path.relative_to(root).parts and not path.is_dir()
        else:
            is_system = any(map(path.is_relative_to, _SYSTEM)) or ".cache" in path.parts
            is_own = not is_system and path.is_file()
        if is_own:
            found.add(path)
    return sorted(found)
