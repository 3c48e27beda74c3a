"""Material's indented containers: `!!! note`, `??? note` and `=== "Tab"`.

Read as plain CommonMark, their bodies would be code blocks, and so escape every check.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from lessonpress.readers.markdown.construct import INTERRUPTS, Construct

OPENING = re.compile(
    r"(?P<marker>!!!|\?\?\?\+?) *(?P<kind>[\w-]+|(?=\".*\"[ \t]*$))(?P<title>.*)"
    r'|(?P<tab>===)(?P<flags>[+!]{0,2}) +(?P<label>".*")[ \t]*$'
)
TITLE = re.compile(r'([\w -]*)"(.*)"|((?:(?:inline|end|annotate)\b *)*)')
"""Classes and a quoted title, or the theme's own classes alone. Anything else is a title."""


def callout(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Pushes callout_open (`markup` is the marker, `info` the kind), a title, and the body."""
    match = OPENING.match(state.src, state.bMarks[first] + state.tShift[first], state.eMarks[first])
    if not match or state.is_code_block(first):
        return False
    if silent:
        return True
    indent = state.sCount[first] + 1
    end = first + 1
    body_indent = state.sCount[first] + 4
    while end < limit and (state.isEmpty(end) or state.sCount[end] >= indent):
        if not state.isEmpty(end):
            body_indent = min(body_indent, state.sCount[end])
        end += 1

    title: str | None = (match["title"] or match["label"] or "").strip()
    classes = ""
    if parts := TITLE.fullmatch(title or ""):
        classes, title = parts[1] or parts[3] or "", parts[2]
    marker, flags = match["marker"] or match["tab"], match["flags"] or ""
    kind = match["kind"] or ("tab" if match["tab"] else "note")
    opening = open_callout(state, marker, kind, title, [first, end])
    opening.meta = {"classes": classes.split()}
    opening.meta |= {"starts_set": "!" in flags, "is_selected": "+" in flags}

    outer = state.blkIndent, state.lineMax, state.parentType
    state.blkIndent, state.lineMax, state.parentType = body_indent, end, "callout"
    state.md.block.tokenize(state, first + 1, end)
    state.blkIndent, state.lineMax, state.parentType = outer
    state.push("callout_close", "div", -1).markup = opening.markup
    state.line = end
    return True


def open_callout(
    state: StateBlock, marker: str, kind: str, title: str | None, lines: list[int]
) -> Token:
    opening = state.push("callout_open", "div", 1)
    opening.markup, opening.info, opening.map = marker, kind.lower(), lines
    if title is not None:
        state.push("callout_title_open", "p", 1)
        inline = state.push("inline", "", 0)
        inline.content, inline.map, inline.children = title, [lines[0], lines[0] + 1], []
        state.push("callout_title_close", "p", -1)
    return opening


def _add_rules(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "callout", callout, {"alt": INTERRUPTS})


CONSTRUCT = Construct(_add_rules, is_native=True)
