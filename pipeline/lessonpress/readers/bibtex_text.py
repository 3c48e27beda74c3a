"""The values of BibTeX fields as plain text, and the names in them as publishers write them."""

import re
from functools import cache
from html import unescape
from typing import Any
from unicodedata import normalize

LINEAGE = r"(?:Jr|Sr|II|III|IV)\.?"
HTML_TAG = r"</?(?:i|b|em|strong|sub|sup|scp|tt|mml:\w+)\b[^<>]*>"
WORDS = {"LaTeX": "LaTeX", "LaTeXe": "LaTeX2ε", "TeX": "TeX", "BibTeX": "BibTeX"}


@cache
def _converter() -> Any:
    from pylatexenc import latex2text

    context = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, text) for name, text in WORDS.items()]
    context.add_context_category("logos", macros=macros, prepend=True)
    return latex2text.LatexNodes2Text(context, strict_latex_spaces=True)


def plain(tex: str) -> str:
    if "&" in tex or "<" in tex:
        tex = re.sub(r"\\?&(#?\w+;)", lambda m: unescape(f"&{m[1]}"), re.sub(HTML_TAG, "", tex))
    if re.search(r"[\\{$~`]|--|''", tex):
        # In TeX these would start a comment or a cell, and the library drops some commands whole.
        tex = re.sub(
            r"(?<!\\)[%&#]",
            r"\\\g<0>",
            re.sub(r"\\(?:url|texttt|textsf|mbox|href\{[^{}]*\})(?![a-z])", "", tex),
        )
        try:
            tex = _converter().latex_to_text(tex)
        except (RecursionError, ValueError, TypeError, IndexError, KeyError, AttributeError):
            # The library fails in these ways on a command that lacks its arguments.
            tex = tex.replace("{", "").replace("}", "")
    return normalize("NFC", " ".join(tex.split()))


def usual_names(names: str) -> str:
    """Each as `von Last, Jr, First`, where it has named parts or its "Jr." is elsewhere."""
    if "=" not in names and not re.search(rf"\b{LINEAGE}(?!\w)", names):
        return names
    from pybtex.bibtex.utils import split_name_list

    return " and ".join(map(_usual_name, split_name_list(names)))


def _usual_name(name: str) -> str:
    if "family" in (parts := dict(re.findall(r"([\w-]+)\s*=\s*((?:[^,{]|\{[^}]*\})+)", name))):
        last = f"{parts.get('prefix', '')} {{{parts['family'].strip()}}}".strip()
        return f"{last}, {parts.get('suffix', '')}, {parts.get('given', '')}"
    if not (ending := re.fullmatch(rf"(.+?),?\s+({LINEAGE})", name.strip())):
        return name
    last, comma, first = ending[1].partition(",")
    if not comma:
        first, _, last = ending[1].rpartition(" ")
    return f"{last}, {ending[2]}, {first}"
