"""Blocks that speak to a web page and not to its reader: `[TOC]`, style sheets and scripts."""

import re
from bisect import bisect_right

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.utils import EnvType

from lessonpress.base.diagnostics import Diagnostic
from lessonpress.model.document import Document
from lessonpress.readers.markdown.construct import Construct

# One that is all on one line, with no attribute, is more likely an example in a sentence.
BLOCK = (
    r"(?:\[(?:TOC|toc)\]|<(?P<link>link) [^<>]*+>"
    r"|<(?P<tag>script|style)(?: [^<>]*+>|>(?=[ \t]*\n))(?:[^<]|<(?!/?(?P=tag)\b))*+</(?P=tag)>)"
    r"[ \t]*(?=\n|\Z)"
)


def page_markup(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    start = state.bMarks[first] + state.tShift[first]
    match = re.compile(BLOCK).match(state.src, start, state.eMarks[limit - 1])
    if not match or state.is_code_block(first):
        return False
    if not silent:
        state.line = bisect_right(state.env["line_starts"], match.end())
        if tag := match["tag"] or match["link"]:
            state.env.setdefault("left_out", []).append((tag, start))
    return True


def report_left_out(document: Document, env: EnvType) -> None:
    for tag, start in env.get("left_out", ()) if document.origin.is_source else ():
        message = f"This <{tag}> is left off the page, since a lesson loads and runs nothing."
        hint = "Move it to a file in `extra_css` or `extra_javascript`, or into a code block."
        place = document.place(start, start + len(tag) + 1)
        document.diagnostics.append(
            Diagnostic("syntax-unsupported", place, message, hint, "warning")
        )


def _add_rules(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "page_markup", page_markup)


# The fast paths take no block that starts with one of these.
CONSTRUCT = Construct(
    _add_rules,
    is_native=True,
    rewrite=report_left_out,
    sign=(r"\[(?:TOC|toc)\]", r"<(?:script|style|link)\b"),
)
