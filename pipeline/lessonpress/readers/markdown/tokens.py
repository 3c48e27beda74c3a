"""markdown-it's tokens, made cheaper. A lesson has some six hundred of them."""

from collections.abc import Callable
from typing import Any, ParamSpec, cast

from markdown_it.token import Token
from msgspec import Struct

Fields = ParamSpec("Fields")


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


def _typed_as_token(constructor: Callable[Fields, _Token]) -> Callable[Fields, Token]:
    return cast("Callable[Fields, Token]", constructor)


new_token = _typed_as_token(_Token)
