"""A no-break space after a marker, which some keyboards type unasked, undoes the markup."""

import re

from lessonpress.model.document import Document

AFTER_MARKER = re.compile(r"^ {0,3}(?:#{1,6}|[-+*]|\d{1,9}[.)])\xa0", re.MULTILINE)


def find_unseen_spaces(document: Document) -> None:
    if "\xa0" not in document.text:
        return
    message = "A no-break space follows this marker, so the line is no heading or list item."
    hint = "Replace it with an ordinary space. If you meant it, write &nbsp;."
    for token in document.tokens:
        if token.type == "paragraph_open" and token.map:
            start, end = (document.line_starts[line] for line in token.map)
            document.diagnostics += [
                document.slip("no-break-space", match.end() - 1, message, hint)
                for match in AFTER_MARKER.finditer(document.text, start, end)
            ]
