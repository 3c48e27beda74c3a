"""HTML as notebooks and these dialects hold it. What would run or restyle the page is taken out."""

import re
from html import unescape

from lessonpress.model.edits import as_markdown
from lessonpress.model.html_tags import SAFE_TAGS
from lessonpress.readers.translation import markup
from lessonpress.readers.translation.blocks import Block
from lessonpress.readers.translation.traced import Text, Traced
from lessonpress.readers.translation.translator import Translator

EMBEDDED = r"(?is)<(iframe|video|audio|embed|object)\b([^>]*+)>(?:(.{0,2000}?)</\1\s*>)?"
SOURCE = re.compile(r"""\b(?:src|data)\s*=\s*["']?([^\s"'>]+)""", re.IGNORECASE)
ACTIVE = r"(?is)<(script|style)\b[^>]*+>.*?(?:</\1\s*>|\Z)|<(link|meta)\b[^>]*+>"
PRESENTATIONAL = r"(?i)</?(?:font|big|tt|nobr|left|section|article|aside|header|footer)\b[^<>]*+>"
CONTAINER = re.compile(r"(?i)<(?:div|center|details|p|blockquote|figure)\b(?![^<>]*\bmarkdown)")
MARKDOWN = re.compile(r"\$|\*\*|`|\]\(|\\\(|\\begin|^[-*#] ", re.MULTILINE)


def without_active_parts(translator: Translator, html: Traced) -> Traced:
    def drop(match: re.Match[str]) -> str:
        what = f"An HTML <{(match[1] or match[2]).lower()}>"
        hint = "Move it to `extra_css` or `extra_javascript` in mkdocs.yml, or delete it."
        translator.unsupported(what, html.group(match), "it is left out", hint)
        return ""

    return html.replace(ACTIVE, drop).replace(PRESENTATIONAL, lambda _: "")


def embedded_url(match: re.Match[str]) -> str:
    found = SOURCE.search(match[0])
    url = unescape(found[1]) if found else ""
    return "https:" + url if url.startswith("//") else url


def embedded(translator: Translator, text: Traced, match: re.Match[str]) -> Text | None:
    """A frame or a video would tell its host who reads the page, so it becomes a link."""
    if not (_is_foreign(translator) and (url := embedded_url(match))):
        return None
    return markup.link(as_markdown(url), text.group(match).standing_for(url))


def inline_tag(translator: Translator, text: Traced, match: re.Match[str]) -> Text | None:
    return without_active_parts(translator, text.group(match)) if _is_foreign(translator) else None


def html_block(translator: Translator, block: Block) -> Text | None:
    """Pandoc reads Markdown inside HTML, and Jupyter reads maths there."""
    if not _is_foreign(translator) or block.text.text.startswith(("<!--", "<pre")):
        return None
    html = without_active_parts(translator, block.text)
    if MARKDOWN.search(html.text) or re.search(EMBEDDED, html.text):
        html = translator.prose(html)
        if container := CONTAINER.match(html.text):
            html = html[: container.end()] + " markdown" + html[container.end() :]
    return None if html.text == block.text.text else html


def unsafe_block(translator: Translator, block: Block) -> Text | None:
    """A paragraph to the parser, since its first tag is not on the safe list."""
    if _is_foreign(translator) and re.match(r"(?i)<(?:script|style|link)\b", block.text.text):
        return translator.prose(without_active_parts(translator, block.text))
    return None


def raw_block(translator: Translator, html: Traced) -> Traced:
    """Indented, its lines would be code."""
    html = without_active_parts(translator, html)
    return translator.blocks(html.replace(r"(?m)^[ \t]+(?=<)", lambda _: ""))


def _is_foreign(translator: Translator) -> bool:
    return bool(translator.setup.dialects)


def sanitised(html: str) -> str:
    """A program's HTML as one block of Markdown. Empty if nothing of it is left to see."""
    import nh3

    attributes = {"a": {"href"}, "img": {"src", "alt", "width"}}
    attributes |= {cell: {"colspan", "rowspan"} for cell in ("td", "th")}
    clean = nh3.clean(
        html,
        tags=set(SAFE_TAGS),
        clean_content_tags={"script", "style", "svg", "title", "noscript", "button"},
        attributes=attributes,
        url_schemes={"http", "https", "mailto", "data"},
        link_rel=None,
    )
    if not re.sub(r"<(?!img)[^<>]*>|\s", "", clean):
        return ""
    clean = re.sub(r"(?s)<pre>.*?</pre>", lambda pre: pre[0].replace("\n", "&#10;"), clean)
    return '<div class="cell-output">\n' + re.sub(r"\s*\n\s*", "\n", clean.strip()) + "\n</div>"
