"""The anchors that MkDocs gives to footnotes and tabs, for a lesson that links to its own."""

import re

from markdown_it.token import Token
from markdown_it.utils import EnvType

from lessonpress.model.anchors import slugify
from lessonpress.model.document import Document
from lessonpress.readers.markdown.construct import Construct


def add_linked_anchors(document: Document, env: EnvType) -> None:
    linked = set(re.findall(r"(?:\]\(|\]: *)#([\w:-]+)", document.text))
    tokens, heading = document.tokens, ""
    for index, token in enumerate(tokens[:-2] if linked else ()):
        inline, anchors = tokens[index + 2], set()
        if token.type == "heading_open":
            heading = slugify(tokens[index + 1].content)
        elif token.type == "footnote_reference_open":
            anchors = {f"fn:{token.meta['label']}"}
        elif token.type == "callout_open" and token.markup == "===":
            anchors = {slugify(inline.content), f"{heading}-{slugify(inline.content)}"}
        if (wanted := anchors & linked) and inline.children and (span := inline.children[0].map):
            anchor = Token("attributes", "", 0, map=[span[0]] * 2, info="block", hidden=True)
            anchor.attrs["id"] = min(wanted)
            inline.children.insert(0, anchor)


CONSTRUCT = Construct(rewrite=add_linked_anchors, sign=("#fn:", r'===[+!]* +"'))
