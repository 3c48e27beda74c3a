"""Attribute lists, as `{ #id .class width=300 }`: after an element, a heading or a block's text."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from lessonpress.model.document import Document
from lessonpress.model.structures import text_slice
from lessonpress.model.token_index import CAPTION_STARTS
from lessonpress.readers.markdown.construct import Construct

ITEM = r"""([.#])([\w:.-]++)|([\w:-]++)(?:=(?:"([^"\n]*+)"|'([^'\n]*+)'|([^\s{}"']++)))?"""
# With no name that HTML knows, braces are more likely a set, such as {n=10}.
_KNOWN = (
    r"[.#][^\W\d]|#\d[\w.]*-|download\b|data-search-exclude|(?:align|alt|class|data-[\w-]+|dir|fig-\w+|height|id|lang"
    r"|loading|name|rel|style|target|title|width)="
)
LIST = (
    rf"\{{(?::|(?=(?:[^{{}}\n]{{0,500}}? )?(?:{_KNOWN})))"
    r"""(?P<items>(?:[ ,]*+#?[\w:.-]++(?:=(?:"[^"\n]*+"|'[^'\n]*+'|[^\s{}"']++))?){1,50}) *+\}"""
)
AFTER = ("image", "code_inline", "icon", "emoji")
BLOCKS = ("heading_open", "td_open", "th_open", "dt_open")
LABELLED = (*CAPTION_STARTS, "**Exercise")


def parse_attributes(items: str) -> dict[str, str]:
    attributes: dict[str, str] = {}
    for sign, word, key, *values in re.findall(ITEM, items):
        key, value = {"#": "id", ".": "class"}.get(sign, key.lower()), word or "".join(values)
        attributes[key] = f"{attributes[key]} {value}" if key == "class" in attributes else value
    return attributes


def attribute_list(state: StateInline, silent: bool) -> bool:
    match = re.compile(LIST).match(state.src, state.pos, state.posMax)
    if not match or silent:
        return False
    token = state.push("attributes", "", 0)
    token.markup, token.attrs = match[0], dict(parse_attributes(match["items"]))
    state.pos = match.end()
    return True


def bracketed_span(state: StateInline, silent: bool) -> bool:
    """Pandoc's `[words]{.class}`."""
    if silent or "]{" not in state.src or state.src[state.pos] != "[":
        return False
    end, limit = state.md.helpers.parseLinkLabel(state, state.pos, False), state.posMax
    if end < 0 or not re.compile(LIST).match(state.src, end + 1, limit):
        return False
    state.push("span_open", "span", 1).markup = "["
    state.pos, state.posMax = state.pos + 1, end
    state.md.inline.tokenize(state)
    state.push("span_close", "span", -1)
    state.pos, state.posMax = end + 1, limit
    return True


def attach_attributes(document: Document, env: EnvType) -> None:
    """Moves each list to just before its element, or to the start of its block's text."""
    for index, inline in enumerate(document.tokens):
        if inline.children and any(child.type == "attributes" for child in inline.children):
            inline.children = _attached(inline, document.tokens[index - 1], document.text)


def _attached(inline: Token, block: Token, text: str) -> list[Token]:
    children, kept = inline.children or [], list[Token]()
    opened: list[int] = []
    element = 0
    for token in children:
        assert token.map
        is_label = token is children[-1] and inline.content.startswith(LABELLED)
        if token.type != "attributes":
            element = opened.pop() if token.nesting < 0 and opened else len(kept)
            opened += [len(kept)] * (token.nesting > 0)
            kept.append(token)
        elif kept and (kept[-1].nesting < 0 or kept[-1].type in AFTER) and not is_label:
            if block.type == "heading_open" and token is children[-1] and "id" in token.attrs:
                block.attrs["id"] = token.attrs.pop("id")
            kept.insert(element, _moved(token, kept[element], "element"))
        elif token is children[-1] and not is_label and _ends_block(kept, block, text, token):
            if block.type == "heading_open" and "id" in token.attrs:
                block.attrs["id"] = token.attrs.pop("id")
            if token.attrs:
                kept.insert(0, _moved(token, kept[0], "block"))
        else:
            token.type, token.content, token.attrs = "text", token.markup, {}
            kept.append(token)
    return kept


def _ends_block(kept: list[Token], block: Token, text: str, attributes: Token) -> bool:
    """If so, the space before it is taken off."""
    assert attributes.map
    if not kept or not (text[attributes.map[0] - 1].isspace() or block.type == "heading_open"):
        return False
    if kept[-1].tag == "br":
        kept.pop()
    elif kept[-1].type != "text":
        return False
    elif block.type in BLOCKS or kept[-1].content.endswith("\n") or block.hidden:
        kept[-1] = text_slice(kept[-1], 0, len(kept[-1].content.rstrip()))
    else:
        return False
    return bool(kept)


def _moved(token: Token, before: Token, target: str) -> Token:
    assert before.map
    token.map, token.info, token.hidden = [before.map[0]] * 2, target, True
    return token


def _add_rules(md: MarkdownIt) -> None:
    md.inline.ruler.before("escape", "attribute_list", attribute_list)
    md.inline.ruler.after("link", "bracketed_span", bracketed_span)


# The fast paths take no text with a brace in it.
CONSTRUCT = Construct(_add_rules, "{[", is_native=True, rewrite=attach_attributes, sign=LIST)
