"""Changing an author's file in a few places, and in no other."""

import re
from collections.abc import Iterable
from pathlib import Path

from lessonpress.base.atomic_write import replace_file
from lessonpress.base.diagnostics import Fix

BOM = "\ufeff"
LINE_END = re.compile(r"\r\n?|\n")


def with_fixes(data: bytes, fixes: Iterable[Fix]) -> bytes:
    return apply_fixes(data, fixes)[0]


def apply_fixes(data: bytes, fixes: Iterable[Fix]) -> tuple[bytes, list[tuple[Fix, str]]]:
    """The new bytes, and each fix that was applied with the text that it replaced.

    Every other byte stays, line ends and byte order mark included.
    """
    text = data.decode()
    starts = [int(text.startswith(BOM)), *(end.end() for end in LINE_END.finditer(text))]
    parts, applied, position = [], [], 0
    for fix in sorted(fixes, key=lambda fix: (fix.place.line, fix.place.column)):
        place = fix.place
        start = starts[place.line - 1] + place.column - 1
        end = starts[(place.end_line or place.line) - 1] + (place.end_column or place.column) - 1
        old, lines = text[start:end], fix.text.split("\n")
        if start >= position and len(ends := LINE_END.findall(old)) == len(lines) - 1:
            parts += [text[position:start], *map(str.__add__, lines, [*ends, ""])]
            applied.append((fix, old))
            position = end
    return "".join([*parts, text[position:]]).encode(), applied


def rewrite_file(file: Path, data: bytes) -> None:
    """Through a link, and with the file's own permissions."""
    file = file.resolve()
    mode = file.stat().st_mode
    replace_file(file, data)
    file.chmod(mode)
