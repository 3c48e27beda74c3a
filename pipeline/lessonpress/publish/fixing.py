"""Rewrite stale results in the authors' files, until nothing more follows from them."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from lessonpress.base.diagnostics import Fix
from lessonpress.base.source_edits import apply_fixes, rewrite_file
from lessonpress.base.sources import read_bytes
from lessonpress.publish.report import Report

STALE = ("claim-refuted", "check-inexact")
MAX_ROUNDS = 20


class Mended(Struct):
    fix: Fix
    old: str


def fix_results(check: Callable[[], Report], root: Path) -> tuple[Report, list[Mended], list[str]]:
    """The last report, what was rewritten, and the files put back. Paths start at `root`."""
    mended: list[Mended] = []
    originals: dict[str, bytes] = {}
    report = check()
    for _ in range(MAX_ROUNDS):
        by_path = _fixable(report)
        if not by_path:
            return report, mended, []
        for path, fixes in by_path.items():
            data = read_bytes(root / path, path)
            originals.setdefault(path, data)
            changed, applied = apply_fixes(data, fixes)
            rewrite_file(root / path, changed)
            mended += [Mended(*pair) for pair in applied]
        report = check()
    # Formulas that contradict each other never settle, so those files are put back.
    unsettled = _fixable(report).keys() & originals.keys()
    for path in unsettled:
        rewrite_file(root / path, originals[path])
    kept = [each for each in mended if each.fix.place.path not in unsettled]
    return check() if unsettled else report, kept, sorted(unsettled)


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
