"""`{{ expression }}`: a value that is computed and then printed."""

import re

from markdown_it.rules_inline import StateInline

PLACEHOLDER = re.compile(r"\{\{([^{}\n]{1,500})\}\}")


def placeholder(state: StateInline, silent: bool) -> bool:
    """The token's `info` is what stands between the braces; `content` is what readers see."""
    match = PLACEHOLDER.match(state.src, state.pos, state.posMax)
    if not match or not state.env["origin"].is_source:
        return False
    if not silent:
        token = state.push("placeholder", "", 0)
        token.content, token.info = match[0], match[1].strip()
    state.pos = match.end()
    return True
