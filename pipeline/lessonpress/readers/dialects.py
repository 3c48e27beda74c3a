"""Tell cheaply whether a text may be in another dialect, so that plain lessons load none."""

import re

from lessonpress.model.front_matter import FrontMatter

BRACES = re.compile(r"\{(?:[\w:+-]++\}`|%|\{<|(?:(?<=[`~]{3}\{)|(?<=[`~]{3} \{))[\w=])")
"""A role, a template tag, a shortcode, or a fence with a directive or a cell."""
TARGET = re.compile(r"\)=[ \t]*$", re.MULTILINE)
MYST_KEYS = {"jupytext", "kernelspec", "myst", "mystnb", "substitutions", "math", "numbering"}


def has_signs(text: str) -> bool:
    return ":::" in text or bool(BRACES.search(text) or TARGET.search(text))


def declared_dialects(docs_path: str, front: FrontMatter, text: str) -> frozenset[str]:
    """Those that a lesson is in before any of its blocks is read."""
    if docs_path.lower().endswith(".qmd"):
        return frozenset(["quarto"])
    has_target = ")=" in text and re.search(r"(?m)^ *\([^()\n]+\)=[ \t]*$", text)
    return frozenset(["myst"] if has_target or MYST_KEYS & front.foreign.keys() else [])
