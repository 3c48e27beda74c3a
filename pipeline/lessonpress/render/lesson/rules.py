"""The HTML of each type of token. A new Markdown construct is one entry in one of these tables.

A type with no entry is written by generic.py, from the token's own tag, attributes and text.
"""

from lessonpress.render.lesson import (
    blocks,
    callouts,
    code,
    elements,
    footnotes,
    maths,
    spans,
    tables,
)
from lessonpress.render.lesson.inlines import InlineRule
from lessonpress.render.lesson.writer import BlockRule

BLOCKS: dict[str, str | BlockRule] = {
    "paragraph_open": "<p>",
    "paragraph_close": "</p>\n",
    "bullet_list_open": "<ul>",
    "bullet_list_close": "</ul>\n",
    "ordered_list_open": blocks.ordered_list,
    "ordered_list_close": "</ol>\n",
    "list_item_open": blocks.list_item,
    "list_item_close": "</li>",
    "hr": "<hr>\n",
    "definition": "",
    "heading_open": blocks.heading,
    "blockquote_open": callouts.blockquote,
    "callout_open": callouts.callout,
    "table_open": tables.table,
    "math_block": maths.math_block,
    "html_block": blocks.html_block,
    "element_open": elements.element,
    "element_close": elements.element_end,
    "caption_open": elements.caption,
    "code_block": blocks.code_block,
    "fence": blocks.fence,
    "footnote_reference_open": footnotes.definition,
}

INLINES: dict[str, str | InlineRule] = {
    "em_open": "<em>",
    "em_close": "</em>",
    "strong_open": "<strong>",
    "strong_close": "</strong>",
    "s_open": "<s>",
    "s_close": "</s>",
    "softbreak": "\n",
    "hardbreak": "<br>\n",
    "link_open": spans.link,
    "link_close": "</a>",
    "code_inline": code.inline_code,
    "icon": elements.icon,
    "keys": elements.keys,
    "attributes": elements.attributes,
    "image": spans.image,
    "crossref": spans.crossref,
    "math_inline": maths.math_inline,
    "footnote_ref": footnotes.reference,
}
