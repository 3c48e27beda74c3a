"""Pandoc's line blocks, and its lists of letters or `#.`. CommonMark would run them together."""

import re

from lessonpress.readers.translation.blocks import Block, find_blocks
from lessonpress.readers.translation.traced import Text, Traced, joined
from lessonpress.readers.translation.translator import Translator

MARKER = re.compile(
    r"^[ >]*+(\(?(?P<name>[a-z#]|[ivx]{2,5}|[A-Z](?=\)|\.  )|(?<=\()(?:\d+|@\w*))"
    r"[.)] {1,4}+)(?=\S)",
    re.MULTILINE,
)
FIRST = ("a", "A", "i", "I", "#", "1", "@")


def with_plain_lists(translator: Translator, text: Traced) -> Traced:
    """An item keeps its letter, after a bullet as wide as its marker, so its body fits."""
    if not (translator.uses("quarto") and MARKER.search(text.text)):
        return text
    lines = text.lines()
    changed, in_list = list[Text](lines), False
    for block in find_blocks(text, lines, lambda _: translator.place(text), is_myst=False):
        in_list = in_list and bool(
            MARKER.match(block.text.text) or block.prefix or block.kind != "paragraph"
        )
        for number in block.lines if block.kind == "paragraph" else ():
            line = lines[number]
            if (match := MARKER.match(line.text)) and (
                in_list := in_list or match["name"] in FIRST
            ):
                changed[number] = line[: match.start(1)] + _marker(match) + line[match.end() :]
    return joined(changed)


def _marker(match: re.Match[str]) -> str:
    width = min(len(match[1]), 5)
    return (
        "1.".ljust(width) if match["name"][0] in "#@" else "-".ljust(width) + f"({match['name']}) "
    )


def line_block(translator: Translator, block: Block) -> Text | None:
    """Each line starts with a bar, and keeps its end."""
    text = block.text
    if not (translator.uses("quarto") and re.fullmatch(r"(?:\|(?: [^|\n]*)?\n)+", text.text)):
        return None
    return joined((translator.prose(line[1:].strip()) for line in text.lines()), "<br>\n")
