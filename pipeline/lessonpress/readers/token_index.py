"""One pass over the tokens, for all that a page has to check or number before it is written."""

from markdown_it.token import Token
from msgspec import Struct

from lessonpress.model.document import Document

CAPTION_STARTS = ("Figure:", "Table:")


class Survey(Struct):
    formulas: list[Token] = []
    crossrefs: list[Token] = []
    html: list[Token] = []
    footnote_refs: list[Token] = []
    footnotes: list[Token] = []
    tables: list[int] = []
    """Indices of tokens, as in `captions`."""
    captions: list[int] = []


def survey_of(document: Document) -> Survey:
    found = Survey()
    tokens = document.tokens
    by_type = {
        "math_inline": found.formulas,
        "math_block": found.formulas,
        "crossref": found.crossrefs,
        "html_inline": found.html,
        "html_block": found.html,
        "footnote_ref": found.footnote_refs,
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
