"""The files in .cache/. They hold plain data behind a checksum; a damaged one counts as absent."""

import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from lessonpress.base.encoding import digest_of
from lessonpress.base.resources import PACKAGE, SCHEMAS, SITE

T = TypeVar("T")
CHECKSUM_BYTES = 4


def _checksum(payload: bytes | memoryview) -> bytes:
    """Against damage alone: whoever can write the cache can write any checksum."""
    return zlib.crc32(payload).to_bytes(CHECKSUM_BYTES)


def load(file: Path | str, kind: type[T]) -> T | None:
    try:
        with open(file, "rb", buffering=0) as stream:
            data = memoryview(stream.readall())
        payload = data[CHECKSUM_BYTES:]
        if _checksum(payload) != data[:CHECKSUM_BYTES]:
            return None
        return msgspec.msgpack.decode(payload, type=kind)
    except (OSError, msgspec.DecodeError):
        return None


def store(file: Path | str, value: object) -> None:
    """A cache that cannot be written only costs time, so that is no error."""
    payload = msgspec.msgpack.encode(value)
    with suppress(OSError):
        # Never write through a link that a checked-out cache might hold.
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
        try:
            descriptor = os.open(file, flags, 0o666)
        except FileExistsError:
            os.unlink(file)
            descriptor = os.open(file, flags, 0o666)
        # A short write leaves a file that fails its checksum.
        with open(descriptor, "wb", buffering=0) as stream:
            stream.write(_checksum(payload) + payload)


def prepare(folder: Path) -> None:
    with suppress(OSError):
        if not (folder / "bundles").is_dir():
            (folder / "bundles").mkdir(parents=True)
            (folder / ".gitignore").write_text("*\n")


def folder_stamp(top: Path | str) -> list[tuple[str, int, int]]:
    """Changes whenever a file under `top` does."""
    stamps = []
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [name for name in subfolders if name != "__pycache__"]
        for name in names:
            with suppress(OSError):
                status = os.stat(f"{folder}/{name}")
                stamps.append((f"{folder}/{name}", status.st_size, status.st_mtime_ns))
    return sorted(stamps)


@cache
def software_digest() -> str:
    """Of Python, our own files, and the name and version of each installed package."""
    installed = []
    for folder in sys.path:
        with suppress(OSError):
            installed += [name for name in os.listdir(folder) if name.endswith(".dist-info")]
    return digest_of(sys.version, sorted(installed), *map(folder_stamp, (PACKAGE, SITE, SCHEMAS)))
