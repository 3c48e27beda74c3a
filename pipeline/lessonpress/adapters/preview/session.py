"""Build, wait for a change, and build again."""

import threading
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from urllib.parse import unquote, urlsplit

from msgspec.structs import replace

from lessonpress.adapters.mkdocs import mkdocs_shell
from lessonpress.adapters.preview.server import HOST, PreviewServer
from lessonpress.adapters.preview.state import PreviewState
from lessonpress.adapters.preview.watcher import Watcher, watched_folders
from lessonpress.base.diagnostics import Diagnostic, Place, UsageError
from lessonpress.model.config_file import load_settings
from lessonpress.model.settings import Settings
from lessonpress.publish.build import Build
from lessonpress.publish.discovery import is_source_name
from lessonpress.publish.report import Report

IDLE_SECONDS = 1.0
"""After this long with no save, the search index and the agents' files catch up."""
EVENT_DELAY_SECONDS = 0.1


class Session:
    def __init__(
        self, settings: Settings, port: int, on_report: Callable[[Report, float], None]
    ) -> None:
        assert settings.cache_dir
        self._settings, self._on_report = settings, on_report
        self._state, self._watcher = PreviewState(), Watcher()
        self._inputs: list[Path] = []
        self._code_ran_until = 0.0
        self._written_by_code: set[str] = set()
        try:
            folder = (settings.cache_dir / "preview").resolve()
            self._server = PreviewServer(port, folder, self._state)
        except OSError as error:
            message = f"Port {port} cannot be used: {error.strerror}."
            hint = "Choose another with --port."
            raise UsageError(Diagnostic("usage", Place(HOST), message, hint)) from error

    @property
    def url(self) -> str:
        path = urlsplit(self._settings.site_url).path or "/"
        return f"http://{HOST}:{self._server.server_port}{path}"

    def run(self, on_ready: Callable[[], None]) -> None:
        """Until interrupted."""
        self._follow()
        is_behind = self._build(pages_only=True)
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        on_ready()
        try:
            while True:
                if changes := self._watcher.wait(IDLE_SECONDS if is_behind else None):
                    if not self._are_own_writes(changes):
                        is_behind = self._build(pages_only=True)
                else:
                    self._build(pages_only=False)
                    is_behind = False
        finally:
            self._server.shutdown()
            self._server.server_close()
            self._watcher.follow({})

    def _are_own_writes(self, changes: dict[str, float]) -> bool:
        """A lesson's code that writes a file each time it runs must not start build after build."""
        suspects = {
            path
            for path, when in changes.items()
            if when < self._code_ran_until and not is_source_name(path)
        }
        is_repeat = changes.keys() <= suspects & self._written_by_code
        self._written_by_code = (self._written_by_code | suspects) if suspects else set()
        return is_repeat

    def _follow(self) -> None:
        self._watcher.follow(watched_folders(self._settings, self._inputs))

    def _build(self, *, pages_only: bool) -> bool:
        started = monotonic()
        try:
            assert self._settings.config_file
            self._settings = load_settings(self._settings.config_file)
            self._follow()
            settings = replace(self._settings, site_url=self.url, site_dir=self._server.folder)
            build = Build(replace(settings, strict=False), preview=True, pages_only=pages_only)
            report = build.run(mkdocs_shell)
        except UsageError as error:
            report = Report(error.diagnostics)
        if report.ok:
            self._state.base = unquote(urlsplit(self.url).path)
        self._state.show(report.diagnostics, report if report.ok else None)
        if pages_only or not report.ok:
            self._on_report(report, monotonic() - started)
        if any(result.volatile for result in report.results):
            self._code_ran_until = monotonic() + EVENT_DELAY_SECONDS
        root = self._settings.root
        results = (*report.results, *report.pages)
        self._inputs = [root / path for r in results for path in (*r.inputs, *r.included)]
        self._follow()
        return report.ok
