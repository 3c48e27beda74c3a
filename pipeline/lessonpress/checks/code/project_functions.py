"""The project's own functions: trusted Python from the file that the `functions` option names."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from functools import wraps
from pathlib import Path
from types import ModuleType

import numpy as np

from lessonpress.base.budget import TooMuchWorkError
from lessonpress.base.diagnostics import Diagnostic, Place
from lessonpress.checks.code.file_reads import noting_reads, own_files
from lessonpress.model.settings import Settings
from lessonpress.numeric.expressions.functions import Function
from lessonpress.numeric.expressions.syntax import ExpressionError
from lessonpress.numeric.expressions.values import Value

MODULE_NAME = "lessonpress_project_functions"


class ProjectFunctions:
    def __init__(self, root: Path, shown: str | None) -> None:
        self.functions: dict[str, Function] = {}
        self.diagnostics: list[Diagnostic] = []
        self._root, self._file = root, Path(os.path.abspath(root / (shown or "")))
        self._opened: set[str] = set()
        self._seen: set[str] = set()
        self._stamps: dict[Path, tuple[int, ...]] = {}
        self._modules: set[str] = set()
        if shown:
            self._load(shown)

    @property
    def files(self) -> list[Path]:
        """The module, and whatever it has imported or read in the project."""
        return sorted(self._stamps)

    def is_fresh(self) -> bool:
        return all(_stamp(path) == stamp for path, stamp in self._stamps.items())

    def forget(self) -> None:
        """Let the next load import the project's other modules afresh."""
        for name, module in list(sys.modules.items()):
            if (
                name not in self._modules
                and Path(getattr(module, "__file__", "") or "") in self._stamps
            ):
                del sys.modules[name]

    @contextmanager
    def _running(self) -> Iterator[None]:
        sys.path.insert(0, folder := str(self._file.parent))
        try:
            # Standard output may be carrying a JSON report.
            with noting_reads(self._opened), redirect_stdout(sys.stderr), np.errstate(all="ignore"):
                yield
        finally:
            sys.path.remove(folder)
            if new := self._opened - self._seen:
                self._seen |= new
                self._stamps = {
                    path: _stamp(path) for path in own_files(new, self._root)
                } | self._stamps

    def _load(self, shown: str) -> None:
        self._stamps[self._file], self._modules = _stamp(self._file), set(sys.modules)
        module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
        module.__file__ = str(self._file)
        try:
            with self._running():
                exec(compile(self._file.read_bytes(), self._file, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == module.__file__]
            line = (lines[-1] if lines else getattr(error, "lineno", 1)) or 1
            cause = getattr(error, "strerror", None) or getattr(error, "msg", error)
            message = f"The project's functions cannot be loaded: {type(error).__name__}: {cause}."
            hint = "Mend the file, or the `functions` option, which is a path from mkdocs.yml."
            self.diagnostics.append(
                Diagnostic("functions-invalid", Place(shown, line), message, hint)
            )
            return
        for name, function in vars(module).items():
            home = sys.modules.get(getattr(function, "__module__", None) or "")
            is_own = Path(getattr(home, "__file__", "") or "") in self._stamps
            is_offered = name in module.__all__ if hasattr(module, "__all__") else is_own
            if callable(function) and is_offered:
                self.functions[name] = self._guarded(function)

    def _guarded(self, function: Function) -> Function:
        @wraps(function)
        def call(*arguments: Value, **keywords: Value) -> Value:
            try:
                # Copies, since it may work in place on a value that later checks use.
                with self._running():
                    return function(*deepcopy(arguments), **deepcopy(keywords))
            except (TooMuchWorkError, ExpressionError):
                raise
            except (Exception, SystemExit) as error:
                raise ValueError(f"{type(error).__name__}: {error}") from error

        return call


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


_loaded: dict[tuple[Path, str | None], ProjectFunctions] = {}


def project_functions(settings: Settings) -> ProjectFunctions:
    """Loaded once in each process, and again when a file that it has read changes."""
    key = settings.root.absolute(), settings.options.functions
    if key not in _loaded or not _loaded[key].is_fresh():
        while _loaded:
            _loaded.popitem()[1].forget()
        _loaded[key] = ProjectFunctions(*key)
    return _loaded[key]
