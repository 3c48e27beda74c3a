"""What MkDocs reads and CommonMark leaves as typed: `##Title`, `(my file.png)`, `**注意：**这`."""

import re
from types import SimpleNamespace

from markdown_it import MarkdownIt, helpers
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from lessonpress.readers.markdown.construct import Construct, inline_plugin
from lessonpress.readers.markdown.links import SPACED_PATH, parse_destination

# With one sign, it is more likely a tag or a number.
HEADING = r"(#{2,6})([^\W_].*?)[ #]*"
STRONG = r"\*\*(?<!\*\*\*)((?![\s*])[^*`\n]{1,500}+)(?<!\s)\*\*(?!\*)"


def unspaced_heading(state: StateBlock, line: int, limit: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    match = re.compile(HEADING).fullmatch(state.src, start, state.eMarks[line])
    # A lone word piece, such as ##ing, is text.
    if not match or state.is_code_block(line) or re.fullmatch("[a-z]+", match[2]):
        return False
    if not silent:
        tag, lines = f"h{len(match[1])}", [line, line + 1]
        state.push("heading_open", tag, 1).map = lines
        inline = state.push("inline", "", 0)
        inline.content, inline.map, inline.children = match[2], lines, []
        state.push("heading_close", tag, -1)
        state.line = line + 1
    return True


def strong_beside_punctuation(state: StateInline, silent: bool) -> bool:
    """Chinese and Japanese put no space after their punctuation."""
    match, limit = re.compile(STRONG).match(state.src, state.pos, state.posMax), state.posMax
    if not match or silent or match[1].isascii():
        return False
    opening = state.push("strong_open", "strong", 1)
    opening.markup, opening.map = "**", [state.pos, match.start(1)]
    state.pos, state.posMax = match.span(1)
    state.md.inline.tokenize(state)
    state.push("strong_close", "strong", -1).markup = "**"
    state.pos, state.posMax = match.end(), limit
    return True


def _add_heading_rule(md: MarkdownIt) -> None:
    md.block.ruler.before("heading", "unspaced_heading", unspaced_heading)


def _allow_spaces_in_paths(md: MarkdownIt) -> None:
    replaced = vars(helpers) | {"parseLinkDestination": parse_destination}
    md.helpers = SimpleNamespace(**replaced)  # type: ignore[assignment]


CONSTRUCTS = (
    Construct(_add_heading_rule, is_native=True, sign=r"##[^\W_]"),
    Construct(_allow_spaces_in_paths, is_native=True, sign=rf"\]\({SPACED_PATH}"),
    Construct(
        inline_plugin(strong_beside_punctuation),
        "*",
        sign=r"\*\*(?:(?<=[：，。；！？）”」》】]\*\*)\w|[（“「《【])",
    ),
)
