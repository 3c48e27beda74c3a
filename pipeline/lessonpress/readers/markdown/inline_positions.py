"""markdown-it's inline rules, driven so that every token knows where it was written.

An inline token's `map` holds its start and end offsets in the document, and a `text` token's
content is exactly the text between them. Rules are tried only at the character that starts them.
"""

import re
from bisect import bisect_right

from markdown_it.parser_inline import ParserInline
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from lessonpress.readers.markdown.construct import InlineRule
from lessonpress.readers.markdown.fast_paths import plain_inlines
from lessonpress.readers.markdown.tokens import new_token

STARTS = {
    "escape": "\\",
    "backticks": "`",
    "strikethrough": "~",
    "emphasis": "*_",
    "link": "[",
    "image": "!",
    "autolink": "<",
    "html_inline": "<",
    "entity": "&",
}
LOOK_BACK = 256


class PositionedInlines(ParserInline):
    def __init__(self, *, has_fast_path: bool) -> None:
        super().__init__()
        self.has_fast_path = has_fast_path
        self._starts = dict.fromkeys(self.ruler.get_all_rules(), "") | STARTS
        self._stock_rules: set[str] = set()

    def start_new_rules_at(self, characters: str) -> None:
        """For the rules added since the last call. With none, wherever markdown-it would."""
        for name in set(self.ruler.get_all_rules()) - set(self._starts):
            self._starts[name] = characters
            if not characters:
                self._stock_rules.add(name)
                printable = "".join(map(chr, range(ord("!"), 0x10000)))
                self._starts[name] = "".join(self.terminator_re.findall(printable))

    def prepare(self) -> None:
        """Call once, when all rules are in place."""
        self._rules: dict[str, list[tuple[InlineRule, bool]]] = {}
        for name, rule in zip(self.ruler.get_active_rules(), self.ruler.getRules(""), strict=True):
            for character in self._starts[name]:
                self._rules.setdefault(character, []).append((rule, name in self._stock_rules))
        starts = re.escape("".join(self._rules))
        # A line end with no space beside it stays inside the text around it.
        self.next_markup = re.compile(rf"[{starts}\n](?:(?<!\n)|(?<= \n)|(?=[ \t]))").search

    def tokenize(self, state: StateInline) -> None:
        src, tokens, end = state.src, state.tokens, state.posMax
        text_start = position = state.pos
        text: Token | None = None
        while True:
            match = self.next_markup(src, position, end)
            position = match.start() if match else end
            if text is None and position > text_start:
                text = state.push("text", "", 0)
            if not match:
                break
            first = len(tokens)
            state.pos = position
            if src[position] == "\n":
                text_end = _line_break(state, text_start)
            elif (text_end := self._apply_rules(state, text_start)) < 0:
                position = max(position + 1, state.pos)
                continue
            if text is not None:
                text.content, text.map = src[text_start:text_end], [text_start, text_end]
            _place_new_tokens(tokens[first:], src, text_end, state.pos)
            text, text_start, position = None, state.pos, state.pos
        if text is not None:
            text.content, text.map = src[text_start:end], [text_start, end]
        state.pos = end

    def _apply_rules(self, state: StateInline, text_start: int) -> int:
        """Where the markup that a rule took starts, or -1 if it is text."""
        start, tokens, count = state.pos, state.tokens, len(state.tokens)
        for rule, is_stock in self._rules[state.src[start]]:
            # A stock rule may take some of the text before it, as a bare URL's scheme.
            before = state.src[max(text_start, start - LOOK_BACK) : start] if is_stock else ""
            state.pending = before
            is_match, pending, state.pending = rule(state, False), state.pending, ""
            if not is_match:
                state.pos = start
            elif len(tokens) == count:
                # Backticks that open nothing are text, and an attribute list is not.
                return start if pending == before else -1
            elif before and tokens[count].type == "text":
                left, tokens[count].content = tokens[count].content, ""
                return start - len(before) + len(left)
            else:
                return start - len(before)
        return -1


def _line_break(state: StateInline, text_start: int) -> int:
    """Push a soft or hard break, and return where the spaces before it start."""
    src, position = state.src, state.pos
    text_end = text_start + len(src[text_start:position].rstrip(" "))
    state.push("hardbreak" if position - text_end > 1 else "softbreak", "br", 0)
    position += 1
    while position < state.posMax and src[position] in " \t":
        position += 1
    state.pos = position
    return text_end


def _place_new_tokens(tokens: list[Token], src: str, start: int, end: int) -> None:
    """A link's opening token spans the whole link, and a closing token what follows the text."""
    position = start
    for token in tokens:
        if token.map:
            position = token.map[1]
        elif token.type == "link_open":
            token.map, position = [start, end], position + src.startswith(("[", "<"), position)
        elif token.type == "text" and (at := src.find(token.content, position, end)) >= 0:
            token.map = [at, position := at + len(token.content)]
        elif token.nesting > 0:
            token.map = [position, position := min(end, position + len(token.markup))]
        else:
            # Text that differs from its source, such as a decoded URL, ends before its delimiter.
            last = end - (token.type == "text" and token is not tokens[-1])
            token.map = [position, position := last]


def parse_inlines(state: StateCore) -> None:
    """The core rule that fills each inline token's children."""
    parser = state.md.inline
    assert isinstance(parser, PositionedInlines)
    src, starts, next_markup = state.src, state.env["line_starts"], parser.next_markup
    cell_end = 0
    in_cell = False
    for token in state.tokens:
        if token.type != "inline":
            in_cell = token.tag in ("td", "th")
            continue
        content, (first, last) = token.content, token.map or (0, 0)
        if not content:
            continue
        if in_cell and "|" in content:
            pieces = _cell_pieces(src, content, max(cell_end, starts[first]), starts[last])
            cell_end = pieces[-1][1] + len(content) - pieces[-1][0]
        else:
            if in_cell:
                base = src.find(content, max(cell_end, starts[first]), starts[last])
                cell_end = base + len(content)
            elif token.level == 1 and src.startswith(content, starts[first]):
                base = starts[first]
            else:
                base = src.rfind(content, starts[first], starts[last])
            if base < 0:
                pieces = _line_pieces(src, content, starts[first : last + 1])
            elif not next_markup(content):
                span = [base, base + len(content)]
                token.children = [new_token("text", "", 0, 0, span, content)]
                continue
            elif parser.has_fast_path and (
                children := plain_inlines(content, base, next_markup, state.md)
            ):
                token.children = children
                continue
            else:
                pieces = [(0, base)]
        token.children = _in_source(parser.parse(content, state.md, state.env, []), pieces)


Pieces = list[tuple[int, int]]
"""Stretches of inline content that are unbroken in the source: their start in each of the two."""


def _cell_pieces(src: str, content: str, start: int, end: int) -> Pieces:
    """The table rule drops the backslash of each `\\|`, unless the row has bare bars too."""
    offset = src.find(content.replace("|", "\\|"), start, end)
    if offset < 0:
        return [(0, max(start, src.find(content, start, end)))]
    bars = [match.start() for match in re.finditer(r"\|", content)]
    return [(0, offset), *((bar, offset + bar + count) for count, bar in enumerate(bars, 1))]


def _line_pieces(src: str, content: str, starts: list[int]) -> Pieces:
    """Inside a list or quote, each line has lost its prefix."""
    pieces, position = [], 0
    for line, start, end in zip(content.split("\n"), starts, starts[1:], strict=False):
        text = line.lstrip(" \t")
        pieces.append((position + len(line) - len(text), max(start, src.rfind(text, start, end))))
        position += len(line) + 1
    pieces[0] = (0, pieces[0][1] - pieces[0][0])
    return pieces


def _in_source(children: list[Token], pieces: Pieces) -> list[Token]:
    """Turn offsets in inline content into offsets in the document."""
    if len(pieces) == 1:
        base = pieces[0][1]
        for child in children:
            assert child.map
            child.map = [child.map[0] + base, child.map[1] + base]
        return children
    breaks = [start for start, _ in pieces]

    def offset(position: int) -> int:
        start, in_source = pieces[bisect_right(breaks, position) - 1]
        return in_source + position - start

    shifted = []
    for child in children:
        assert child.map
        start, end = child.map
        if child.type == "text" and len(child.content) == end - start:
            for cut in breaks[bisect_right(breaks, start) : bisect_right(breaks, end - 1)]:
                head, child.content = child.content[: cut - start], child.content[cut - start :]
                span = [offset(start), offset(start) + len(head)]
                shifted.append(new_token("text", "", 0, child.level, span, head))
                start = cut
        child.map = [offset(start), offset(end - 1) + 1 if end > start else offset(start)]
        shifted.append(child)
    return shifted
