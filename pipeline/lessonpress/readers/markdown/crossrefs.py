"""`[@eq:name]` and `@fig:name`: references to numbered equations, figures, tables and exercises."""

import re

from markdown_it.rules_inline import StateInline

from lessonpress.readers.markdown.construct import Construct, inline_plugin

_LABEL = r"(?:eq|fig|tbl|exr?)[:-]\w+(?:[:.-]\w+)*+"
CROSSREF = re.compile(rf"\[@({_LABEL})\](?!\()|(?<![\w/])@({_LABEL})")


def crossref(state: StateInline, silent: bool) -> bool:
    """The token's `info` is the label. Inside a link's text there is no reference."""
    match = CROSSREF.match(state.src, state.pos, state.posMax)
    if not match or silent or state.linkLevel:
        return False
    token = state.push("crossref", "", 0)
    token.content, token.info = match[0], match[1] or match[2]
    state.pos = match.end()
    return True


CONSTRUCT = Construct(inline_plugin(crossref), "[@", is_native=True)
