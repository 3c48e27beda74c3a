"""Headings, with their plain titles and anchors."""

from lessonpress.model.anchors import Anchors
from lessonpress.model.document import Document, Heading
from lessonpress.model.passages import plain_text
from lessonpress.readers.markdown.construct import Construct


def collect_headings(document: Document) -> None:
    tokens, anchors = document.tokens, Anchors()
    for index in document.index.headings:
        token = tokens[index]
        title = " ".join(plain_text(tokens[index + 1].children or [], document.text).split())
        level, offset = int(token.tag[1]), document.offset_of(token)
        document.headings.append(Heading(level, title, anchors.take(title), offset, token))


CONSTRUCT = Construct(collect=collect_headings)
