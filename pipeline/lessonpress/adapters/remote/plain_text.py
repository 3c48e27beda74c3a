"""Draft a lesson from a plain-text page. No word is added or lost."""

import re
from collections.abc import Iterator
from textwrap import dedent

from lessonpress.model.markdown_escaping import as_typed

ITEM = re.compile(r"( *)(?:[•◦‣▪●○·⁃]\s*|[-*+–]\s+|(\d{1,9})[.)]\s+)(\S.*)")
URL = re.compile(r"<?(https?://[^\s<>\"]+)>?")
LABELLED_URL = re.compile(r"((?:(?!https?://).){1,200}?): +(https?://[^\s<>\"]+)")
UNDERLINE = re.compile(r"={3,}|-{3,}|~{3,}")
HEADING = re.compile(r"[^\W\d_][\w'’-]*(?: [\w'’&-]+){0,5}")
STARTS_A_BLOCK = re.compile(r"^(?=[#>=+*:-]|!!!|\?\?\?)")
CODE_INDENT = "    "


def draft_markdown(text: str) -> str:
    """The first line is the title."""
    lines = [line.rstrip() for line in dedent(text.expandtabs(4)).strip().split("\n")]
    title, *rest = lines
    if rest and UNDERLINE.fullmatch(rest[0].strip()):
        del rest[0]
    paragraphs = [p.split("\n") for p in re.split(r"\n{2,}", "\n".join(rest).strip("\n")) if p]
    blocks = [f"# {_heading(title)}"]
    indents: list[tuple[int, int]] = []
    for index, paragraph in enumerate(paragraphs):
        first = paragraph[0]
        if not first.startswith(" ") and not ITEM.fullmatch(first):
            indents.clear()
        if len(paragraph) > 1 and UNDERLINE.fullmatch(paragraph[1]) and not indents:
            blocks.append(f"## {_heading(first)}")
            paragraph = paragraph[2:]
        elif len(paragraph) == 1 and _is_heading(first) and index + 1 < len(paragraphs):
            blocks.append(f"## {_heading(first)}")
            continue
        elif not indents and _is_code(paragraph):
            blocks.append("\n".join(paragraph))
            continue
        if paragraph:
            blocks.append("\n".join(_lines(paragraph, indents)))
    return "\n\n".join(blocks) + "\n"


def _is_heading(line: str) -> bool:
    return bool(HEADING.fullmatch(line)) and not line[0].islower()


def _is_code(paragraph: list[str]) -> bool:
    is_indented = all(line.startswith(CODE_INDENT) for line in paragraph)
    return is_indented and not ITEM.fullmatch(paragraph[0]) and not URL.search("".join(paragraph))


def _heading(line: str) -> str:
    return re.sub(r"#$", r"\\#", _inline(line.strip()))


def _lines(paragraph: list[str], indents: list[tuple[int, int]]) -> Iterator[str]:
    """`indents` holds, for each open list, its indent as typed and that of its text as written."""
    for line in paragraph:
        typed = len(line) - len(line.lstrip())
        item = ITEM.fullmatch(line)
        if item or line is paragraph[0] or not typed:
            was_in_list = bool(indents)
            while indents and indents[-1][0] >= typed:
                indents.pop()
            # Without a blank line, text would join the item above, and "2." the text above.
            ends_list = was_in_list and not item and not indents
            starts_list = not was_in_list and item
            if (ends_list or starts_list) and line is not paragraph[0]:
                yield ""
        margin = " " * indents[-1][1] if indents else ""
        if item:
            marker = f"{item[2]}. " if item[2] else "- "
            indents.append((typed, len(margin) + len(marker)))
            yield margin + marker + _text_line(item[3])
        else:
            yield margin + _text_line(line.strip())


def _text_line(text: str) -> str:
    if labelled := LABELLED_URL.fullmatch(text):
        url, after = _trimmed(labelled[2])
        destination = f"<{url}>" if "(" in url or ")" in url else url
        return f"[{as_typed(labelled[1])}]({destination}){as_typed(after)}"
    return re.sub(r"^(\d+)(?=[.)](?: |$))", r"\1\\", STARTS_A_BLOCK.sub(r"\\", _inline(text)))


def _inline(text: str) -> str:
    parts = []
    for index, part in enumerate(URL.split(text)):
        url, after = _trimmed(part) if index % 2 else ("", part)
        parts.append((url and f"<{url}>") + as_typed(after))
    return "".join(parts)


def _trimmed(url: str) -> tuple[str, str]:
    """A URL, and the sentence's punctuation that had stuck to it."""
    end, unopened = len(url), url.count(")") - url.count("(")
    while url[end - 1] in ".,;:!?'’”]" or (url[end - 1] == ")" and unopened > 0):
        unopened -= url[end - 1] == ")"
        end -= 1
    return url[:end], url[end:]
