"""Notice when a source changes."""

import os
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from time import monotonic

import watchfiles

from lessonpress.base.file_listing import is_leftover
from lessonpress.model.settings import Settings

QUIET_MILLISECONDS = 10
"""An editor's save is several events. This much silence ends it."""


def watched_folders(settings: Settings, files: Iterable[Path]) -> dict[Path, bool]:
    """Each folder, and whether all below it counts. The output and environments do not."""
    trees = {settings.docs_dir, settings.theme.custom_dir or settings.docs_dir}
    # Plugins and the project's own Python may read any file.
    if (
        not settings.theme.is_predictable
        or settings.options.run_python
        or settings.options.functions
    ):
        trees |= {
            child
            for child in settings.root.iterdir()
            if not is_leftover(child.name)
            and child != settings.site_dir
            and not (child / "pyvenv.cfg").exists()
        }
    options = settings.options
    if options.messages:
        trees.add(settings.root / options.messages)
    named = (options.functions, options.bibliography, *settings.markdown.appended_files)
    files = [*files, *settings.inherited_files, *(settings.root / name for name in named if name)]
    folders = dict.fromkeys({settings.root, *(file.parent for file in files)}, False)
    return {
        Path(os.path.normpath(folder)): is_tree
        for folder, is_tree in (folders | dict.fromkeys(trees, True)).items()
        if folder.is_dir()
    }


class Watcher:
    def __init__(self) -> None:
        self._changes: SimpleQueue[tuple[str, float]] = SimpleQueue()
        self._running: dict[tuple[Path, bool, int], tuple[threading.Thread, threading.Event]] = {}

    def wait(self, seconds: float | None) -> dict[str, float]:
        """The paths that have changed, and when. There are none if the time ran out."""
        changes = []
        with suppress(Empty):
            changes.append(self._changes.get(timeout=seconds))
            while True:
                changes.append(self._changes.get(timeout=0.001))
        return dict(changes)

    def follow(self, folders: dict[Path, bool]) -> None:
        # A folder that was deleted and made again has the same path, but needs a new watch.
        wanted = {(folder, is_tree, folder.stat().st_ino) for folder, is_tree in folders.items()}
        for key, (thread, stop) in list(self._running.items()):
            if key not in wanted or not thread.is_alive():
                stop.set()
                thread.join()
                del self._running[key]
        for key in wanted - self._running.keys():
            stop, ready = threading.Event(), threading.Event()
            thread = threading.Thread(target=self._watch, args=(*key[:2], stop, ready), daemon=True)
            self._running[key] = thread, stop
            thread.start()
            ready.wait()

    def _watch(
        self, folder: Path, is_tree: bool, stop: threading.Event, ready: threading.Event
    ) -> None:
        def matters(_: watchfiles.Change, path: str) -> bool:
            return not any(map(is_leftover, Path(os.path.relpath(path, folder)).parts))

        try:
            for changes in watchfiles.watch(
                folder,
                watch_filter=matters,
                step=QUIET_MILLISECONDS,
                stop_event=stop,
                rust_timeout=100,
                yield_on_timeout=True,
                recursive=is_tree,
                ignore_permission_denied=True,
            ):
                ready.set()
                for _, path in changes:
                    self._changes.put((path, monotonic()))
        except FileNotFoundError:
            self._changes.put((str(folder), monotonic()))
        finally:
            ready.set()
