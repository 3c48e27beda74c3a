"""A no-break space after a marker, which some keyboards type unasked, undoes the markup."""

import re
from collections.abc import Iterator

from lessonpress.base.diagnostics import Diagnostic, Fix
from lessonpress.model.document import Document

AFTER_MARKER = re.compile(r"^ {0,3}(?:#{1,6}|[-+*]|\d{1,9}[.)])\xa0", re.MULTILINE)


def no_break_spaces(document: Document) -> Iterator[Diagnostic]:
    if "\xa0" not in document.text:
        return
    message = "A no-break space follows this marker, so the line is no heading or list item."
    hint = "Replace it with an ordinary space. If you meant it, write &nbsp;."
    for token in document.tokens:
        if token.type == "paragraph_open" and token.map:
            start, end = (document.line_starts[line] for line in token.map)
            for match in AFTER_MARKER.finditer(document.text, start, end):
                span = match.end() - 1, match.end()
                fix = Fix("Use an ordinary space", document.place(*span), " ")
                yield document.markup_fault("no-break-space", span, message, hint, fix)
