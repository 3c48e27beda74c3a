"""Comments that speak to the checks. Like `check` blocks, they are not published."""

import re

from lessonpress.model.document import Document
from lessonpress.model.edits import Edit
from lessonpress.readers.markdown.construct import Construct

FOR_CHECKS = re.compile(r"skip\s*:", re.IGNORECASE)


def omit_comments(document: Document) -> None:
    if document.origin.is_source and "<!--" in document.text:
        comments = (comment for passage in document.passages for comment in passage.comments)
        document.omissions += [Edit(*c.span, "") for c in comments if FOR_CHECKS.match(c.text)]


CONSTRUCT = Construct(collect=omit_comments)
