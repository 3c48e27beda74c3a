"""Raw HTML is markup only for the tags on a safe list. Any other, such as `<eos>`, is text."""

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from lessonpress.model.html_tags import is_safe
from lessonpress.readers.markdown.construct import Construct


def safe_html_inline(state: StateInline, silent: bool) -> bool:
    return is_safe(state.src, state.pos) and rules_inline.html_inline(state, silent)


def safe_html_block(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    start = state.bMarks[first] + state.tShift[first]
    return is_safe(state.src, start) and rules_block.html_block(state, first, limit, silent)


def _add_rules(md: MarkdownIt) -> None:
    md.block.ruler.at(
        "html_block", safe_html_block, {"alt": ["paragraph", "reference", "blockquote"]}
    )
    md.inline.ruler.at("html_inline", safe_html_inline)


CONSTRUCT = Construct(_add_rules, is_native=True)
