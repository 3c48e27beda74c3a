"""TeX between dollar signs. Prices stay text."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from lessonpress.readers.markdown.construct import INTERRUPTS, Construct

_TEX = r"(?:[^$\\`]|\\.)++"
INLINE = re.compile(
    rf"\$\$(?P<display>{_TEX})\$\$"
    r"|\$`(?P<ticked>[^`]++)`\$"
    # In "$5 and $10", "$5-$10" and "$HOME/$USER" the second sign opens; it does not close.
    rf"|\$(?!\s)(?P<tex>{_TEX})(?<!\s)(?!(?<=[/:(,])\$\w)\$(?!\.?\d)",
    re.DOTALL,
)
BLOCK_END = re.compile(r"\$\$[ \t]*(?:\{#([\w:.-]+)\})?[ \t]*$")


def math_inline(state: StateInline, silent: bool) -> bool:
    match = INLINE.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        assert match.lastgroup
        token = state.push("math_inline", "math", 0)
        token.content = match[match.lastgroup]
        token.markup = state.src[state.pos : match.start(match.lastgroup)]
    state.pos = match.end()
    return True


def math_block(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """`$$ … $$`, with an optional `{#label}` after it, which the token keeps as its `info`."""
    src = state.src
    start = state.bMarks[first] + state.tShift[first]
    if not src.startswith("$$", start) or state.is_code_block(first):
        return False
    closing = src.find("$$", start + 2, state.eMarks[limit - 1])
    if closing < 0:
        return False
    last = first
    while state.eMarks[last] < closing:
        last += 1
        if state.sCount[last] < state.blkIndent and not state.isEmpty(last):
            return False
    end = BLOCK_END.match(src, closing, state.eMarks[last])
    if not end:
        return False
    if not silent:
        lines = state.getLines(first, last + 1, state.blkIndent, False)
        token = state.push("math_block", "math", 0)
        token.content = lines[lines.index("$$") + 2 : lines.rindex("$$")]
        token.markup, token.info, token.map = "$$", end[1] or "", [first, last + 1]
        token.meta["offset"] = start + 2
        state.line = last + 1
    return True


def _add_rules(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "math_block", math_block, {"alt": INTERRUPTS})
    md.inline.ruler.before("escape", "math_inline", math_inline)


CONSTRUCT = Construct(_add_rules, "$", is_native=True)
