"""markdown-it's tokens and states, made cheaper. A lesson has some six hundred tokens."""

import re
from bisect import bisect_left
from typing import Any, Literal, Protocol, cast

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markdown_it.utils import EnvType
from msgspec import Struct

INDENT = re.compile(r"\n([ \t]+)")


class _Token(Struct, eq=False, gc=False):
    """Has the fields of `Token`, and is made in a fifth of the time. Tokens form no cycles."""

    type: str
    tag: str
    nesting: int
    level: int = 0
    map: list[int] | None = None
    content: str = ""
    markup: str = ""
    block: bool = False
    children: list[Token] | None = None
    hidden: bool = False
    info: str = ""
    attrs: dict[str, Any] = {}
    meta: dict[Any, Any] = {}

    attrGet, attrSet, attrItems = Token.attrGet, Token.attrSet, Token.attrItems
    attrJoin, attrPush = Token.attrJoin, Token.attrPush


class _MakeToken(Protocol):
    def __call__(
        self,
        type: str,
        tag: str,
        nesting: int,
        level: int = 0,
        map: list[int] | None = None,
        content: str = "",
        markup: str = "",
        block: bool = False,
        children: list[Token] | None = None,
        hidden: bool = False,
    ) -> Token: ...


new_token = cast(_MakeToken, _Token)


class _BlockState(StateBlock):
    def __init__(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> None:
        """Takes its table of lines from the one that the document needs anyway."""
        super().__init__("", md, env, tokens)
        starts: list[int] = env["line_starts"]
        count = len(starts) - 1 - (not src[starts[-2] :].strip(" \t"))
        self.src, self.lineMax = src, count
        self.bMarks = [*starts[:count], len(src)]
        self.eMarks = [start - 1 for start in starts[1 : count + 1]] + [len(src)]
        self.tShift, self.sCount, self.bsCount = ([0] * (count + 1) for _ in range(3))
        for indent in INDENT.finditer("\n" + src):
            if (line := bisect_left(starts, indent.start())) < count:
                self.tShift[line], self.sCount[line] = len(indent[1]), len(indent[1].expandtabs(4))

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        level = self.level - (nesting < 0)
        self.level += nesting
        self.tokens.append(token := new_token(ttype, tag, nesting, level, None, "", "", True))
        return token


def parse_blocks(state: StateCore) -> None:
    """The core rule that makes the block tokens."""
    blocks = _BlockState(state.src, state.md, state.env, state.tokens)
    state.md.block.tokenize(blocks, 0, blocks.lineMax)
