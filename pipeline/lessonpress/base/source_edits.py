"""Changing an author's file in a few places, and in no other."""

import re
from collections.abc import Iterable
from pathlib import Path

from lessonpress.base.atomic_write import replace_file
from lessonpress.base.diagnostics import Fix

BOM = "\ufeff"
LINE_END = re.compile(r"\r\n?|\n")


def with_fixes(data: bytes, fixes: Iterable[Fix]) -> bytes:
    """Every other byte stays, line ends and byte order mark included."""
    text = data.decode()
    starts = [int(text.startswith(BOM)), *(end.end() for end in LINE_END.finditer(text))]
    parts, position = [], 0
    for fix in sorted(fixes, key=lambda fix: (fix.place.line, fix.place.column)):
        place = fix.place
        start = starts[place.line - 1] + place.column - 1
        end = starts[(place.end_line or place.line) - 1] + (place.end_column or place.column) - 1
        if start >= position:
            line_ends = iter(LINE_END.findall(text, start, end))
            first, *rest = fix.text.split("\n")
            parts += [text[position:start], first, *(next(line_ends, "\n") + line for line in rest)]
            position = end
    return "".join([*parts, text[position:]]).encode()


def rewrite_file(file: Path, data: bytes) -> None:
    """Through a link, and with the file's own permissions."""
    file = file.resolve()
    mode = file.stat().st_mode
    replace_file(file, data)
    file.chmod(mode)
