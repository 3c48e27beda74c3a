"""The one parse of a lesson."""

from collections.abc import Callable
from copy import copy
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from lessonpress.base.diagnostics import ContentError, Diagnostic, Place
from lessonpress.base.limits import MAX_NESTING
from lessonpress.base.sources import Source, line_starts
from lessonpress.model.anchors import Anchors
from lessonpress.model.document import Document, Heading
from lessonpress.model.edits import Edit, as_markdown
from lessonpress.model.origin import AUTHORED, VERBATIM, Origin
from lessonpress.model.passages import plain_text
from lessonpress.readers.bibliography import Bibliography
from lessonpress.readers.markdown.callouts import callout
from lessonpress.readers.markdown.citations import citation, settle_citations
from lessonpress.readers.markdown.crossrefs import crossref
from lessonpress.readers.markdown.fast_paths import plain_blocks
from lessonpress.readers.markdown.fences import note_fence
from lessonpress.readers.markdown.flattened import restore
from lessonpress.readers.markdown.inline_positions import PositionedInlines, parse_inlines
from lessonpress.readers.markdown.links import (
    definition_link,
    html_links,
    inline_links,
    normalize_link,
)
from lessonpress.readers.markdown.markers import MARKER, take_markers
from lessonpress.readers.markdown.maths import math_block, math_inline
from lessonpress.readers.markdown.placeholders import placeholder
from lessonpress.readers.markdown.quizzes import find_quizzes
from lessonpress.readers.markdown.raw_html import safe_html_block, safe_html_inline
from lessonpress.readers.markdown.tokens import parse_blocks


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return normalize_link(url)


def _refuse_deep_nesting(state: StateBlock, line: int, limit: int, silent: bool) -> bool:
    """markdown-it would drop the deeper text without a word."""
    if state.level > MAX_NESTING:
        raise ContentError(
            Diagnostic(
                "nesting-too-deep",
                state.env["locate"](state.bMarks[line]),
                f"Lists, quotes and callouts nest deeper than {MAX_NESTING} levels here.",
                "Flatten them. A list and its item count as one level each.",
            )
        )
    return False


@cache
def markdown_parser() -> MarkdownIt:
    options = {"inline_definitions": True, "maxNesting": MAX_NESTING + 8}
    parser = _Parser("commonmark", options)
    parser.inline = inlines = PositionedInlines()
    parser.enable(["table", "strikethrough"])
    # Joining text tokens would lose their positions.
    parser.disable(["linkify", "fragments_join", "text_join"])
    parser.core.ruler.at("block", parse_blocks)
    parser.core.ruler.at("inline", parse_inlines)
    parser.use(footnote_plugin, inline=False, move_to_end=False)

    blocks = parser.block.ruler
    interrupts: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}
    blocks.before("table", "plain_blocks", plain_blocks)
    blocks.before("table", "nesting", _refuse_deep_nesting)
    blocks.before("table", "math_block", math_block, interrupts)
    blocks.before("table", "callout", callout, interrupts)
    blocks.at("html_block", safe_html_block, {"alt": ["paragraph", "reference", "blockquote"]})

    inlines.ruler.at("html_inline", safe_html_inline)
    inlines.add("math_inline", "$", math_inline)
    inlines.add("placeholder", "{", placeholder)
    inlines.add("crossref", "[@", crossref)
    inlines.add("citation", "[", citation)
    inlines.prepare()
    return parser


def parse_markdown(
    text: str,
    locate: Callable[[int], Place] | None = None,
    *,
    origin: Origin = AUTHORED,
    bibliography: Bibliography | None = None,
    authored: bool = True,
) -> Document:
    origin = origin if authored else VERBATIM
    if "\r" in text or "\0" in text:
        # A record may hold these. Keep its length, so that offsets still fit it.
        text = text.replace("\r\n", " \n").replace("\r", "\n").replace("\0", "\ufffd")
    locate, starts = locate or Source("<text>", text).place, line_starts(text)
    env = {"line_starts": starts, "origin": origin, "locate": locate}
    env |= {"bibliography": bibliography, "citations": []}
    document = Document(text, markdown_parser().parse(text, env), starts, locate, origin)
    take_markers(document)
    settle_citations(document, env)
    _find_structures(document)
    return document


def with_inline_values(document: Document, values: dict[int, str]) -> Document:
    """A copy in which each `{{ … }}` that starts at one of these offsets prints its value."""
    tokens, edits = list(document.tokens), list(document.edits)
    for index, inline in enumerate(tokens):
        if inline.children and "{{" in inline.content:
            tokens[index] = copy(inline)
            tokens[index].children = children = list(inline.children)
            for position, child in enumerate(children):
                if child.type == "placeholder" and child.map and child.map[0] in values:
                    children[position] = copy(child)
                    children[position].content = value = values[child.map[0]]
                    edits.append(Edit(child.map[0], child.map[1], as_markdown(value)))
    filled = Document(document.text, tokens, document.line_starts, document.locate, document.origin)
    _find_structures(filled)
    filled.edits, filled.cited, filled.diagnostics = edits, document.cited, document.diagnostics
    return filled


def _find_structures(document: Document) -> None:
    _take_inventory(document)
    if "Quiz" in document.text or MARKER.search(document.text):
        find_quizzes(document)
    restore(document)


def _take_inventory(document: Document) -> None:
    text, tokens, starts = document.text, document.tokens, document.line_starts
    anchors = Anchors()
    for index, token in enumerate(tokens):
        kind = token.type
        if kind == "inline":
            children = token.children
            if children and (len(children) > 1 or children[0].type != "text"):
                if "[" in token.content or "<" in token.content:
                    document.links += inline_links(children, text)
                if "{" in token.content:
                    document.placeholders += [c for c in children if c.type == "placeholder"]
        elif not token.map:
            continue
        elif kind == "heading_open":
            title = heading_title(tokens[index + 1], text)
            level, offset = int(token.tag[1]), starts[token.map[0]]
            document.headings.append(Heading(level, title, anchors.take(title), offset, token))
        elif kind == "fence":
            note_fence(document, token)
        elif kind == "definition":
            document.links.append(definition_link(token, text, starts[token.map[0]]))
        elif kind == "html_block":
            document.links += html_links(token, text, starts[token.map[0]], starts[token.map[1]])


def heading_title(inline: Token, text: str) -> str:
    return " ".join(plain_text(inline.children or [], text).split())
