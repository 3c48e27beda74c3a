"""manifest.json: the length and SHA-256 of every other file."""

import re
from typing import Any

import msgspec

from lessonpress.base.encoding import json_bytes

GENERATOR = "lessonpress"
SCHEMA_VERSION = 1

# An empty, `.` or `..` segment, a drive, or a character that some system reads as a separator.
_LEAVES_THE_SITE = re.compile(r"/\.{0,2}/|^/[A-Za-z]:|[\\\x00]")


class _Listing(msgspec.Struct):
    generator: str
    files: dict[str, msgspec.Raw]


def is_site_path(path: str) -> bool:
    return not _LEAVES_THE_SITE.search(f"/{path}/")


def manifest_bytes(files: dict[str, tuple[int, str]]) -> bytes:
    """`files` gives each site path's length and SHA-256."""
    listed: dict[str, Any] = {
        path: {"length": length, "sha256": digest}
        for path, (length, digest) in sorted(files.items())
    }
    return json_bytes({"schemaVersion": SCHEMA_VERSION, "generator": GENERATOR, "files": listed})


def listed_files(data: bytes) -> set[str] | None:
    """The site paths in one of our manifests, without any that would lead outside the site."""
    try:
        listing = msgspec.json.decode(data, type=_Listing)
    except (ValueError, RecursionError):
        return None
    return set(filter(is_site_path, listing.files)) if listing.generator == GENERATOR else None
