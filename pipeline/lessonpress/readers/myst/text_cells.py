"""The `+++` line that starts a cell of text, and may tag it for removal."""

import re

from lessonpress.readers.translation.blocks import find_blocks
from lessonpress.readers.translation.traced import Traced, joined
from lessonpress.readers.translation.translator import Translator

REMOVED = r'\+\+\+.*"remove[-_](?:cell|input)"'


def without_removed(translator: Translator, text: Traced) -> Traced:
    """Such a cell ends where the next one starts."""
    if not re.search(REMOVED, text.text):
        return text
    translator.dialects.add("myst")
    lines, is_removed = text.lines(), False
    parts, done = [], 0
    for block in find_blocks(text, lines, lambda _: translator.place(text), is_myst=True):
        is_cell = block.info.text.startswith(("{code-cell}", "{raw-cell}"))
        if is_cell or block.kind == "myst_block_break":
            parts += [translator.hide()] if is_removed else lines[done : block.lines.start]
            done, is_removed = block.lines.start, bool(re.match(REMOVED, block.text.text))
    return joined(parts + ([translator.hide()] if is_removed else lines[done:]))
