"""A document's tokens by kind, from one pass over them."""

from markdown_it.token import Token
from msgspec import Struct

CAPTION_STARTS = ("Figure:", "Table:")


class TokenIndex(Struct):
    formulas: list[Token] = []
    crossrefs: list[Token] = []
    html: list[Token] = []
    footnotes: list[Token] = []
    tables: list[int] = []
    """Indices of tokens, as in `captions`."""
    captions: list[int] = []


def index_tokens(tokens: list[Token]) -> TokenIndex:
    found = TokenIndex()
    by_type = {
        "math_inline": found.formulas,
        "math_block": found.formulas,
        "crossref": found.crossrefs,
        "html_inline": found.html,
        "html_block": found.html,
        "footnote_reference_open": found.footnotes,
    }
    for index, token in enumerate(tokens):
        kind = token.type
        if kind == "inline":
            for child in token.children or ():
                if child.type in by_type:
                    by_type[child.type].append(child)
            if token.content.startswith(CAPTION_STARTS) and tokens[index - 1].tag == "p":
                found.captions.append(index - 1)
        elif kind in by_type:
            by_type[kind].append(token)
        elif kind == "table_open":
            found.tables.append(index)
    return found
