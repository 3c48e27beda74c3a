"""Libraries that only some features need."""

from importlib.util import find_spec

from lessonpress.base.diagnostics import Diagnostic, Place, UsageError


def require_extra(module: str, extra: str) -> None:
    if find_spec(module) is None:
        message = f"This needs the package {module}, which is not installed."
        hint = f'Install Lessonpress with its {extra} extra: pip install ".[{extra}]" in a clone.'
        raise UsageError(Diagnostic("extra-missing", Place("lessonpress"), message, hint))
