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
from lessonpress.model.settings import Settings
from lessonpress.numeric.array_functions import Function
from lessonpress.numeric.expression_parser import ExpressionError
from lessonpress.numeric.tree import Value

MODULE_NAME = "lessonpress_project_functions"
_own_modules: set[str] = set()
"""The project's modules that the last load imported. The next one imports them afresh."""


class ProjectFunctions:
    """Load them anew for each lesson: what they read while loading may have changed."""

    def __init__(self, settings: Settings) -> None:
        self.functions: dict[str, Function] = {}
        self.diagnostics: list[Diagnostic] = []
        self.files: list[Path] = []
        """The module, then the project's other modules that it has imported."""
        self._root = Path(os.path.abspath(settings.root))
        self.are_withheld = bool(settings.options.functions) and not settings.may_run_python
        if (shown := settings.options.functions) and not self.are_withheld:
            self._file = Path(os.path.abspath(self._root / shown))
            self._load(shown)

    @contextmanager
    def _running(self) -> Iterator[None]:
        sys.path.insert(0, folder := str(self._file.parent))
        # Bytecode is taken for fresh if its source changes within a second and keeps its length.
        writes_none, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        count = len(sys.modules)
        try:
            # Standard output may be carrying a JSON report.
            with redirect_stdout(sys.stderr), np.errstate(all="ignore"):
                yield
        finally:
            sys.path.remove(folder)
            sys.dont_write_bytecode = writes_none
            if len(sys.modules) > count:
                self._note_own_modules(list(sys.modules)[count:])

    def _note_own_modules(self, names: list[str]) -> None:
        for name in names:
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            is_inside = file.is_relative_to(self._root) or file.is_relative_to(self._file.parent)
            is_library = "site-packages" in file.parts or name.startswith("lessonpress.")
            if is_inside and not is_library and file.suffix == ".py":
                _own_modules.add(name)
                self.files.append(file)

    def _load(self, shown: str) -> None:
        while _own_modules:
            sys.modules.pop(_own_modules.pop(), None)
        self.files.append(self._file)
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
            is_own = Path(getattr(home, "__file__", "") or "") in self.files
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
