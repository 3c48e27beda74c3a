"""Headings, with their plain titles and anchors."""

import re

from lessonpress.model.anchors import Anchors, other_spellings
from lessonpress.model.document import Document, Heading
from lessonpress.model.passages import plain_text
from lessonpress.readers.markdown.construct import Construct

PLAIN_ANCHOR = re.compile(r"(?:[a-z0-9_]++-)*+[a-z_][a-z0-9_]*+").fullmatch
"""Every tool spells such an anchor alike."""


def collect_headings(document: Document) -> None:
    tokens, anchors = document.tokens, Anchors()
    indices = document.index.headings
    wanted = {index: str(tokens[index].attrs["id"]) for index in indices if tokens[index].attrs}
    chosen = {index: anchor for index, anchor in wanted.items() if anchors.reserve(anchor)}
    for index in indices:
        token = tokens[index]
        title = " ".join(plain_text(tokens[index + 1].children or [], document.text).split())
        level, offset = int(token.tag[1]), document.offset_of(token)
        anchor = anchors.take(title, chosen.get(index))
        document.headings.append(Heading(level, title, anchor, offset, token))
    for index, heading in zip(indices, document.headings, strict=True):
        if index not in chosen and not PLAIN_ANCHOR(heading.anchor):
            spellings = other_spellings(heading.title, heading.anchor)
            heading.aliases = tuple(filter(anchors.reserve, spellings))


CONSTRUCT = Construct(collect=collect_headings)
