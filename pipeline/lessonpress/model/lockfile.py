"""The format of lessons.lock.

It is JSON Lines: a header, then one line for each lesson, sorted by ID. Git takes changes to
neighbouring lines for a conflict, so a blank line stands between lessons.
"""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from lessonpress.base.diagnostics import ContentError, Diagnostic, Place
from lessonpress.base.limits import MEBIBYTE
from lessonpress.base.sources import decode, read_bytes
from lessonpress.model.summaries import Summary

FORMAT_VERSION = 1
MAX_LOCK_BYTES = 64 * MEBIBYTE
CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
RESTORE = "Restore it from version control, or write it afresh with `lessonpress lock --accept`."


class Pin(Struct, frozen=True, omit_defaults=True):
    id: str
    slug: str
    version: str
    digest: str
    """Of the author's own words, or of the whole of a foreign record."""
    computed: str = ""
    """Of its inline values and of the sources of its figures and output, if it has any."""
    foreign: bool = False
    matches: dict[str, int] = {}
    """How often each quoted check matched."""


class _Header(Struct, rename="camel"):
    lock_version: int


class Lock(Struct):
    pins: dict[str, Pin] = {}
    """By ID."""
    lines: dict[str, int] = {}


def pin_of(summary: Summary) -> Pin:
    entry = summary.entry
    matches = dict(sorted(summary.match_counts.items()))
    digests = summary.source_digest, summary.computed_digest
    return Pin(entry.id, entry.slug, summary.version, *digests, entry.foreign, matches)


def read_lock(file: Path) -> Lock:
    """Raises ContentError for a file that cannot be trusted."""
    text = decode(file.name, read_bytes(file, file.name, MAX_LOCK_BYTES)).text
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]

    def fault(code: str, number: int, message: str, hint: str = RESTORE) -> ContentError:
        return ContentError(Diagnostic(code, Place(file.name, number), message, hint))

    if not lines:
        raise fault("lock-invalid", 1, "The lock file is empty.")
    lock, read_pin = Lock(), msgspec.json.Decoder(Pin).decode
    for index, (number, line) in enumerate(lines):
        if line.startswith(CONFLICT_MARKERS):
            hint = "Delete the marker lines, and keep the newer line of each lesson."
            raise fault("lock-conflict", number, "A merge conflict is not yet resolved.", hint)
        try:
            if index == 0:
                version = msgspec.json.decode(line, type=_Header).lock_version
                if version > FORMAT_VERSION:
                    message = f"The lock has format {version}, newer than this Lessonpress."
                    raise fault("lock-version-newer", number, message, "Upgrade Lessonpress.")
                continue
            pin = read_pin(line)
        except (ValueError, RecursionError) as error:
            raise fault("lock-invalid", number, f"This line cannot be read: {error}.") from error
        if lock.pins.setdefault(pin.id, pin) != pin:
            message = f"The lesson {pin.id} is pinned twice, here and at line {lock.lines[pin.id]}."
            raise fault("lock-conflict", number, message, "Keep the newer line.")
        lock.lines[pin.id] = number
    return lock


def lock_bytes(pins: Iterable[Pin]) -> bytes:
    rows = [_Header(FORMAT_VERSION), *sorted(pins, key=lambda pin: pin.id)]
    lines = (msgspec.json.format(msgspec.json.encode(row), indent=0) for row in rows)
    return b"\n\n".join(lines) + b"\n"
