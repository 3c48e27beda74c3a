"""A file as it arrives, from disk or over the network."""

import hashlib

from msgspec import Struct


class Wanted(Struct, frozen=True):
    path: str
    limit: int
    """Reading stops once the file proves longer than this."""
    keep: bool = True
    """False where only the length and hash matter."""


class Download:
    def __init__(self, limit: int, *, keep: bool = True) -> None:
        self.limit = limit
        self.length = 0
        self.media_type = ""
        self.url = ""
        """After redirects."""
        self._hash = hashlib.sha256()
        self._chunks: list[bytes] | None = [] if keep else None

    def add(self, chunk: bytes) -> None:
        self.length += len(chunk)
        self._hash.update(chunk)
        if self._chunks is not None:
            self._chunks.append(chunk)

    @property
    def is_too_long(self) -> bool:
        return self.length > self.limit

    @property
    def sha256(self) -> str:
        return self._hash.hexdigest()

    @property
    def data(self) -> bytes:
        assert self._chunks is not None
        return b"".join(self._chunks)
