"""Fenced blocks. A `math` fence is a formula, and a `check` block is not published."""

import re

from markdown_it.token import Token

from lessonpress.model.document import Document, Fence
from lessonpress.model.edits import Edit
from lessonpress.readers.markdown.construct import Construct


def collect_fences(document: Document) -> None:
    for token in [token for token in document.tokens if token.type == "fence"]:
        _add_fence(document, token)


def _add_fence(document: Document, token: Token) -> None:
    assert token.map
    (first, last), starts, length = token.map, document.line_starts, len(document.text)
    language = next(iter(token.info.lower().split()), "")
    body = min(starts[first + 1], length)
    if language == "math":
        token.type, token.info, token.meta["offset"] = "math_block", "", body
        return
    start = document.text.find(token.markup, starts[first])
    document.fences.append(fence := Fence(token, language, start, min(starts[last], length), body))
    if language == "check" and document.origin.is_source:
        document.check_blocks.append(fence)
        document.omissions.append(_removal(document.text, fence))


def _removal(text: str, fence: Fence) -> Edit:
    """Take out the block, and leave one blank line between its neighbours."""
    line_start = text.rfind("\n", 0, fence.start) + 1
    prefix = text[line_start : fence.start]
    previous_line = text[text.rfind("\n", 0, max(0, line_start - 1)) + 1 : line_start]
    if prefix.strip(" \t>") or previous_line.strip(" \t>\n"):
        return Edit(line_start, fence.end, prefix.rstrip() + "\n")
    # Blank lines of an outer quote still separate what follows.
    blank = re.compile(f"(?:{re.escape(prefix.rstrip())}[ \t]*\n)*").match(text, fence.end)
    return Edit(line_start, blank.end() if blank else fence.end, "")


CONSTRUCT = Construct(collect=collect_fences)
