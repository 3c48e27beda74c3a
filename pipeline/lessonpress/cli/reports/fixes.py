"""What `check --fix` rewrote."""

from typing import Any

from lessonpress.base.diagnostic_text import printable
from lessonpress.cli.reports.text import counted
from lessonpress.publish.fixing import Mended


def fixes_json(mended: list[Mended]) -> list[dict[str, Any]]:
    return [
        {"path": at.path, "line": at.line, "column": at.column, "old": m.old, "new": m.fix.text}
        for m in mended
        for at in [m.fix.place]
    ]


def fixes_text(mended: list[Mended], unsettled: list[str]) -> str:
    lines = ["{path}:{line}:{column}: {old} → {new}".format_map(m) for m in fixes_json(mended)]
    lines += [f"{path}: left as it was, since its results keep changing." for path in unsettled]
    lines.append(f"Rewrote {counted(len(mended), 'result')}.")
    return "\n".join(printable(" ".join(line.split())) for line in lines)
