"""Dollar signs as people also set them: `$ x $` with spaces, and `$$` opened inside a line."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from lessonpress.readers.markdown.construct import Construct
from lessonpress.readers.markdown.maths import TEX_SIGN, is_prose

SPACED = re.compile(r"(?<![\d$])\$((?:[^$\\`]|\\.){1,2000}+)\$(?![A-Za-z0-9\\${(]|\.\d)", re.DOTALL)
MAX_LINES = 400


def spaced_math(state: StateInline, silent: bool) -> bool:
    """Not in "5 $ or 10 $" or "$ 5 + $ 3"."""
    src, match = state.src, SPACED.match(state.src, state.pos, state.posMax)
    if not match or not (tex := match[1].strip()) or is_prose(tex):
        return False
    if not re.search(r"\\[A-Za-z]", tex):
        before, after = src[max(0, state.pos - 2) : state.pos], src[match.end() : match.end() + 2]
        is_price = re.fullmatch(r"\d ", before) or re.fullmatch(r" \d", after)
        is_whole = tex[0] not in "=*/,.;:)" and tex[-1] not in "=+-*/:(<>"
        has_maths = re.search(rf"{TEX_SIGN}|=|(?<![\w.])[^\W\d]", tex)
        if is_price or not is_whole or not has_maths:
            return False
    if not silent:
        token = state.push("math_inline", "math", 0)
        token.content, token.markup = match[1], "$"
    state.pos = match.end()
    return True


def _delimiters(state: StateBlock, line: int) -> int:
    text = state.src[state.bMarks[line] : state.eMarks[line]]
    return re.sub(r"`[^`]*`|\\.", "", text).count("$$") if "$$" in text else 0


def _closing_line(state: StateBlock, line: int, limit: int) -> int | None:
    for later in range(line + 1, min(limit, line + MAX_LINES)):
        if state.isEmpty(later) or state.sCount[later] < state.blkIndent:
            break
        if _delimiters(state, later):
            return later
    return None


def paragraph_with_display(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """No line of a formula ends the paragraph that it opens in, whatever the line starts with."""
    line, is_needed = first, False
    enders, outer = state.md.block.ruler.getRules("paragraph"), state.parentType
    state.parentType = "paragraph"
    is_open = False
    while True:
        is_open ^= _delimiters(state, line) % 2 == 1
        if is_open and (closing := _closing_line(state, line, limit)):
            line, is_needed = closing, True
            continue
        line, is_open = line + 1, False
        if line >= limit or state.isEmpty(line):
            break
        if not state.is_code_block(line) and any(end(state, line, limit, True) for end in enders):
            break
    state.parentType = outer
    if is_needed:
        state.push("paragraph_open", "p", 1).map = [first, line]
        inline = state.push("inline", "", 0)
        inline.content = state.getLines(first, line, state.blkIndent, False).strip()
        inline.map, inline.children = [first, line], []
        state.push("paragraph_close", "p", -1)
        state.line = line
    return is_needed


def _add_paragraph_rule(md: MarkdownIt) -> None:
    md.block.ruler.before("lheading", "paragraph_with_display", paragraph_with_display)


def _add_inline_rule(md: MarkdownIt) -> None:
    md.inline.ruler.after("math_inline", "spaced_math", spaced_math)


CONSTRUCTS = (
    Construct(_add_inline_rule, "$", is_native=True, sign=r"\$"),
    # A pair of dollar signs with text on its line.
    Construct(
        _add_paragraph_rule,
        is_native=True,
        sign=r"\$\$(?:(?<=[^\s>]\$\$)|(?<=[^\s>] \$\$)|[ .,;:]*+\w)",
    ),
)
