"""The comments that name a number or give its formula: `<!-- = size / rate as time -->`."""

import re
from unicodedata import normalize

from msgspec import Struct

from lessonpress.model.claims import Span
from lessonpress.model.document import Document

_COMMENT = re.compile(r"(?:=(?![=>])\s*(?P<formula>.*?))??(?:(?:^|\s)as\s+(?P<name>[^\W\d]\w*))?")


class FormulaComment(Struct, frozen=True):
    text: str
    """What stands between `<!--` and `-->`."""
    formula: str | None
    name: str | None
    span: Span


def parse_comment(text: str, span: Span = (0, 0)) -> FormulaComment | None:
    """None for any other comment."""
    if not text.startswith(("=", "as")):
        return None
    text = " ".join(text.split())
    if not (parts := _COMMENT.fullmatch(text)):
        return None
    name = parts["name"] and normalize("NFKC", parts["name"])
    return FormulaComment(text, parts["formula"], name, span)


def attached_comments(document: Document) -> list[FormulaComment]:
    """Those that belong to a number or a header, which the reader has left out of `content`."""
    if "<!--" not in document.text:
        return []
    omitted = {(edit.start, edit.end) for edit in document.omissions}
    comments = (c for passage in document.passages for c in passage.comments if c.span in omitted)
    found = (parse_comment(comment.text, comment.span) for comment in comments)
    return sorted(filter(None, found), key=lambda comment: comment.span)
