"""HTML in the text of these dialects, and in the output of a program."""

import re
from html import unescape
from urllib.parse import urljoin

from lessonpress.model.html_tags import CONTROLS, NEED_ATTRIBUTES, SAFE_TAGS
from lessonpress.readers.translation.blocks import Block
from lessonpress.readers.translation.traced import Text, Traced
from lessonpress.readers.translation.translator import Translator

FRAME = r"""(?i)<(?:iframe|video|audio|source)\b[^<>]*?\bsrc\s*=\s*["']?((?:https?:)?//[^\s"'>]+)"""
CONTAINER = re.compile(r"(?i)<(?:div|center|details|p|blockquote|figure)\b(?![^<>]*\bmarkdown)")
MARKDOWN = re.compile(r"\$|\*\*|`|\]\(|\\\(|\\begin|^[-*#] ", re.MULTILINE)


def html_block(translator: Translator, block: Block) -> Text | None:
    """Pandoc reads Markdown inside HTML, and Jupyter reads maths there."""
    html = block.text
    if not (translator.setup.dialects and MARKDOWN.search(html.text)):
        return None
    if not (container := CONTAINER.match(html.text)):
        return None
    return html[: container.end()] + " markdown" + translator.prose(html[container.end() :])


def unpaired_font(translator: Translator, text: Traced, match: re.Match[str]) -> Text | None:
    """Jupyter lets one colour several paragraphs, or never end."""
    before, after = text.text[: match.start()][-5000:], text.text[match.end() :][:5000]
    is_paired = "<font" in before.lower() if match[1] else "</font" in after.lower()
    return "" if translator.uses("notebook") and not is_paired else None


def raw_block(html: Traced) -> Traced:
    """Indented, its lines would be code."""
    return html.replace(r"(?m)^[ \t]+(?=<)", lambda _: "")


def framed_url(html: str) -> str:
    """That of the page or the video that it embeds from another host, if any."""
    found = re.search(FRAME, html)
    return urljoin("https:", unescape(found[1])) if found else ""


def sanitised(html: str) -> str:
    """A program's HTML as one block of Markdown. Empty if nothing of it is left to see."""
    import nh3

    attributes = {"a": {"href"}, "img": {"src", "alt", "width"}}
    attributes |= {cell: {"colspan", "rowspan"} for cell in ("td", "th")}
    clean = nh3.clean(
        html,
        tags=set(SAFE_TAGS) - {*CONTROLS, *NEED_ATTRIBUTES},
        clean_content_tags={"script", "style", "svg", "title", "noscript", "button"},
        attributes=attributes,
        url_schemes={"http", "https", "mailto", "data"},
        link_rel=None,
    )
    if not re.sub(r"<(?!img)[^<>]*>|\s", "", clean):
        return ""
    clean = re.sub(r"(?s)<pre>.*?</pre>", lambda pre: pre[0].replace("\n", "&#10;"), clean)
    return '<div markdown="0">\n' + re.sub(r"\s*\n\s*", "\n", clean.strip()) + "\n</div>"
