"""Blocks between lines of slashes: `/// note | Title`, `/// tab`, `/// caption` and `/// html`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from lessonpress.readers.markdown.attribute_lists import parse_attributes
from lessonpress.readers.markdown.callouts import open_callout
from lessonpress.readers.markdown.construct import INTERRUPTS, Construct
from lessonpress.readers.markdown.html_elements import hide_paragraphs

OPENING = r"(/{3,}) *([\w-]+) *(?:\| *(.*?))? *"
CAPTIONS = {"caption": ""} | {f"{kind.lower()}-caption": kind for kind in ("Figure", "Table")}
MAX_OPTIONS = 20


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def slash_block(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    match = re.fullmatch(OPENING, _line(state, first))
    if not match or state.is_code_block(first):
        return False
    last = _closing_line(state, first, limit, match[1])
    if last is None or silent:
        return last is not None
    kind, argument = match[2].lower(), match[3] or ""
    body, options = _options(state, first, last)
    if kind in CAPTIONS:
        closers = _open_caption(state, CAPTIONS[kind], argument, options, first)
    elif kind == "html":
        selector = re.sub(r"(?<=[\w\]])(?=[.#][A-Za-z])|[\[\]]", " ", argument)
        tag, _, items = selector.partition(" ")
        state.push("element_open", tag or "div", 1).attrs = dict(parse_attributes(items))
        closers = [("element_close", tag or "div")]
    elif kind == "define":
        return _definitions(state, body, last)
    else:
        _open_callout(state, kind, argument, options, [first, last + 1])
        closers = [("callout_close", "div")]
    count, outer = len(state.tokens), (state.lineMax, state.parentType)
    state.lineMax, state.parentType = last, "callout"
    state.md.block.tokenize(state, body, last)
    state.lineMax, state.parentType = outer
    if kind in CAPTIONS and len(state.tokens) == count + 3:
        hide_paragraphs(state.tokens[count:], state.level)
    for type_, tag in closers:
        state.push(type_, tag, -1)
    state.line = last + 1
    return True


def _closing_line(state: StateBlock, first: int, limit: int, slashes: str) -> int | None:
    """A block inside another has more or fewer slashes."""
    fence = ""
    for line in range(first + 1, limit):
        text = _line(state, line)
        if text and state.sCount[line] < state.blkIndent:
            break
        if fence:
            fence = "" if text.startswith(fence) and not text.strip(fence[0]) else fence
        elif text == slashes:
            return line
        elif marks := re.match(r"`{3,}+(?!.*`)|~{3,}", text):
            fence = marks[0]
        elif text.startswith(slashes) and not text.startswith(slashes + "/"):
            break
    return None


def _options(state: StateBlock, first: int, last: int) -> tuple[int, dict[str, str]]:
    """Indented `key: value` lines follow the opening. Returns the line after them too."""
    line, written = first + 1, ""
    while line < min(last, first + MAX_OPTIONS) and state.sCount[line] >= state.sCount[first] + 4:
        if not re.match(r"[\w-]+:(?: |$)", _line(state, line)):
            break
        written, line = f"{written}{_line(state, line)},", line + 1
    pairs = re.findall(r"([\w-]+): *([^,{}]+)", written)
    return line, {key: value.strip(" \"'") for key, value in pairs}


def _open_callout(
    state: StateBlock, kind: str, title: str, options: dict[str, str], lines: list[int]
) -> None:
    is_set = {key for key, value in options.items() if value.lower() == "true"}
    marker = {"tab": "===", "details": "???" + "+" * ("open" in is_set)}.get(kind, "!!!")
    kind = options.get("type", "note") if kind in ("details", "admonition") else kind
    opening = open_callout(state, marker, kind, title or None, lines)
    opening.meta = {"classes": options.get("class", "").split()}
    opening.meta |= {"starts_set": "new" in is_set, "is_selected": "select" in is_set}


def _open_caption(
    state: StateBlock, kind: str, argument: str, options: dict[str, str], line: int
) -> list[tuple[str, str]]:
    """Puts the block before it into a figure."""
    tokens, level = state.tokens, state.level
    start = len(tokens)
    if tokens and tokens[-1].level == level and tokens[-1].nesting < 1:
        start -= 1
        while tokens[start].level > level or tokens[start].nesting < 0:
            start -= 1
    for token in tokens[start:]:
        token.level += 1
    state.push("element_open", "figure", 1)
    tokens.insert(start, figure := tokens.pop())
    above = tokens[start + 1].map if start + 1 < len(tokens) else None
    figure.map = [above[0] if above else line, line + 1]
    if anchor := options.get("id") or parse_attributes(argument).get("id"):
        figure.attrs["id"] = anchor
    caption: Token = state.push("caption_open", "figcaption", 1)
    caption.map, caption.info = [line, line + 1], kind
    return [("element_close", "figcaption"), ("element_close", "figure")]


def _definitions(state: StateBlock, body: int, last: int) -> bool:
    """`/// define` has a paragraph for each term, and a list item for each meaning."""
    state.push("dl_open", "dl", 1)
    count, level, outer, state.lineMax = len(state.tokens), state.level, state.lineMax, last
    state.md.block.tokenize(state, body, last)
    for token in state.tokens[count:]:
        kind, _, end = token.type.rpartition("_")
        if (kind, token.level - level) in (("paragraph", 0), ("list_item", 1)):
            token.tag = "dt" if kind == "paragraph" else "dd"
            token.type = f"{token.tag}_{end}"
        token.hidden |= kind.endswith("_list") and token.level == level
    state.push("dl_close", "dl", -1)
    state.lineMax, state.line = outer, last + 1
    return True


def _add_rules(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "slash_block", slash_block, {"alt": INTERRUPTS})


CONSTRUCT = Construct(_add_rules, sign=r"///(?<![^\s>/]///) *\w")
