"""Rewrite stale results in the authors' files, until nothing more follows from them."""

import re
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from lessonpress.base.atomic_write import replace_file
from lessonpress.base.diagnostics import Fix
from lessonpress.base.sources import read_bytes
from lessonpress.publish.report import Report

STALE = ("claim-refuted", "check-inexact")
MAX_ROUNDS = 20
LINE_END = re.compile(r"\r\n?|\n")
BOM = "\ufeff"


class Mended(Struct):
    fix: Fix
    old: str


def fix_results(check: Callable[[], Report], root: Path) -> tuple[Report, list[Mended]]:
    """The last report, and what was rewritten. The reports' paths start at `root`."""
    mended: list[Mended] = []
    originals: dict[str, bytes] = {}
    report = check()
    for _ in range(MAX_ROUNDS):
        by_path = _fixable(report)
        if not by_path:
            return report, mended
        for path, fixes in by_path.items():
            data = read_bytes(root / path, path)
            originals.setdefault(path, data)
            _write(root / path, _applied(data, fixes, mended))
        report = check()
    # Formulas that contradict each other never settle, so those files are put back.
    unsettled = _fixable(report).keys() & originals.keys()
    for path in unsettled:
        _write(root / path, originals[path])
    kept = [each for each in mended if each.fix.place.path not in unsettled]
    return check() if unsettled else report, kept


def _fixable(report: Report) -> dict[str, list[Fix]]:
    """Where two formulas want different numbers in one place, neither is taken."""
    wanted: dict[tuple[str, int, int], set[Fix]] = {}
    for fault in report.diagnostics:
        if fault.code in STALE and (fix := fault.fix):
            wanted.setdefault((fix.place.path, fix.place.line, fix.place.column), set()).add(fix)
    by_path: dict[str, list[Fix]] = {}
    for (path, _, _), (fix, *others) in sorted(wanted.items()):
        if not others and fix.place.pointer is None and not path.lower().endswith(".ipynb"):
            by_path.setdefault(path, []).append(fix)
    return by_path


def _applied(data: bytes, fixes: list[Fix], mended: list[Mended]) -> bytes:
    """`fixes` are in order. Every other byte stays, line ends and byte order mark included."""
    text = data.decode()
    starts = [int(text.startswith(BOM)), *(end.end() for end in LINE_END.finditer(text))]
    parts, position = [], 0
    for fix in fixes:
        place = fix.place
        start = starts[place.line - 1] + place.column - 1
        end = starts[(place.end_line or place.line) - 1] + (place.end_column or place.column) - 1
        old, lines = text[start:end], fix.text.split("\n")
        if start >= position and len(ends := LINE_END.findall(old)) == len(lines) - 1:
            parts += [text[position:start], *map(str.__add__, lines, [*ends, ""])]
            position = end
            mended.append(Mended(fix, old))
    return "".join([*parts, text[position:]]).encode()


def _write(file: Path, data: bytes) -> None:
    """Through a link, and with the file's own permissions."""
    file = file.resolve()
    mode = file.stat().st_mode
    replace_file(file, data)
    file.chmod(mode)
