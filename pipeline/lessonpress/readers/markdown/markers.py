"""GitHub's markers at the start of a block: `- [x]` for a task, and `> [!NOTE]` for an alert."""

import re

from markdown_it.utils import EnvType

from lessonpress.model.document import Document
from lessonpress.model.structures import text_slice
from lessonpress.readers.markdown.construct import Construct

MARKER = re.compile(
    r"\[(?:(?P<tick>[ xX])\](?=\s)"
    r"|!(?P<alert>(?i:note|tip|important|warning|caution))\](?= *(?:\n|$)))\s*"
)
_BLANK = ("text", "softbreak", "hardbreak")


def take_markers(document: Document, env: EnvType) -> None:
    """Moves each marker out of the text, to its container's `meta`: `checked` or `alert`."""
    if not MARKER.search(document.text):
        return
    tokens = document.tokens
    for index, container in enumerate(tokens):
        if container.type not in ("list_item_open", "blockquote_open"):
            continue
        if tokens[index + 1].type != "paragraph_open":
            continue
        inline = tokens[index + 2]
        match, children = MARKER.match(inline.content), inline.children
        if not match or not children or children[0].type != "text":
            continue
        if match["tick"] and container.type == "list_item_open":
            container.meta["checked"] = match["tick"] != " "
        elif match["alert"] and container.type == "blockquote_open":
            container.meta["alert"] = match["alert"].lower()
        else:
            continue
        children[0] = text_slice(children[0], match.end())
        while children and not children[0].content and children[0].type in _BLANK:
            del children[0]


CONSTRUCT = Construct(rewrite=take_markers)
