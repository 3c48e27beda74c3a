"""What the preview shows now. The builder writes it, and request threads read it."""

import threading
from typing import Any

from lessonpress.base.diagnostic_text import describe
from lessonpress.base.diagnostics import Diagnostic
from lessonpress.base.encoding import digest_of
from lessonpress.model import addresses
from lessonpress.publish.report import Report

MAX_SHOWN = 50


class PreviewState:
    def __init__(self) -> None:
        self.base = "/"
        """The path of site_url."""
        self.markdown_of: dict[str, str] = {}
        """The Markdown endpoint of each lesson's page."""
        self.site_version = ""
        self._faults: list[dict[str, str]] = []
        self._changed = threading.Condition()

    def show(self, diagnostics: list[Diagnostic], built: Report | None = None) -> None:
        """Without `built`, the last good pages stay."""
        shown = sorted((d for d in diagnostics if d.severity != "note"), key=lambda d: d.severity)
        with self._changed:
            self._faults = [
                {"severity": d.severity, "text": describe(d)} for d in shown[:MAX_SHOWN]
            ]
            if built:
                self.site_version = built.site_digest
                self.markdown_of = {
                    addresses.file_of(summary.entry.page): addresses.markdown_file(summary.entry.id)
                    for summary in built.summaries
                }
            self._changed.notify_all()

    def after(self, seen: str, seconds: float) -> dict[str, Any]:
        """The state, once it differs from the one that a page has seen, or time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self._digest() != seen, seconds)
            return {"state": self._digest(), "site": self.site_version, "faults": self._faults}

    def _digest(self) -> str:
        return digest_of(self.site_version, self._faults)
