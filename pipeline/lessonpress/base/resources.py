"""Folders that stand at the top of the repository, and inside the package in a wheel."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_TOP = PACKAGE if (PACKAGE / "schemas").is_dir() else PACKAGE.parent.parent

SITE = _TOP / "site"
SCHEMAS = _TOP / "schemas"
